//! Language models: who provides them, which one a user means, and a client for any OpenAI-compatible server.
//!
//! A [`Choice`] is what a user wrote. [`resolve`] turns it into a [`Model`], which can [`Model::complete`] a conversation.

pub mod catalog;
mod choice;
mod client;
mod error;
mod options;
pub mod persona;
pub mod preferences;
pub mod provider;

pub use choice::{Choice, Model, resolve};
pub use client::{ANSWER_LIMIT, Completion, Message, Tool, ToolCall, Usage};
pub use error::Error;
pub use options::Options;
