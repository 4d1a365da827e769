//! Reads a provider's refusal. Servers agree on little but the status, so the rest is told from their wording.

use std::time::Duration;

use baton_outbound::header::{HeaderMap, RETRY_AFTER};
use chrono::{DateTime, Utc};
use serde_json::{Map, Value};

use crate::Error;

pub(super) const QUOTE_LIMIT: usize = 300;
const TOO_LONG: [&str; 8] = [
    "context_length",
    "context length",
    "context size",
    "context window",
    "prompt is too long",
    "input is too long",
    "too many tokens",
    "maximum number of tokens",
];
/// A 429 that no wait cures: the one request is over the account's tokens for a minute.
const OVER_ANY_MINUTE: &str = "request too large";
const NO_TOOLS: [&str; 6] = [
    "not support tool",
    "tools is not supported",
    "tools are not supported",
    "support tool use",
    "requires --jinja",
    "enable-auto-tool-choice",
];
const NO_CREDIT: [&str; 2] = ["insufficient_quota", "credit balance"];
const NO_STREAM: &str = r#""param":"stream""#;
const MUST_ALTERNATE: &str = "must alternate";
/// Fields that not every server or model takes, and without which there is still an answer.
const OPTIONAL: [&str; 10] = [
    "stream_options",
    "top_k",
    "min_p",
    "repeat_penalty",
    "temperature",
    "top_p",
    "presence_penalty",
    "frequency_penalty",
    "seed",
    "stop",
];

pub(crate) struct Refusal {
    pub error: Error,
    /// In lower case, if the request itself was at fault.
    complaint: String,
}

impl Refusal {
    pub(super) fn read(status: u16, body: &Value, retry_after: Duration, api_key: Option<&str>) -> Self {
        let wording = body.to_string().to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| wording.contains(phrase));
        let quote = quote(body, api_key).map(|quote| format!(": {quote}")).unwrap_or_default();
        let refused = |text: &str| Error::Refused(format!("{text} (HTTP {status}{quote})"));
        let error = match status {
            // What a server says here can hold part of the key.
            401 => {
                Error::Refused(format!("The provider refused the API key (HTTP {status}). Ask an admin to check it"))
            }
            403 => Error::Refused(
                "The provider does not allow this API key, model or region (HTTP 403). Ask an admin to check them"
                    .into(),
            ),
            _ if status == 402 || says(&NO_CREDIT) => refused("The account at the provider is out of credit"),
            _ if status == 413 || says(&[OVER_ANY_MINUTE]) || (status != 429 && says(&TOO_LONG)) => {
                Error::ContextTooLong
            }
            _ if says(&NO_TOOLS) => Error::NoTools,
            _ if says(&[MUST_ALTERNATE]) => refused("The model does not take this order of messages"),
            300..=399 => refused("The provider's URL redirects. Ask an admin to enter the final one"),
            404 => refused("The provider has no such model, or its URL is wrong"),
            408 | 409 | 425 | 429 | 500 | 502.. => Error::Unavailable {
                cause: format!("The provider is busy or down (HTTP {status}{quote})"),
                retry_after,
            },
            _ => refused("The provider refused the request"),
        };
        let is_amendable = matches!((status, &error), (400 | 422 | 500, Error::Refused(_)));
        Self { error, complaint: if is_amendable { wording } else { String::new() } }
    }

    /// Takes what the server objects to out of the request, and says whether there was any such thing.
    pub(super) fn amend(&self, request: &mut Map<String, Value>) -> bool {
        if self.complaint.contains("max_completion_tokens")
            && let Some(length) = request.remove("max_tokens")
        {
            request.insert("max_completion_tokens".into(), length);
            return true;
        }
        if self.complaint.contains(NO_STREAM) {
            request.remove("stream_options");
            return request.remove("stream").is_some();
        }
        if self.complaint.contains(MUST_ALTERNATE) {
            return request.get_mut("messages").and_then(Value::as_array_mut).is_some_and(join_questions);
        }
        OPTIONAL.iter().any(|field| self.complaint.contains(field) && request.remove(*field).is_some())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, complaint: String::new() }
    }
}

