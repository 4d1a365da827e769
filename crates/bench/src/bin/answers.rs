//! How soon an auto-response reaches LINE, on an account with many rules.

#![allow(clippy::unwrap_used)]

use std::collections::HashMap;
use std::time::{Duration, Instant};

use baton_bench::{Latencies, machine, peak_memory_mb};
use baton_kit::{Account, Api, Stack, event, eventually, sleep_ms};
use clap::Parser;
use futures::StreamExt;
use futures::future::join_all;
use serde_json::json;

const USERS: usize = 500;

/// Sends questions at a fixed rate, and times each from its webhook to its reply.
#[derive(Parser)]
struct Options {
    /// Auto-responses on the account
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    rules: u32,

    /// Questions a second
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rate: u32,

    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..=50))]
    seconds: u32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Options { rules, rate, seconds } = Options::parse();
    let stack = baton_bench::stack().env("API_RATE_LIMIT", 1_000_000).start().await;
    let owner = stack.user("owner").await;
    let account = stack.account(&owner, json!({"botWebhookUrl": null, "forwardWebhookUrl": null})).await;
    futures::stream::iter(0..rules).for_each_concurrent(4, |rule| add_rule(&owner, &account, rule)).await;
    sleep_ms(1000).await;

    let first = ask(&stack, &account, rules, 1, 1).await;
    let latencies = ask(&stack, &account, rules, rate, rate * seconds).await;
    let turns = 2 * i64::from(1 + rate * seconds);
    let writes = eventually("every turn is written", async || {
        let written = sqlx::query_as("SELECT count(*), count(DISTINCT said_at) FROM line_turns");
        let (rows, writes): (i64, i64) = written.fetch_one(&stack.db).await.unwrap();
        (rows == turns).then_some(writes)
    });
    let writes = writes.await;

    let [p50, p99, worst] = [50.0, 99.0, 100.0].map(|percent| latencies.percentile_ms(percent));
    println!("On {}, with {rules} rules and {rate} questions a second for {seconds} s\n", machine());
    println!("Webhook to reply      p50 {p50:.2} ms, p99 {p99:.2} ms, worst {worst:.2} ms");
    println!("First after a change  {:.2} ms", first.percentile_ms(100.0));
    println!("Recent turns          {turns} in {writes} writes");
    println!("The worker's memory   {:.1} MB at most", peak_memory_mb(stack.worker.pid()));
}

async fn add_rule(owner: &Api, account: &Account, rule: u32) {
    let keywords = [format!("item {rule}"), format!("*สินค้า {rule} ราคา*"), format!("商品{rule}の*")];
    let body = json!({"keywords": keywords, "messages": [{"type": "text", "text": answer(rule)}]});
    owner.post(account.path("/auto-responses"), body).await.data();
}

/// Each latency counts from when its question was due. A wrong or missing answer fails the benchmark.
async fn ask(stack: &Stack, account: &Account, rules: u32, rate: u32, count: u32) -> Latencies {
    let users = Vec::from_iter((0..USERS).map(|_| account.user("Customer")));
    let (start, answered) = (Instant::now() + Duration::from_millis(100), account.channel.received().len());
    let questions = (0..count).zip(users.iter().cycle()).map(async |(number, user)| {
        let (rule, due) = (fastrand::u32(..rules), start + Duration::from_secs(number.into()) / rate);
        let texts =
            [format!("Item {rule}?"), format!("ขอถามสินค้า {rule} ราคาเท่าไหร่คะ"), format!("商品{rule}の在庫は？")];
        tokio::time::sleep_until(due.into()).await;
        let question = user.stamp(event::text(&texts[number as usize % texts.len()]));
        let token = question["replyToken"].to_string();
        assert_eq!(account.channel.post([question]).await.status, 200);
        (token, rule, due)
    });
    let asked = join_all(questions).await;
    eventually("all are answered", async || account.channel.received().len() == answered + asked.len()).await;

    let replies = stack.line.calls("/reply").into_iter().map(|call| (call.json()["replyToken"].to_string(), call));
    let (replies, mut latencies) = (HashMap::<_, _>::from_iter(replies), Latencies::default());
    for (token, rule, due) in asked {
        assert_eq!(replies[&token].json()["messages"][0]["text"], answer(rule));
        latencies.record(replies[&token].at - due);
    }
    latencies
}

fn answer(rule: u32) -> String {
    format!("Item {rule} is in stock. It costs 120 baht, and we deliver within two days.")
}
