//! What a user can do. [`LineUser::stamp`](super::LineUser::stamp) adds the fields that every event has.

use serde_json::{Value, json};

use crate::simulator::random_hex;

pub fn text(text: &str) -> Value {
    message(json!({"type": "text", "quoteToken": random_hex(), "text": text}))
}

pub fn image() -> Value {
    message(json!({"type": "image", "quoteToken": random_hex(), "contentProvider": {"type": "line"}}))
}

/// A sticker can carry a text, though it is no text message.
pub fn sticker(text: &str) -> Value {
    message(json!({
        "type": "sticker",
        "quoteToken": random_hex(),
        "packageId": "1",
        "stickerId": "2",
        "stickerResourceType": "MESSAGE",
        "text": text,
    }))
}

/// Any kind of message. It is given an id.
pub fn message(mut message: Value) -> Value {
    message["id"] = message_id().into();
    json!({"type": "message", "message": message})
}

pub fn postback(data: &str) -> Value {
    json!({"type": "postback", "postback": {"data": data}})
}

pub fn follow() -> Value {
    json!({"type": "follow", "follow": {"isUnblocked": false}})
}

pub fn unfollow() -> Value {
    json!({"type": "unfollow"})
}

pub fn unsend(message_id: &str) -> Value {
    json!({"type": "unsend", "unsend": {"messageId": message_id}})
}

/// The text of a text message.
pub fn text_of(event: &Value) -> Option<&str> {
    event["message"]["text"].as_str().filter(|_| event["message"]["type"] == "text")
}

pub(super) fn message_id() -> String {
    fastrand::u64(10_u64.pow(17)..10_u64.pow(18)).to_string()
}

/// A ULID.
pub fn id() -> String {
    let bits = (chrono::Utc::now().timestamp_millis() as u128) << 80 | fastrand::u128(..1 << 80);
    (0..26)
        .rev()
        .map(|place| b"0123456789ABCDEFGHJKMNPQRSTVWXYZ"[(bits >> (5 * place)) as usize & 31] as char)
        .collect()
}
