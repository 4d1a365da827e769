//! How fast automations fire and run.

#![allow(clippy::unwrap_used)]

mod flood;
mod lone;

use baton_bench::{PeerCommand, machine};
use baton_kit::Stack;
use clap::{Parser, ValueEnum};

/// Measures each case on fresh servers.
#[derive(Parser)]
struct Options {
    /// The cases to measure
    #[arg(default_values = ["flood", "lone"])]
    cases: Vec<Case>,

    /// Automations stored in the flood
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1..))]
    total: u32,

    /// How many of them are due on one minute
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..))]
    due: u32,

    /// How many of those a worker then takes to `succeeded`, in the last run; all by default
    #[arg(long)]
    finish: Option<u32>,

    /// Runs of the flood, of which the median counts
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,

    /// NAME=COMMAND of a scheduler that fires as many, and prints JSON with `fired` and `seconds` as its last line
    #[arg(long)]
    peer: Option<PeerCommand>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Case {
    /// Many automations due at once
    Flood,
    /// One automation on an idle system
    Lone,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let options = Options::parse();
    assert!(options.due <= options.total, "--due is more than --total");
    println!("On {}", machine());
    for case in &options.cases {
        println!();
        match case {
            Case::Flood => flood::compare(&options).await,
            Case::Lone => lone::measure().await,
        }
    }
}

fn report(what: &str, figure: f64, unit: &str) {
    println!("{what:64}{figure:>10.2} {unit}");
}

fn report_memory(stack: &Stack) {
    report("The scheduler's peak memory", baton_bench::peak_memory_mb(stack.scheduler.pid()), "MB");
}
