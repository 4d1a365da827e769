//! How soon each binary is ready, and what it uses while nothing happens.

#![allow(clippy::unwrap_used)]

use std::time::{Duration, Instant};

use baton_bench::{cpu_time, machine, median, memory_mb};
use baton_kit::{Replica, sleep_ms};
use clap::Parser;
use serde_json::json;

/// Starts each binary beside running servers, then watches all three idle with one LINE account.
#[derive(Parser)]
struct Options {
    /// How long they idle
    #[arg(long, default_value_t = 60)]
    seconds: u64,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let idle = Duration::from_secs(Options::parse().seconds);
    let stack = baton_bench::stack().only([]).start().await;
    let replicas = [&stack.scheduler, &stack.worker, &stack.gateway];

    let mut starts = Vec::new();
    for replica in replicas {
        let first = start_ms(replica).await;
        let mut later = Vec::new();
        for _ in 0..5 {
            assert!(replica.stop().await.success());
            later.push(start_ms(replica).await);
        }
        starts.push((first, median(later)));
    }

    let shop = stack.account(&stack.admin().await, json!({})).await;
    shop.user("customer").say("hello").await;
    shop.bot.wait_for_text("hello").await;
    let before = replicas.map(|replica| cpu_time(replica.pid()));
    tokio::time::sleep(idle).await;

    println!("On {}\n", machine());
    println!(
        "{:16}{:>16}{:>10}{:>13}{:>12}{:>13}",
        "", "first start ms", "later ms", "resident MB", "private MB", "% of a core"
    );
    for ((replica, (first, later)), before) in replicas.into_iter().zip(starts).zip(before) {
        let [resident, private] = ["VmRSS", "RssAnon"].map(|size| memory_mb(replica.pid(), size));
        let cpu = (cpu_time(replica.pid()) - before).div_duration_f64(idle) * 100.0;
        println!("{:16}{first:>16.0}{later:>10.0}{resident:>13.1}{private:>12.1}{cpu:>13.2}", replica.name());
    }
}

async fn start_ms(replica: &Replica) -> f64 {
    let started = Instant::now();
    replica.spawn();
    while !replica.is_ready().await {
        assert!(replica.is_running());
        sleep_ms(2).await;
    }
    started.elapsed().as_secs_f64() * 1e3
}
