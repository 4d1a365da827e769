//! What the simulated model says, and how it goes over the wire.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use uuid::Uuid;

use super::Request;
use crate::Gate;
use crate::wait::pause;

#[derive(Clone, Default)]
pub struct Answer {
    text: String,
    /// The text goes in `refusal`, and not in `content`.
    is_declined: bool,
    /// Each call's name and arguments.
    calls: Vec<(String, String)>,
    finish_reason: Option<String>,
    /// A status, a content type and a body, in place of a completion.
    raw: Option<(u16, String, String)>,
    retry_after: Option<String>,
    delay: Duration,
    gate: Option<Gate>,
    pause: Duration,
    cut: Option<(usize, Cut)>,
}

#[derive(Clone, Copy)]
enum Cut {
    Break,
    End,
    Stall,
}

impl Answer {
    /// Streamed a word at a time.
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The model's own refusal, which comes with a 200.
    pub fn declined(text: &str) -> Self {
        Self { is_declined: true, ..Self::text(text) }
    }

    /// Repeats the prompt. In Work it runs what the prompt has between backticks, and then repeats the output.
    pub fn echo(request: &Request) -> Self {
        let prompt = request.prompt();
        let command = prompt.split('`').nth(1).filter(|_| request.tools().contains(&"run_command"));
        let result = request.messages().last().filter(|last| last["role"] == "tool");
        match (command, result.and_then(|result| result["content"].as_str())) {
            (Some(command), None) => Self::tool("run_command", json!({"command": command})),
            (Some(command), Some(output)) => Self::text(format!("I ran `{command}`: {output}")),
            (None, _) => Self::text(format!("You said: {prompt}")),
        }
    }

    /// Calls a tool. A JSON string is sent as it is, which is the way to send broken arguments.
    pub fn tool(name: &str, arguments: Value) -> Self {
        Self::default().and_tool(name, arguments)
    }

    pub fn and_tool(mut self, name: &str, arguments: Value) -> Self {
        self.calls.push((name.into(), arguments.as_str().map_or_else(|| arguments.to_string(), String::from)));
        self
    }

    /// Fails with an error in OpenAI's shape.
    pub fn error(status: u16, message: &str) -> Self {
        Self::refusal(status, if status == 429 { "rate_limit_exceeded" } else { "error" }, message)
    }

    /// Fails with an error code of the test's choice, like `insufficient_quota`.
    pub fn refusal(status: u16, code: &str, message: &str) -> Self {
        let kind = if status < 500 { "invalid_request_error" } else { "server_error" };
        let body = json!({"error": {"message": message, "type": kind, "param": null, "code": code}});
        Self::raw(status, "application/json", body.to_string())
    }

    pub fn raw(status: u16, content_type: &str, body: impl Into<String>) -> Self {
        Self { raw: Some((status, content_type.into(), body.into())), ..Self::default() }
    }

    /// Takes the request, and never answers.
    pub fn stall() -> Self {
        Self::default().held_by(&Gate::default())
    }

    /// Adds `Retry-After` to a failure: seconds, or a date.
    pub fn retry_after(self, value: impl ToString) -> Self {
        Self { retry_after: Some(value.to_string()), ..self }
    }

    pub fn finish_reason(self, reason: &str) -> Self {
        Self { finish_reason: Some(reason.into()), ..self }
    }

