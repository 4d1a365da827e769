//! The command line. Its defaults are the full run.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::fault::Kind;
use crate::sabotage::Sabotage;

/// Loads Baton, breaks it, and checks its promises. Everything runs on loopback
#[derive(clap::Parser)]
pub struct Options {
    /// Decides the faults and the traffic, though not how they interleave
    #[arg(long, default_value_t = 1)]
    pub seed: u64,

    /// LINE events, at least
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..=10_000_000))]
    pub events: u64,

    /// Occurrences of scheduled automations, at least
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u64).range(..=500_000))]
    pub occurrences: u64,

    /// Faults, at least
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(..=10_000))]
    pub faults: u64,

    /// The time over which the events and the occurrences are offered. A machine that cannot keep up takes longer
    #[arg(long, default_value_t = 330, value_parser = value_parser!(u64).range(1..=3600))]
    pub seconds: u64,

    /// Handoffs that go on at once
    #[arg(long, default_value_t = 32, value_parser = value_parser!(u64).range(..=256))]
    pub handoffs: u64,

    /// Injects only these kinds of fault, split by commas
    #[arg(long, value_delimiter = ',', value_name = "KINDS")]
    pub only: Vec<Kind>,

    /// One NATS server in place of the cluster; name faults with --only, since it has no leader to lose
    #[arg(long, requires = "only")]
    pub single_node: bool,

    /// Breaks a promise behind Baton's back, to show that the checker notices
    #[arg(long, value_delimiter = ',')]
    pub sabotage: Vec<Sabotage>,

    /// How soon delivery must resume after a worker's death
    #[arg(long, default_value = "10", value_parser = seconds, value_name = "SECONDS")]
    pub resume_within: Duration,

    /// How long anything is waited for before it counts as stuck
    #[arg(long, default_value = "120", value_parser = seconds, value_name = "SECONDS")]
    pub patience: Duration,

    /// The folder of the three binaries, if it is not this program's
    #[arg(long, value_name = "FOLDER")]
    pub binaries: Option<PathBuf>,

    /// A new folder in which to keep the logs and the data
    #[arg(long, value_name = "FOLDER", value_parser = new_folder)]
    pub keep: Option<PathBuf>,
}

impl Options {
    pub fn events_a_second(&self) -> f64 {
        self.events as f64 / self.seconds as f64
    }
}

fn seconds(text: &str) -> Result<Duration, std::num::ParseIntError> {
    Ok(Duration::from_secs(text.parse::<u16>()?.into()))
}

fn new_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|folder| !folder.exists()).ok_or("it exists already")
}
