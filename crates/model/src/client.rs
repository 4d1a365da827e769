//! The chat-completions client. It is strict in what it sends and lenient in what it reads, since every server that
//! calls itself OpenAI-compatible leaves out or adds something. It does not wait and retry: the caller's job does.

mod answer;
mod conversation;
mod refusal;

use std::borrow::Cow;
use std::pin::pin;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

pub use answer::{ANSWER_LIMIT, Completion, Usage};
use baton_backend::Backend;
use baton_database::in_time;
use baton_outbound::{Method, RequestBuilder, Response, header};
use bytes::Bytes;
pub use conversation::{Message, Tool, ToolCall};
use eventsource_stream::{EventStreamError, Eventsource};
use futures::{Stream, StreamExt, stream};
use serde_json::{Map, Value, json};
use tokio::time::timeout;

use self::answer::Answer;
use self::refusal::Refusal;
use crate::provider::{self, Provider};
use crate::{Error, Model};

const LONGEST_ANSWER: Duration = Duration::from_secs(20 * 60);
/// A streamed token comes in about 200 bytes of JSON.
const STREAM_LIMIT: usize = 64 << 20;
const EVENT_LIMIT: usize = 2 * ANSWER_LIMIT;
const BODY_LIMIT: usize = 4 << 20;

impl Model {
    /// Asks for the next message, and hands each piece of its text to `on_text` as it comes.
    pub async fn complete(
        &self,
        backend: &Backend,
        messages: &[Message],
        tools: &[Tool],
        on_text: impl FnMut(&str),
    ) -> Result<Completion, Error> {
        let started = Instant::now();
        let outcome = self.ask(backend, messages, tools, on_text).await;
        let label = outcome.as_ref().map_or_else(Error::code, |_| "answered");
        metrics::counter!("baton_model_requests_total", "outcome" => label).increment(1);
        metrics::histogram!("baton_model_request_seconds").record(started.elapsed());
        if let Ok(Completion { usage: Some(usage), .. }) = &outcome {
            metrics::counter!("baton_model_tokens_total", "kind" => "prompt").increment(usage.prompt_tokens.into());
            metrics::counter!("baton_model_tokens_total", "kind" => "completion")
                .increment(usage.completion_tokens.into());
        }
        outcome
    }

    /// Like [`Model::complete`], but leaves out the oldest turns for as long as the model finds the rest too long.
    pub async fn complete_trimmed(
        &self,
        backend: &Backend,
        messages: &[Message],
        tools: &[Tool],
        mut on_text: impl FnMut(&str),
    ) -> Result<Completion, Error> {
        let mut messages = Cow::Borrowed(messages);
        loop {
            let mut has_begun = false;
            let listener = |text: &str| {
                has_begun = true;
                on_text(text);
            };
            match self.complete(backend, &messages, tools, listener).await {
                Err(Error::ContextTooLong) if !has_begun => {
                    messages = conversation::trimmed(&messages).ok_or(Error::ContextTooLong)?.into();
                }
                outcome => return outcome,
            }
        }
    }

    async fn ask(
        &self,
        backend: &Backend,
        messages: &[Message],
        tools: &[Tool],
        on_text: impl FnMut(&str),
    ) -> Result<Completion, Error> {
        let name = self.provider.as_deref();
        let provider = match provider::preset(backend, name) {
            Some(provider) => provider,
            None => in_time(async { provider::find(backend, &mut *backend.db.acquire().await?, name).await }).await?,
        };
        let patience = backend.settings.model.llm_timeout;
        let mut body = self.body(messages, tools);
        loop {
            let request = provider.request(backend, Method::POST, "chat/completions")?;
            match within(patience, send(request.timeout(LONGEST_ANSWER).json(&body), &provider)).await? {
                Ok(response) => return read(response, patience, Answer::new(provider.key(), on_text)).await,
                Err(refusal) if refusal.amend(&mut body) => {}
                Err(refusal) => return Err(refusal.error),
            }
        }
    }

