//! Every route, page and command, on a data set and on one ten times as large.

#![allow(clippy::unwrap_used)]

mod commands;
mod data;
mod reads;
mod stopwatch;
mod writes;

use baton_bench::{machine, peak_memory_mb};
use baton_kit::Stack;
use clap::Parser;
use data::Data;
use stopwatch::{Figure, Figures, Stopwatch};

/// Prints one Markdown table, and fails if a route of the OpenAPI document or a command is not in it.
#[derive(Parser)]
struct Options {
    /// Runs, chat sessions, handoffs and dead letters in the large data set. The rest is in proportion
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(10_000..=100_000))]
    size: u32,

    /// How often each change and command is made. A read is made five times as often
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=10))]
    rounds: u8,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Options { size, rounds } = Options::parse();
    println!("On {}\n", machine());
    let (small, large) = (measure(size / 10, rounds).await, measure(size, rounds).await);

    println!("\n| Path | Small, ms | Large, ms | Its worst | Small, kB | Large, kB |\n|---|--:|--:|--:|--:|--:|");
    for (name, large) in &large {
        // A link to an older page may come only with the larger set.
        let Some(small) = small.get(name) else { continue };
        let stress = if outgrows_its_answer(small, large) { "**" } else { "" };
        let times = format!("{:.1} | {stress}{:.1}{stress} | {:.1}", small.ms(50.0), large.ms(50.0), large.ms(100.0));
        println!("| {name} | {times} | {:.1} | {:.1} |", small.bytes as f64 / 1e3, large.bytes as f64 / 1e3);
    }
}

async fn measure(size: u32, rounds: u8) -> Figures {
    let stack = baton_bench::stack().env("API_RATE_LIMIT", 1_000_000).start().await;
    let (data, stopwatch) = (Data::seed(&stack, size).await, Stopwatch::default());
    reads::api(&stack, &data, &stopwatch, 5 * rounds).await;
    let assets = reads::pages(&data, &stopwatch, 5 * rounds).await;
    for _ in 0..rounds {
        writes::round(&stack, &data, &stopwatch).await;
    }
    commands::all(&stack, &stopwatch, rounds).await;

    let figures = stopwatch.into_figures();
    check_coverage(&stack, &figures).await;
    let memory = peak_memory_mb(stack.scheduler.pid());
    println!(
        "Size {size}: the scheduler peaked at {memory:.0} MB, and a first visit adds {} kB of assets",
        assets / 1000
    );
    figures
}

async fn check_coverage(stack: &Stack, figures: &Figures) {
    let document = stack.stranger().get("/api/openapi.json").await.body;
    let routes = document["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        methods.as_object().unwrap().keys().map(move |method| (method.to_uppercase(), path))
    });
    let missed = Vec::from_iter(routes.filter(|(method, path)| !figures.keys().any(|name| name.is_of(method, path))));
    assert!(missed.is_empty(), "these routes were not timed: {missed:?}");
}

/// Noise apart: it must also take twice as long, and 2 ms longer.
fn outgrows_its_answer(small: &Figure, large: &Figure) -> bool {
    let growth = (large.bytes as f64 / small.bytes as f64).max(2.0);
    large.ms(50.0) > (small.ms(50.0) * growth).max(small.ms(50.0) + 2.0)
}
