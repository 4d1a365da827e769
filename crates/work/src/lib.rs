//! Work tasks: a model with tools, in a workspace that lasts.
//!
//! A [`task`] is a workspace and a [`transcript`]. Each message to it [`start`]s a [`run`], which is one job in the
//! ledger: a worker goes round between the model and the tools until the model answers or a budget is spent. The API
//! calls the public modules from a scheduler; [`register`] is the worker's part.

pub mod access;
mod agent;
pub mod automated;
pub mod capabilities;
mod capacity;
pub mod files;
mod model;
pub mod policy;
pub mod preview;
pub mod run;
pub mod start;
pub mod storage;
pub mod task;
pub mod transcript;
mod worker;

pub use access::Member;
pub use model::{Choice, Wish};
pub use worker::register;
