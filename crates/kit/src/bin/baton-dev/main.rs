//! `just dev`, and the commands that talk to it.

#![allow(clippy::unwrap_used)]

mod demo;
mod env_file;
mod playground;
mod real;
mod stage;
mod terminal;
mod up;

use std::process::ExitCode;

use clap::Parser;
use stage::Action;

/// Data and logs, under the folder in which it is run.
const FOLDER: &str = ".dev";

#[derive(Parser)]
enum Command {
    /// Runs Baton on private servers and simulators until Ctrl-C
    Up,
    /// Writes to the demo account as a LINE user
    Say {
        /// Who writes; each name is another user
        #[arg(long = "as", default_value = "customer")]
        user: String,
        /// Writes in a group that the account has joined
        #[arg(long, conflicts_with = "user")]
        group: bool,
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Answers a LINE user as the agent in Chatwoot
    Agent {
        /// Whom to answer
        #[arg(long = "to", default_value = "customer")]
        user: String,
        /// Resolves the conversation
        #[arg(long, conflicts_with = "text")]
        resolve: bool,
        #[arg(required_unless_present = "resolve")]
        text: Vec<String>,
    },
}

#[tokio::main]
async fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Up => up::run().await,
        Command::Say { group: true, text, .. } => terminal::ask(stage::GROUP.into(), Action::Say(text.join(" "))).await,
        Command::Say { user, text, .. } => terminal::ask(user, Action::Say(text.join(" "))).await,
        Command::Agent { user, resolve: true, .. } => terminal::ask(user, Action::Resolve).await,
        Command::Agent { user, text, .. } => terminal::ask(user, Action::Reply(text.join(" "))).await,
    };
    outcome.inspect_err(|cause| eprintln!("{cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
