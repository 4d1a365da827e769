//! What Baton answers by itself: auto-responses and the AI reply, and the memory of a conversation that they draw on.

pub mod ai;
pub mod chats;
mod history;
pub mod retention;
pub mod rule;
mod rulebook;
pub mod traffic;

pub use history::{History, Turn, expire};
pub use rulebook::Rulebooks;