    /// Waits before the first byte.
    pub fn after(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Sends nothing until the gate opens.
    pub fn held_by(self, gate: &Gate) -> Self {
        Self { gate: Some(gate.clone()), ..self }
    }

    /// Pauses before each piece of the stream.
    pub fn slowly(self, pause: Duration) -> Self {
        Self { pause, ..self }
    }

    /// Drops the connection after so many words.
    pub fn break_after(self, words: usize) -> Self {
        Self { cut: Some((words, Cut::Break)), ..self }
    }

    /// Ends the body in good order after so many words, with no finish reason and no `[DONE]`.
    pub fn end_after(self, words: usize) -> Self {
        Self { cut: Some((words, Cut::End)), ..self }
    }

    /// Falls silent after so many words.
    pub fn stall_after(self, words: usize) -> Self {
        Self { cut: Some((words, Cut::Stall)), ..self }
    }

    pub(super) async fn respond(self, request: &Request) -> Response {
        pause(self.delay).await;
        if let Some(gate) = &self.gate {
            gate.passed().await;
        }
        if let Some((status, content_type, body)) = self.raw {
            let mut response = Response::builder().status(status).header("content-type", content_type);
            if let Some(value) = self.retry_after {
                response = response.header("retry-after", value);
            }
            return response.body(body.into()).unwrap();
        }
        if request.is_streaming() {
            let events = self.chunks(request).into_iter().map(|chunk| chunk.to_string()).chain(["[DONE]".into()]);
            let events = events.map(|data| format!("data: {data}\n\n")).collect();
            ([("content-type", "text/event-stream")], self.body(events)).into_response()
        } else if self.cut.is_some() {
            ([("content-type", "application/json")], self.body(vec![r#"{"choices":["#.into()])).into_response()
        } else {
            Json(self.completion(request)).into_response()
        }
    }

    fn body(self, pieces: Vec<String>) -> Body {
        // The first piece holds only the role.
        let count = self.cut.map_or(usize::MAX, |(words, _)| words + 1);
        Body::from_stream(async_stream::stream! {
            for piece in pieces.into_iter().take(count) {
                pause(self.pause).await;
                yield Ok(piece);
            }
            match self.cut {
                Some((_, Cut::Stall)) => std::future::pending().await,
                Some((_, Cut::Break)) => {
                    // Lets what was written leave first.
                    pause(Duration::from_millis(20)).await;
                    yield Err(std::io::Error::other("broken on purpose"));
                }
                Some((_, Cut::End)) | None => {}
            }
        })
    }

    fn completion(&self, request: &Request) -> Value {
        let mut message = json!({"role": "assistant", "content": null, "refusal": null});
        message[self.field()] = self.text.as_str().into();
        if !self.calls.is_empty() {
            message["tool_calls"] = self.calls.iter().map(|(name, arguments)| call(name, arguments)).collect();
            message["content"] = Some(self.text.as_str()).filter(|text| !text.is_empty()).into();
        }
        let choice = json!({"index": 0, "message": message, "logprobs": null, "finish_reason": self.reason()});
        let mut completion = envelope("chat.completion", request, json!([choice]));
        completion["usage"] = self.usage(request);
        completion
    }

    fn chunks(&self, request: &Request) -> Vec<Value> {
        let mut deltas = vec![json!({"role": "assistant", "content": null, "refusal": null})];
        deltas[0][self.field()] = "".into();
        deltas.extend(self.text.split_inclusive(' ').map(|word| json!({self.field(): word})));
        for (index, (name, arguments)) in self.calls.iter().enumerate() {
            let mut opening = call(name, "");
            opening["index"] = index.into();
            let halves: [&str; 2] = arguments.split_at(arguments.floor_char_boundary(arguments.len() / 2)).into();
            let rest = halves.map(|half| json!({"index": index, "function": {"arguments": half}}));
            deltas.extend([opening].into_iter().chain(rest).map(|part| json!({"tool_calls": [part]})));
        }
        let chunk = |choices| envelope("chat.completion.chunk", request, choices);
        let step = |delta, reason: Option<&str>| chunk(json!([{"index": 0, "delta": delta, "finish_reason": reason}]));
        let mut chunks: Vec<_> = deltas.into_iter().map(|delta| step(delta, None)).collect();
        chunks.push(step(json!({}), Some(self.reason())));
        if request.body["stream_options"]["include_usage"] == true {
            chunks.iter_mut().for_each(|chunk| chunk["usage"] = Value::Null);
            let mut last = chunk(json!([]));
            last["usage"] = self.usage(request);
            chunks.push(last);
        }
        chunks
    }

    fn field(&self) -> &'static str {
        if self.is_declined { "refusal" } else { "content" }
    }

    fn reason(&self) -> &str {
        self.finish_reason.as_deref().unwrap_or(if self.calls.is_empty() { "stop" } else { "tool_calls" })
    }

    fn usage(&self, request: &Request) -> Value {
        let (prompt, completion) = (request.tokens(), self.text.chars().count().div_ceil(4) + self.calls.len());
        json!({"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion})
    }
}

fn envelope(object: &str, request: &Request, choices: Value) -> Value {
    let created = chrono::Utc::now().timestamp();
    json!({"id": "chatcmpl-0", "object": object, "created": created, "model": request.model(), "choices": choices})
}

fn call(name: &str, arguments: &str) -> Value {
    let id = format!("call_{}", Uuid::new_v4().simple());
    json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}})
}
