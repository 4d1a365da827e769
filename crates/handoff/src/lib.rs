//! The life of a conversation with a human agent.
//!
//! [`step`] is the whole of it: a pure function from a state and an input to the next state and what to do. The worker
//! does the I/O around it, one input at a time for each conversation, and [`store`] keeps the states.

mod ending;
pub mod erasure;
mod input;
mod machine;
mod picker;
pub mod requests;
pub mod retention;
pub mod roll;
mod state;
pub mod store;
pub mod tally;
#[cfg(test)]
mod tests;

pub use input::{Effect, Errand, Heard, Input, Key, Observation, Outcome, Previous, Reply};
pub use machine::{Context, step};
pub use state::{Offer, Origin, Reason, Request, Session, State};