/// The header holds seconds or a date.
pub(super) fn retry_after(headers: &HeaderMap, now: DateTime<Utc>) -> Duration {
    let text = headers.get(RETRY_AFTER).and_then(|value| value.to_str().ok()).unwrap_or_default().trim();
    let wait = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => DateTime::parse_from_rfc2822(text).ok().and_then(|date| (date.to_utc() - now).to_std().ok()),
    };
    wait.unwrap_or_default()
}

/// Some chat templates refuse two user messages in a row, as after a failed answer. Says whether there were any.
fn join_questions(messages: &mut Vec<Value>) -> bool {
    let count = messages.len();
    messages.dedup_by(|later, earlier| {
        let are_questions = later["role"] == "user" && earlier["role"] == "user";
        if are_questions && let (Value::String(text), Some(more)) = (&mut earlier["content"], later["content"].as_str())
        {
            text.extend(["\n\n", more]);
        }
        are_questions
    });
    messages.len() < count
}

fn quote(body: &Value, api_key: Option<&str>) -> Option<String> {
    let places = ["/error/message", "/error", "/message", "/detail", "/0/error/message"];
    let text = places.iter().find_map(|place| body.pointer(place)?.as_str())?.replace(char::is_control, " ");
    let text = api_key.map_or(text.clone(), |key| text.replace(key, "[the key]"));
    Some(baton_text::cut(text.trim(), QUOTE_LIMIT).into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(status: u16, message: &str) -> Refusal {
        Refusal::read(status, &json!({ "error": { "message": message } }), Duration::ZERO, Some("sk-secret"))
    }

    #[test]
    fn refusals_are_classed_and_never_show_the_key() {
        for (status, message, code) in [
            (400, "This model's maximum context length is 8192 tokens", "context-too-long"),
            (500, "the request exceeds the available context size", "context-too-long"),
            (413, "", "context-too-long"),
            (429, "Too many tokens a minute", "provider-unavailable"),
            (429, "Request too large for gpt-4o on tokens per min (TPM)", "context-too-long"),
            (403, "Key sk-sec*** has no access to this model", "provider-refused"),
            (429, "insufficient_quota", "provider-refused"),
            (400, "gemma:2b does not support tools", "model-has-no-tools"),
            (500, "tools param requires --jinja flag", "model-has-no-tools"),
            (503, "Loading model for sk-secret", "provider-unavailable"),
            (401, "Wrong key sk-sec***", "provider-refused"),
            (404, "no such model", "provider-refused"),
            (302, "", "provider-refused"),
        ] {
            let error = read(status, message).error;
            assert_eq!(error.code(), code, "{status} {message}");
            assert!(!error.to_string().contains("sk-sec"), "{error}");
        }
    }

    #[test]
    fn a_field_that_the_server_objects_to_is_taken_out_once() {
        let mut request = json!({ "top_k": 4, "max_tokens": 9 }).as_object().unwrap().clone();
        assert!(!read(500, "top_k").amend(&mut request));
        for complaint in ["Unknown parameter: top_k", "Use max_completion_tokens instead of max_tokens"] {
            assert!(read(400, complaint).amend(&mut request));
            assert!(!read(400, complaint).amend(&mut request));
        }
        assert_eq!(Value::from(request), json!({ "max_completion_tokens": 9 }));
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let now = "2030-01-01T00:00:00Z".parse().unwrap();
        for (text, millis) in
            [("2", 2000), ("0.5", 500), ("Tue, 01 Jan 2030 00:00:07 GMT", 7000), ("-1", 0), ("NaN", 0)]
        {
            let headers = HeaderMap::from_iter([(RETRY_AFTER, text.parse().unwrap())]);
            assert_eq!(retry_after(&headers, now).as_millis(), millis, "{text}");
        }
    }
}
