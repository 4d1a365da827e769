//! How fast chat is, and how much memory it takes, for a user whom automations have left with many sessions.

#![allow(clippy::unwrap_used)]

use std::time::Instant;

use baton_bench::{Latencies, machine, peak_memory_mb};
use baton_kit::{Api, Binary, Reply};
use clap::Parser;
use futures::{StreamExt, stream};
use serde_json::json;

const SESSIONS: &str = "/api/chat/sessions";
const SAMPLES: usize = 200;

#[derive(Parser)]
struct Arguments {
    /// Each has one message of 1,000 bytes
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(100..=1_000_000))]
    sessions: u32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Arguments { sessions } = Arguments::parse();
    let stack = baton_bench::stack().only([Binary::Scheduler, Binary::Worker]).env("API_RATE_LIMIT", u32::MAX);
    let stack = stack.start().await;
    let user = stack.user("busy").await;
    let ids = open_sessions(&user, sessions).await;
    sqlx::query("ANALYZE").execute(&stack.db).await.unwrap();
    println!("{sessions} sessions, on {}\n\n| Request | Median | p99 |\n|---|---|---|", machine());

    let any = || fastrand::choice(&ids).unwrap();
    time("One session", async || user.get(format!("{SESSIONS}/{}", any())).await).await;
    time("A page of 50", async || user.get(format!("{SESSIONS}?limit=50&before={}", any())).await).await;
    let question = || json!({ "message": "Hello" });
    time("An instant model's answer", async || user.post(format!("{SESSIONS}/{}/generate", any()), question()).await)
        .await;

    let started = Instant::now();
    let all = user.request(reqwest::Method::GET, SESSIONS).send().await.unwrap().bytes().await.unwrap();
    let seconds = started.elapsed().as_secs_f64();
    let all_read: serde_json::Value = serde_json::from_slice(&all).unwrap();
    assert_eq!(all_read["data"].as_array().unwrap().len(), ids.len());
    println!("\nEvery session: {} MB in {seconds:.1} s", all.len() / 1_000_000);
    println!("The scheduler's peak memory: {:.0} MB", peak_memory_mb(stack.scheduler.pid()));
}

async fn open_sessions(user: &Api, count: u32) -> Vec<String> {
    user.put("/api/preferences", json!({ "systemMessage": "x".repeat(1000) })).await.data();
    // Unlike the kit's, this client keeps its connections.
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let open = async |_| {
        let request = client.post(format!("{}{SESSIONS}", user.url)).bearer_auth(user.token.as_ref().unwrap());
        Reply::to(request).await.data()["id"].as_str().unwrap().to_owned()
    };
    stream::iter(0..count).map(open).buffer_unordered(16).collect().await
}

async fn time(name: &str, request: impl AsyncFn() -> Reply) {
    let mut latencies = Latencies::default();
    for _ in 0..SAMPLES {
        let started = Instant::now();
        let reply = request().await;
        latencies.record(started.elapsed());
        reply.data();
    }
    println!("| {name} | {:.1} ms | {:.1} ms |", latencies.percentile_ms(50.0), latencies.percentile_ms(99.0));
}
