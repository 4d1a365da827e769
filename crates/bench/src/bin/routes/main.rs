//! Every route, page, form and command, on a data set and on one ten times as large.

#![allow(clippy::unwrap_used)]

mod commands;
mod data;
mod forms;
mod page;
mod reads;
mod stopwatch;
mod writes;

use baton_bench::peak_memory_mb;
use baton_kit::Stack;
use clap::Parser;
use data::Data;
use stopwatch::{Figures, Stopwatch};

/// Prints docs/performance-routes.md, and fails if a route of the OpenAPI document or a command is not in it.
#[derive(Parser)]
struct Options {
    /// Runs, chat sessions, handoffs and dead letters in the large data set. The rest is in proportion
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(10_000..=100_000))]
    size: u32,

    /// How often each change and command is made. A read is made five times as often
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=10))]
    rounds: u8,
}

/// What was measured on one data set.
struct Sitting {
    size: u32,
    figures: Figures,
    /// What the console's pages load.
    asset_bytes: usize,
    scheduler_mb: f64,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Options { size, rounds } = Options::parse();
    page::print(&measure(size / 10, rounds).await, &measure(size, rounds).await, rounds);
}

async fn measure(size: u32, rounds: u8) -> Sitting {
    let stack = baton_bench::stack().env("API_RATE_LIMIT", 1_000_000).start().await;
    let (data, stopwatch) = (Data::seed(&stack, size).await, Stopwatch::default());
    reads::api(&stack, &data, &stopwatch, 5 * rounds).await;
    let asset_bytes = reads::pages(&data, &stopwatch, 5 * rounds).await;
    for _ in 0..rounds {
        writes::round(&stack, &data, &stopwatch).await;
        forms::round(&stack, &data, &stopwatch).await;
    }
    commands::all(&stack, &stopwatch, rounds).await;

    let figures = stopwatch.into_figures();
    check_coverage(&stack, &figures).await;
    Sitting { size, figures, asset_bytes, scheduler_mb: peak_memory_mb(stack.scheduler.pid()) }
}

async fn check_coverage(stack: &Stack, figures: &Figures) {
    let document = stack.stranger().get("/api/openapi.json").await.body;
    let routes = document["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        methods.as_object().unwrap().keys().map(move |method| (method.to_uppercase(), path))
    });
    let missed = Vec::from_iter(routes.filter(|(method, path)| !figures.keys().any(|name| name.is_of(method, path))));
    assert!(missed.is_empty(), "these routes were not timed: {missed:?}");
}
