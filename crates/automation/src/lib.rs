//! Automations: instructions that run on a schedule, on a webhook, on a LINE [`event`] or on request.
//!
//! A [`Draft`] is checked and saved by [`edit`]. The [`tick`] asks each due automation's [`Schedule`] what comes next,
//! and records a [`run`] together with its job. Every function here that takes a user sees only that user's things.

mod automation;
mod deliver_to;
mod draft;
pub mod edit;
pub mod erasure;
pub mod event;
mod input;
pub mod occurrence;
mod payload;
pub mod run;
mod schedule;
pub mod tick;
mod trigger;
pub mod webhook;
mod work;

pub use automation::{Automation, Notify, Overlap, Status, Target, get, list, zone};
pub use deliver_to::DeliverTo;
pub use draft::Draft;
pub use input::Input;
pub use payload::Payload;
pub use schedule::Schedule;
pub use trigger::Trigger;
pub use work::WorkBinding;

/// Lets a worker start runs, and settle them as their last job ends.
pub fn register(runner: &mut baton_job::Runner) {
    runner.handle(run::Starter(runner.backend().clone()));
    runner.watch_chains(|tx, run_id, outcome| Box::pin(run::conclude(tx, run_id, outcome)));
}
