//! LINE's Messaging API: the calls that Baton makes, the limits on messages, and how to say a thing exactly once.

mod client;
mod limits;
pub mod message;
mod plain;
mod utterance;

pub use client::{Endpoint, Error, Line, Quota};
pub use limits::check_messages;
pub use plain::plain_text;
pub use utterance::{ReplyToken, Speech, Utterance};