    fn body(&self, messages: &[Message], tools: &[Tool]) -> Map<String, Value> {
        let mut body = Map::from_iter(self.options.fields());
        body.insert("model".into(), self.name.as_str().into());
        body.insert("messages".into(), messages.iter().map(Message::to_wire).collect());
        body.insert("stream".into(), true.into());
        body.insert("stream_options".into(), json!({ "include_usage": true }));
        if !tools.is_empty() {
            body.insert("tools".into(), tools.iter().map(Tool::to_wire).collect());
        }
        body
    }
}

/// Gives only a successful response.
pub(crate) async fn send(request: RequestBuilder, provider: &Provider) -> Result<Response, Refusal> {
    let response = request.send().await.map_err(|error| Error::from(baton_outbound::Error::from(error)))?;
    if response.status().is_success() {
        return Ok(response);
    }
    let (status, wait) = (response.status().as_u16(), refusal::retry_after(response.headers(), chrono::Utc::now()));
    let body = baton_outbound::read_body(response, BODY_LIMIT).await.unwrap_or_default();
    Err(Refusal::read(status, &serde_json::from_slice(&body).unwrap_or_default(), wait, provider.key()))
}

pub(crate) fn not_openai() -> Error {
    Error::Refused("The provider's answer is not in OpenAI's format. Check its URL, which usually ends in /v1".into())
}

async fn read(
    response: Response,
    patience: Duration,
    mut answer: Answer<'_, impl FnMut(&str)>,
) -> Result<Completion, Error> {
    let kind = response.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
    if kind.contains("json") || kind.contains("html") {
        answer.add(&within(patience, baton_outbound::read_body(response, BODY_LIMIT)).await??)?;
        return answer.finish();
    }
    match read_events(response, patience, &mut answer).await {
        Ok(()) => answer.finish(),
        // Only the count of tokens follows the finish reason, and it is not worth asking again for.
        Err(Error::Unavailable { .. }) if answer.is_whole() => answer.finish(),
        Err(error) => Err(error),
    }
}

async fn read_events(
    response: Response,
    patience: Duration,
    answer: &mut Answer<'_, impl FnMut(&str)>,
) -> Result<(), Error> {
    let unparsed = AtomicUsize::new(0);
    let mut events = pin!(chunks(response, &unparsed).eventsource());
    while let Some(event) = within(patience, events.next()).await? {
        unparsed.store(0, Ordering::Relaxed);
        let data = match event {
            Ok(event) => event.data,
            Err(EventStreamError::Transport(error)) => return Err(error.into()),
            Err(_) => return Err(not_openai()),
        };
        match data.trim() {
            "" => {}
            "[DONE]" => {
                answer.close();
                // A connection is used again only if its body was read to the end.
                timeout(Duration::from_millis(50), events.next()).await.ok();
                break;
            }
            data => answer.add(data.as_bytes())?,
        }
    }
    Ok(())
}

/// The body, made safe for the event parser: that panics on a byte order mark, keeps an unfinished event whatever
/// its size, and drops a last event that no blank line ends. `unparsed` counts the bytes since the last event.
fn chunks(response: Response, unparsed: &AtomicUsize) -> impl Stream<Item = Result<Bytes, baton_outbound::Error>> {
    let mut length = 0;
    let body = response.bytes_stream().map(move |chunk| {
        let chunk = chunk?;
        let start = if length == 0 && chunk.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        length += chunk.len();
        let event_length = unparsed.fetch_add(chunk.len(), Ordering::Relaxed);
        match [(length, STREAM_LIMIT), (event_length, EVENT_LIMIT)].into_iter().find(|(size, limit)| size > limit) {
            Some((_, limit)) => Err(baton_outbound::Error::TooLarge(limit)),
            None => Ok(chunk.slice(start..)),
        }
    });
    let blank_line = || stream::iter([Ok(Bytes::from_static(b"\n\n"))]);
    blank_line().chain(body).chain(blank_line())
}

async fn within<T>(patience: Duration, step: impl Future<Output = T>) -> Result<T, Error> {
    let silent = |_| Error::unavailable(format!("The provider was silent for {patience:?}, which is LLM_TIMEOUT"));
    timeout(patience, step).await.map_err(silent)
}
