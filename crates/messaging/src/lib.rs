//! LINE's Messaging API: the calls that Baton makes, the limits on messages, and how to say a thing exactly once.

mod client;
pub mod message;
mod utterance;

pub use client::{Endpoint, Error, Line, Quota};
pub use utterance::{ReplyToken, Utterance};
