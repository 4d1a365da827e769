//! Chat sessions. Every answer is a durable job, whether a person or an automation asked for it.
//!
//! A question and an empty answer are stored in the transaction that enqueues the job, and the answer is filled in the
//! one that ends it. In between the text lives only in the worker, from which [`follow`] fetches it.

mod draft;
mod follow;
mod generation;
mod message;
pub mod retention;
pub mod session;
mod turn;

pub use follow::{Event, follow, wait};
pub use generation::register;
pub use message::{Message, Role};
pub use turn::{Opening, Question, Queued, Started, ask, cancel, start};
