//! Puts an answer together from its chunks. A server that does not stream sends just one.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use super::refusal::{QUOTE_LIMIT, Refusal};
use super::{ToolCall, not_openai};
use crate::Error;

/// In bytes, for the text, the thinking and the tool calls together.
pub const ANSWER_LIMIT: usize = 512 << 10;
const MOST_TOOL_CALLS: usize = 128;
const THINK: (&str, &str) = ("<think>", "</think>");

#[derive(Debug, Default, PartialEq)]
pub struct Completion {
    pub text: String,
    /// A reasoning model's notes to itself.
    pub thinking: String,
    pub tool_calls: Vec<ToolCall>,
    /// As the server gave it: `stop`, `length`, `tool_calls` or some other.
    pub finish_reason: Option<String>,
    pub usage: Option<Usage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub prompt_tokens: u32,
    pub completion_tokens: u32,
}

pub(super) struct Answer<'a, F> {
    completion: Completion,
    /// Text that may turn out to be in `<think>` tags. It is `None` once the answer proper has begun.
    opening: Option<String>,
    /// The server's `index` for each of the tool calls.
    call_indexes: Vec<Option<u64>>,
    /// What the model said in place of an answer.
    declined: String,
    size: usize,
    is_whole: bool,
    api_key: Option<&'a str>,
    on_text: F,
}

impl<'a, F: FnMut(&str)> Answer<'a, F> {
    pub fn new(api_key: Option<&'a str>, on_text: F) -> Self {
        let (completion, opening, declined) = (Completion::default(), Some(String::new()), String::new());
        Self { completion, opening, call_indexes: Vec::new(), declined, size: 0, is_whole: false, api_key, on_text }
    }

    pub fn add(&mut self, chunk: &[u8]) -> Result<(), Error> {
        // Where a stream was cut, its last chunk is half of one.
        let chunk: Value =
            serde_json::from_slice(chunk).map_err(|error| if error.is_eof() { cut_off() } else { not_openai() })?;
        if !chunk["error"].is_null() {
            return Err(Refusal::read(status_of(&chunk["error"]), &chunk, Duration::ZERO, self.api_key).error);
        }
        self.completion.usage = Usage::deserialize(&chunk["usage"]).ok().or(self.completion.usage);
        let choice = &chunk["choices"][0];
        if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
            self.completion.finish_reason = Some(reason.into());
            self.close();
        }
        let is_streamed = choice["delta"].is_object();
        let delta = &choice[if is_streamed { "delta" } else { "message" }];
        self.is_whole |= !is_streamed && delta.is_object();

        let thinking =
            self.text_of(&delta[if delta["reasoning"].is_string() { "reasoning" } else { "reasoning_content" }]);
        self.completion.thinking.push_str(&thinking);
        let (text, declined) = (self.text_of(&delta["content"]), self.text_of(&delta["refusal"]));
        self.add_text(&text);
        self.declined.push_str(&declined);
        delta["tool_calls"].as_array().into_iter().flatten().for_each(|call| self.add_call(call));
        if self.size > ANSWER_LIMIT || self.call_indexes.len() > MOST_TOOL_CALLS {
            return Err(Error::Refused(
                "The model's answer would not end. Set max_tokens, or choose another model".into(),
            ));
        }
        Ok(())
    }

    /// The server has said that this is all.
    pub fn close(&mut self) {
        self.is_whole = true;
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn finish(mut self) -> Result<Completion, Error> {
        if !self.is_whole {
            return Err(cut_off());
        }
        if !self.declined.trim().is_empty() {
            let words = baton_text::cut(self.declined.trim(), QUOTE_LIMIT);
            return Err(Error::Refused(format!("The model declined to answer: {words}")));
        }
        if self.completion.finish_reason.as_deref() == Some("content_filter") {
            return Err(Error::Refused("The provider's content filter stopped the answer. Reword the message".into()));
        }
        let rest = self.opening.take().unwrap_or_default();
        match rest.strip_prefix(THINK.0) {
            Some(thinking) => self.completion.thinking.push_str(thinking),
            None => self.add_text(&rest),
        }
        for call in self.completion.tool_calls.iter_mut().filter(|call| call.id.is_empty()) {
            call.id = format!("call_{}", Uuid::new_v4().simple());
        }
        Ok(self.completion)
    }

    fn add_text(&mut self, piece: &str) {
        let Some(opening) = &mut self.opening else {
            if !piece.is_empty() {
                self.completion.text.push_str(piece);
                (self.on_text)(piece);
            }
            return;
        };
        let searched = opening.floor_char_boundary(opening.len().saturating_sub(THINK.1.len()));
        opening.push_str(if opening.is_empty() { piece.trim_start() } else { piece });
        if opening.starts_with(THINK.0) {
            let Some(end) = opening[searched..].find(THINK.1).map(|at| searched + at) else { return };
            self.completion.thinking.push_str(opening[THINK.0.len()..end].trim());
            let rest = std::mem::take(opening).split_off(end + THINK.1.len());
            self.add_text(&rest);
        } else if !THINK.0.starts_with(opening.as_str()) {
            let text = self.opening.take().unwrap_or_default();
            self.add_text(&text);
        }
    }

    /// A piece belongs to the last call with its index, unless it brings another id: some servers number them all 0.
    fn add_call(&mut self, piece: &Value) {
        let (index, id) = (piece["index"].as_u64(), self.text_of(&piece["id"]));
        let name = self.text_of(&piece["function"]["name"]);
        let arguments = match &piece["function"]["arguments"] {
            object @ Value::Object(_) => self.text_of(&object.to_string().into()),
            text => self.text_of(text),
        };
        let calls = &mut self.completion.tool_calls;
        let last = self.call_indexes.iter().rposition(|known| *known == index);
        let continues = |call: &&mut ToolCall| match id.is_empty() || call.id.is_empty() {
            true => index.is_some() || name.is_empty(),
            false => call.id == id,
        };
        match last.map(|at| &mut calls[at]).filter(continues) {
            Some(call) => {
                for (known, given) in [(&mut call.id, id), (&mut call.name, name)] {
                    if known.is_empty() {
                        *known = given;
                    }
                }
                call.arguments.push_str(&arguments);
            }
            None => {
                calls.push(ToolCall { id, name, arguments });
                self.call_indexes.push(index);
            }
        }
    }

    /// A string, or an array of parts. It counts toward the limit, and loses its NULs, which PostgreSQL cannot store.
    fn text_of(&mut self, value: &Value) -> String {
        let parts = value.as_array().into_iter().flatten().filter_map(|part| part["text"].as_str());
        let text: String = value.as_str().into_iter().chain(parts).flat_map(|part| part.split('\0')).collect();
        self.size += text.len();
        text
    }
}

