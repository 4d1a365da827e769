//! A completion request, and the rules that providers hold it to.

use std::ops::RangeInclusive;
use std::time::Instant;

use serde_json::Value;

use crate::simulator::items;

const RANGES: [(&str, RangeInclusive<f64>); 4] = [
    ("temperature", 0.0..=2.0),
    ("top_p", 0.0..=1.0),
    ("frequency_penalty", -2.0..=2.0),
    ("presence_penalty", -2.0..=2.0),
];

#[derive(Clone, Debug)]
pub struct Request {
    pub body: Value,
    pub key: Option<String>,
    pub at: Instant,
}

impl Request {
    pub(super) fn new(key: Option<&str>, body: &[u8]) -> Self {
        Self { body: serde_json::from_slice(body).unwrap_or_default(), key: key.map(String::from), at: Instant::now() }
    }

    pub fn model(&self) -> &str {
        self.body["model"].as_str().unwrap_or_default()
    }

    pub fn messages(&self) -> &[Value] {
        items(&self.body["messages"])
    }

    /// The text of each message with this role.
    pub fn texts(&self, role: &str) -> Vec<String> {
        self.messages().iter().filter(|message| message["role"] == role).map(text).collect()
    }

    /// The last user message.
    pub fn prompt(&self) -> String {
        self.texts("user").pop().unwrap_or_default()
    }

    pub fn system(&self) -> String {
        self.texts("system").join("\n")
    }

    /// The names of the tools on offer.
    pub fn tools(&self) -> Vec<&str> {
        items(&self.body["tools"]).iter().filter_map(|tool| tool["function"]["name"].as_str()).collect()
    }

    pub fn is_streaming(&self) -> bool {
        self.body["stream"] == true
    }

    pub fn tokens(&self) -> usize {
        self.messages().iter().map(|message| text(message).chars().count()).sum::<usize>().div_ceil(4)
    }

    pub(super) fn check_shape(&self) -> Result<(), String> {
        require(self.body.is_object(), "the body is not a JSON object")?;
        require(!self.model().is_empty(), "'model' is required")?;
        require(!self.messages().is_empty(), "'messages' must be an array that is not empty")?;
        require(self.is_streaming() || self.body["stream_options"].is_null(), "'stream_options' needs 'stream'")?;
        require(self.body["tools"].is_null() || !self.tools().is_empty(), "'tools' must not be empty")?;
        require(self.body["tool_choice"].is_null() || !self.tools().is_empty(), "'tool_choice' needs 'tools'")?;
        let stops = self.body["stop"].as_array().map_or(1, Vec::len);
        require((1..=4).contains(&stops), "'stop' takes 1 to 4 sequences")?;
        for (name, range) in RANGES {
            let value = &self.body[name];
            let holds = value.is_null() || value.as_f64().is_some_and(|number| range.contains(&number));
            require(holds, &format!("'{name}' is out of range"))?;
        }
        for tool in items(&self.body["tools"]) {
            let name = tool["function"]["name"].as_str().unwrap_or_default();
            let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
            require(tool["type"] == "function" && is_plain && (1..=64).contains(&name.len()), "a tool is malformed")?;
        }
        let mut unanswered = Vec::new();
        for (index, message) in self.messages().iter().enumerate() {
            check_message(message, &mut unanswered).map_err(|fault| format!("messages[{index}]: {fault}"))?;
        }
        require(unanswered.is_empty(), "the last tool calls have no tool message")
    }
}

/// `unanswered` holds the ids of the tool calls that still need their tool message.
fn check_message<'a>(message: &'a Value, unanswered: &mut Vec<&'a Value>) -> Result<(), String> {
    let role = message["role"].as_str().unwrap_or_default();
    let calls = items(&message["tool_calls"]);
    require(["system", "developer", "user", "assistant", "tool"].contains(&role), "unknown role")?;
    let has_content = message["content"].is_string() || message["content"].is_array();
    require(has_content || !calls.is_empty(), "'content' is required")?;
    if role == "tool" {
        let call = unanswered.iter().position(|id| **id == message["tool_call_id"]);
        unanswered.remove(call.ok_or("a tool message must answer a call in the assistant message before it")?);
        return Ok(());
    }
    require(unanswered.is_empty(), "each tool call must be followed by its tool message")?;
    require(message["tool_calls"].is_null() || !calls.is_empty(), "'tool_calls' must not be empty")?;
    for call in calls {
        let fields = [&call["id"], &call["function"]["name"], &call["function"]["arguments"]];
        let is_whole = call["type"] == "function" && fields.iter().all(|field| field.is_string());
        require(role == "assistant" && is_whole, "a tool call is malformed")?;
        unanswered.push(&call["id"]);
    }
    Ok(())
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn text(message: &Value) -> String {
    match &message["content"] {
        Value::String(text) => text.clone(),
        parts => items(parts).iter().filter_map(|part| part["text"].as_str()).collect(),
    }
}
