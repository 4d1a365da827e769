//! Loads Baton, breaks it, and checks its promises. It never ships.
//!
//! The `rig` is a replicated Baton whose every link goes through a proxy. A `crowd` writes numbered messages to its
//! `shops`, `visitors` go through handoffs, and `automations` come due, while the `plan`'s faults are injected round by
//! round. Once Baton has nothing left to do, the `checker` compares what was acknowledged with what arrived.

#![allow(clippy::unwrap_used)]

mod automations;
mod checker;
mod crowd;
mod fault;
mod options;
mod plan;
mod rig;
mod sabotage;
mod shops;
mod trial;
mod visitors;

use std::process::ExitCode;

use baton_kit::Binary;
use clap::Parser;
use options::Options;

/// One thread leaves the other cores to Baton, and has the simulators take requests in the order of their arrival.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let options = Options::parse();
    if let Some(folder) = &options.binaries {
        Binary::take_from(folder.clone());
    }
    let verdict = checker::judge(&trial::run(&options).await, options.resume_within);
    print!("{verdict}");
    if verdict.findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Tells of progress, with the time as Baton's logs have it.
fn narrate(what: impl std::fmt::Display) {
    eprintln!("{} {what}", chrono::Utc::now().format("%H:%M:%S%.3f"));
}
