//! What the tests, `just dev` and the benchmarks share: real servers on private ports, the three binaries as
//! processes, and simulators of everything outside.
//!
//! The kit knows Baton only as a user does, so it depends on none of its crates. It never ships, and it panics
//! rather than return errors. Start with [`Stack`].

#![allow(clippy::unwrap_used)]

mod api;
mod binary;
mod listener;
pub mod model;
mod port;
mod process;
mod servers;
mod stack;
mod wait;
mod watchdog;

pub use api::{Api, Event, Events, Reply, http};
pub use binary::{Binary, Output, Replica};
pub use listener::Listener;
pub use model::{Answer, Gate, Model};
pub use port::Port;
pub use process::{Launch, Process, Signal};
pub use servers::{Server, Storage};
pub use stack::{ENCRYPTION_KEY, Stack, StackBuilder};
pub use wait::{Outcome, eventually, eventually_within, never, sleep_ms};
