//! What the tests, `just dev` and the benchmarks share: real servers on private ports, the three binaries as
//! processes, and simulators of everything outside.
//!
//! The kit knows Baton only as a user does, so it depends on none of its crates. It never ships, and it panics
//! rather than return errors. Start with [`Stack`].

#![allow(clippy::unwrap_used)]

mod account;
mod api;
mod automation;
mod binary;
mod bot;
pub mod chatwoot;
mod connection;
mod gate;
pub mod line;
mod listener;
mod manual;
pub mod model;
mod port;
mod process;
mod proxy;
mod servers;
mod simulator;
mod stack;
mod wait;
mod watchdog;

pub use account::Account;
pub use api::{Api, Event, Events, Reply, http, merged};
pub use automation::draft;
pub use binary::{Binary, Output, Replica};
pub use bot::{Bot, Delivery};
pub use chatwoot::{Chatwoot, Inbox};
pub use connection::Connection;
pub use gate::Gate;
pub use line::{Channel, Line, LineUser, Via, event};
pub use listener::Listener;
pub use manual::in_repository;
pub use model::{Answer, Model};
pub use port::Port;
pub use process::{Launch, Process, Signal};
pub use proxy::Proxy;
pub use servers::{Server, Storage};
pub use simulator::{Call, Fault, Simulator};
pub use stack::{ENCRYPTION_KEY, Stack, StackBuilder};
pub use wait::{Outcome, assert_has, eventually, eventually_within, never, sleep_ms};