/// An error in a stream has no status of its own. Some servers put one in `code`, where OpenAI has a word.
fn status_of(error: &Value) -> u16 {
    let by_type = if error["type"] == "invalid_request_error" { 400 } else { 500 };
    error["code"].as_u64().and_then(|code| code.try_into().ok()).unwrap_or(by_type)
}

fn cut_off() -> Error {
    Error::unavailable("The provider's answer broke off before its end")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn assemble(deltas: impl IntoIterator<Item = Value>) -> Result<Completion, Error> {
        let mut heard = String::new();
        let mut answer = Answer::new(None, |text| heard.push_str(text));
        for delta in deltas {
            answer.add(json!({ "choices": [{ "delta": delta }] }).to_string().as_bytes())?;
        }
        answer.close();
        answer.finish().inspect(|completion| assert_eq!(completion.text, heard))
    }

    #[test]
    fn think_tags_are_told_from_text_wherever_the_chunks_end() {
        for (whole, thinking, text) in [
            ("\n<think> อืม </think>\n\nได้ <think>", "อืม", "ได้ <think>"),
            ("<thin ice", "", "<thin ice"),
            ("<th", "", "<th"),
            ("<think>unfinished", "unfinished", ""),
        ] {
            for size in 1..whole.len() {
                let letters: Vec<_> = whole.chars().collect();
                let pieces = letters.chunks(size).map(|piece| json!({ "content": String::from_iter(piece) }));
                let completion = assemble(pieces).unwrap();
                assert_eq!((&*completion.thinking, &*completion.text), (thinking, text), "in pieces of {size}");
            }
        }
    }

    #[test]
    fn tool_calls_are_joined_however_they_are_numbered() {
        let piece = |index: Value, id: &str, name: &str, arguments: Value| json!({ "tool_calls": [{ "index": index, "id": id, "function": { "name": name, "arguments": arguments } }] });
        let (zero, one, none) = (|| json!(0), || json!(1), || Value::Null);
        for pieces in [
            vec![
                piece(zero(), "x", "a", json!("{")),
                piece(one(), "y", "b", json!("{}")),
                piece(zero(), "", "", json!("}")),
            ],
            vec![piece(zero(), "x", "a", json!("{}")), piece(zero(), "y", "b", json!("{}"))],
            vec![
                piece(zero(), "", "", none()),
                piece(zero(), "x", "a", json!("{}")),
                piece(one(), "y", "b", json!("{}")),
            ],
            vec![
                piece(none(), "", "a", json!({})),
                piece(none(), "", "b", json!("{")),
                piece(none(), "", "", json!("}")),
            ],
        ] {
            let calls = assemble(pieces).unwrap().tool_calls;
            let seen: Vec<_> = calls.iter().map(|call| (&*call.name, &*call.arguments, call.id.is_empty())).collect();
            assert_eq!(seen, [("a", "{}", false), ("b", "{}", false)]);
        }
    }

    #[test]
    fn an_answer_must_end_and_be_of_a_sane_length() {
        let mut cut = Answer::new(None, |_| {});
        cut.add(br#"{"choices":[{"delta":{"content":"Half"}}]}"#).unwrap();
        assert_eq!(cut.finish().unwrap_err().code(), "provider-unavailable");
        let endless = std::iter::repeat(json!({ "content": "more ".repeat(1000) }));
        assert_eq!(assemble(endless).unwrap_err().code(), "provider-refused");
    }

    #[test]
    fn a_whole_message_is_an_answer_too() {
        let mut answer = Answer::new(None, |_| {});
        answer.add(br#"{"choices":[{"message":{"content":[{"type":"text","text":"Hi"}]}}]}"#).unwrap();
        assert_eq!(answer.finish().unwrap().text, "Hi");
    }
}
