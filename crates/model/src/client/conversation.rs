//! What is sent to a model.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    System(String),
    User(String),
    Assistant { text: String, tool_calls: Vec<ToolCall> },
    Tool { call_id: String, text: String },
}

#[derive(Clone, Debug)]
pub struct Tool {
    pub name: &'static str,
    pub description: String,
    /// A JSON Schema of the arguments.
    pub parameters: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// JSON as the model wrote it, so perhaps malformed.
    pub arguments: String,
}

impl Message {
    pub(super) fn to_wire(&self) -> Value {
        match self {
            Self::System(text) => json!({ "role": "system", "content": text }),
            Self::User(text) => json!({ "role": "user", "content": text }),
            Self::Assistant { text, tool_calls } if tool_calls.is_empty() => {
                json!({ "role": "assistant", "content": text })
            }
            Self::Assistant { text, tool_calls } => {
                let calls = Value::from_iter(tool_calls.iter().map(ToolCall::to_wire));
                json!({ "role": "assistant", "content": text, "tool_calls": calls })
            }
            Self::Tool { call_id, text } => json!({ "role": "tool", "tool_call_id": call_id, "content": text }),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::System(text) | Self::User(text) | Self::Tool { text, .. } => text.len(),
            Self::Assistant { text, tool_calls } => {
                tool_calls.iter().fold(text.len(), |sum, call| sum + call.arguments.len())
            }
        }
    }
}

impl Tool {
    pub(super) fn to_wire(&self) -> Value {
        let function = json!({ "name": self.name, "description": self.description, "parameters": self.parameters });
        json!({ "type": "function", "function": function })
    }
}

impl ToolCall {
    /// Some servers refuse a whole conversation in which a model once wrote malformed arguments.
    fn to_wire(&self) -> Value {
        let is_object = serde_json::from_str::<Value>(&self.arguments).is_ok_and(|value| value.is_object());
        let arguments = if is_object { &self.arguments } else { "{}" };
        json!({ "id": self.id, "type": "function", "function": { "name": self.name, "arguments": arguments } })
    }
}

/// Drops about the oldest quarter, in whole turns, so that no tool result loses its call. The system messages and the
/// last turn always stay, and there is nothing to give if they are all that is left.
pub(super) fn trimmed(messages: &[Message]) -> Option<Vec<Message>> {
    let (system, turns) = messages.split_at(messages.iter().take_while(|m| matches!(m, Message::System(_))).count());
    let enough = turns.iter().map(Message::len).sum::<usize>() / 4;
    let (mut dropped, mut start) = (0, None);
    for (at, message) in turns.iter().enumerate() {
        if at > 0 && matches!(message, Message::User(_)) {
            start = Some(at);
            if dropped >= enough {
                break;
            }
        }
        dropped += message.len();
    }
    Some([system, &turns[start?..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter for each message's role.
    fn conversation(roles: &str) -> Vec<Message> {
        let message = |role| match role {
            's' => Message::System("x".into()),
            'u' => Message::User("x".into()),
            'a' => Message::Assistant { text: "x".into(), tool_calls: vec![] },
            _ => Message::Tool { call_id: String::new(), text: "x".into() },
        };
        roles.chars().map(message).collect()
    }

    #[test]
    fn whole_turns_go_from_the_oldest_end() {
        for (before, after) in [
            ("suau", Some("su")),
            ("uauauauauauau", Some("uauauauau")),
            ("suatatauat", Some("suat")),
            ("suat", None),
            ("", None),
        ] {
            assert_eq!(trimmed(&conversation(before)), after.map(conversation), "{before}");
        }
    }
}
