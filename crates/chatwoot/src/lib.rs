//! Chatwoot's application API, for one LINE inbox.

mod client;
mod conversation;
mod note;
mod setup;

pub use client::{Desk, Error, Inbox};
pub use conversation::{Conversation, Message, Page, Status};
pub use note::quote;
pub use setup::Named;
