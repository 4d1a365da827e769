//! How soon and how fast events reach the bot, with a neighbour in trouble and without, and how fast sessions end.

#![allow(clippy::unwrap_used)]

use std::time::{Duration, Instant};

use baton_bench::{CountingBot, Load, PeerCommand, Tally, Traffic, machine, median, peak_memory_mb};
use baton_kit::{Binary, Port, Stack, eventually_within};
use clap::{Parser, Subcommand};
use fred::prelude::{HashesInterface, ServerInterface};
use serde_json::json;

const PATIENCE: Duration = Duration::from_secs(180);
const TRAFFIC: Traffic = Traffic { accounts: 20, users: 10_000, events: 1, agent_share: 0.0 };

#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    case: Case,
}

#[derive(Subcommand)]
enum Case {
    /// From LINE's request to the bot at a fixed rate: with every bot well, and with one account's stalled and dead
    Latency {
        #[arg(long, default_value_t = 1000)]
        rate: u64,
        #[arg(long, default_value_t = 10)]
        seconds: u64,
        /// Events that are parked for the bot in trouble
        #[arg(long, default_value_t = 100_000)]
        parked: u64,
    },
    /// Events a second from LINE's request to the bot. Nobody is with an agent, since Chatwoot's rate limit would set the pace
    #[command(mut_arg("agent_share", |share| share.default_value("0")))]
    Rate {
        #[command(flatten)]
        load: Load,
        #[command(flatten)]
        traffic: Traffic,
        /// Milliseconds that the bot takes to answer
        #[arg(long, default_value_t = 0)]
        bot_delay: u64,
        #[arg(long, default_value_t = 3)]
        runs: u8,
        /// NAME=COMMAND of each process of one peer, the one that listens first
        #[arg(long)]
        peer: Vec<PeerCommand>,
    },
    /// Events a second from a worker that starts on a full queue, and its memory as it goes
    Backlog {
        #[arg(long, default_value_t = 1_000_000)]
        events: u64,
    },
    /// One account's sessions, which all time out together
    Timeouts {
        #[arg(long, default_value_t = 50_000)]
        sessions: i64,
        /// Seconds over which their deadlines lie
        #[arg(long, default_value_t = 60)]
        spread: u32,
    },
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    println!("On {}\n", machine());
    match Options::parse().case {
        Case::Latency { rate, seconds, parked } => {
            latency(Load { connections: 64, seconds, rate: Some(rate), requests: None }, parked).await
        }
        Case::Rate { load, traffic, bot_delay, runs, peer } => {
            compare_rates(load, traffic, Duration::from_millis(bot_delay), runs, &peer).await
        }
        Case::Backlog { events } => backlog(events).await,
        Case::Timeouts { sessions, spread } => timeouts(sessions, spread).await,
    }
}

async fn latency(load: Load, parked: u64) {
    let (stack, traffic) = (baton_bench::stack().start().await, TRAFFIC);
    let bot = CountingBot::start(traffic, Duration::ZERO);
    traffic.install(&stack, &bot.url()).await;
    let measure = async |load: Load, well_accounts| {
        let sent = load.run(stack.gateway.address(), traffic).await.accepted;
        bot.take_tally((sent / traffic.accounts) * well_accounts).await
    };
    let print = |case: &str, Tally { latencies, events, .. }: Tally| {
        let [p50, p99] = [50.0, 99.0].map(|percent| latencies.percentile_ms(percent));
        println!(
            "{case:10} {events} events, p50 {p50:.2} ms, p99 {p99:.2} ms, worker's peak {:.0} MB",
            peak_memory_mb(stack.worker.pid())
        );
    };
    measure(Load { seconds: 2, ..load }, 20).await;
    print("well", measure(load, 20).await);

    // It accepts connections and never answers. Once it is dropped, it refuses them.
    let port = Port::reserve();
    let stalled = tokio::net::TcpListener::bind(port.address()).await.unwrap();
    let key = stack.redis_key(&format!("webhook_config:{}", baton_bench::webhook_id(0)));
    stack
        .redis_client()
        .await
        .hset::<(), _, _>(key, ("botWebhookUrl", format!("http://{}", port.address())))
        .await
        .unwrap();
    tokio::time::sleep(Duration::from_secs(1)).await;
    let flood = Load { connections: 16, seconds: 600, rate: None, requests: Some(parked.div_ceil(10) + 300) };
    let started = flood.run(stack.gateway.address(), Traffic { accounts: 1, events: 10, ..traffic }).await.started;
    eventually_within(PATIENCE, "all is parked", async || {
        count(&stack, "SELECT count(*) FROM deliveries").await >= parked as i64
    })
    .await;
    println!("{parked} events parked in {:.1} s", started.elapsed().as_secs_f64());
    print("stalled", measure(load, 19).await);
    drop(stalled);
    print("dead", measure(load, 19).await);
}

async fn compare_rates(load: Load, traffic: Traffic, bot_delay: Duration, runs: u8, peer: &[PeerCommand]) {
    let mut rates = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        rates[0].push(rate(load, traffic, bot_delay, &[]).await);
        if !peer.is_empty() {
            rates[1].push(rate(load, traffic, bot_delay, peer).await);
        }
    }
    let own = median(rates[0].clone());
    println!("\nMedian: {own:.0} events/s");
    if let Some(PeerCommand { name, .. }) = peer.first() {
        println!("Against {name}: {:.2}x", own / median(rates[1].clone()));
    }
}

/// From the first request to the last event's arrival.
async fn rate(load: Load, traffic: Traffic, bot_delay: Duration, peer: &[PeerCommand]) -> f64 {
    let stack = if peer.is_empty() { baton_bench::stack() } else { baton_bench::stack().only([]) }.start().await;
    let bot = CountingBot::start(traffic, bot_delay);
    traffic.install(&stack, &bot.url()).await;
    let mut processes: Vec<_> = peer.iter().skip(1).map(|command| command.spawn(&stack)).collect();
    let (name, address, pids) = match peer.first() {
        None => ("baton", stack.gateway.address(), vec![stack.gateway.pid(), stack.worker.pid()]),
        Some(command) => {
            processes.insert(0, command.start(&stack).await);
            (&*command.name, processes[0].port.address(), processes.iter().map(|process| process.pid()).collect())
        }
    };
    let warm_up = Load { requests: Some(2000), ..load }.run(address, traffic).await;
    bot.take_tally(warm_up.accepted * traffic.events).await;

    let outcome = load.run(address, traffic).await;
    let Tally { events, repeats, out_of_order, last_arrival, .. } =
        bot.take_tally(outcome.accepted * traffic.events).await;
    assert_eq!(events, outcome.accepted * traffic.events, "events were lost");
    let rate = events as f64 / (last_arrival.unwrap() - outcome.started).as_secs_f64();
    let memory: f64 = pids.into_iter().map(peak_memory_mb).sum();
    println!("{name:8} {rate:.0} events/s, {memory:.0} MB, {repeats} repeats, {out_of_order} out of order");
    rate
}

async fn backlog(events: u64) {
    let stack = baton_bench::stack().only([Binary::Gateway, Binary::Scheduler]).start().await;
    let bot = CountingBot::start(TRAFFIC, Duration::ZERO);
    TRAFFIC.install(&stack, &bot.url()).await;
    let load = Load { connections: 64, seconds: 600, rate: None, requests: Some(events) };
    let mut left = load.run(stack.gateway.address(), TRAFFIC).await.accepted;
    let (queued, started) = (left, Instant::now());
    stack.worker.start().await;
    while left > 0 {
        let Tally { events, repeats, out_of_order, .. } = bot.take_tally(left.min(queued / 5)).await;
        assert!(events > 0, "events were lost");
        left -= events;
        let (rate, memory) =
            ((queued - left) as f64 / started.elapsed().as_secs_f64(), peak_memory_mb(stack.worker.pid()));
        println!(
            "{left:8} left: {rate:.0} events/s so far, worker's peak {memory:.0} MB, {repeats} repeats, {out_of_order} out of order"
        );
    }
}

async fn timeouts(sessions: i64, spread: u32) {
    let stack = baton_bench::stack().start().await;
    let account = stack.hash_account(json!({"mboxTimeoutMinutes": 1})).await;
    stack.worker.stop().await;
    let (due, due_at) = (Instant::now() + Duration::from_secs(6), chrono::Utc::now().timestamp_millis() + 6000);
    sqlx::query(
        "INSERT INTO handoffs (id, webhook_id, partition, line_oa_id, user_id, origin, conversation_id, started_at, last_activity, answered, warned, last_reply_id)
         SELECT gen_random_uuid(), $1, $2, $3, 'U' || md5(n::text), 'keyword', n, $4, $4 + $6 * n / $5, true, false, 0 FROM generate_series(1, $5) n",
    )
    .bind(&account.webhook_id)
    .bind(i16::from(baton_queue::partition_of(&account.webhook_id)))
    .bind(account.line_oa_id)
    .bind(due_at - 60_000)
    .bind(sessions)
    .bind(i64::from(spread) * 1000)
    .execute(&stack.db)
    .await
    .unwrap();
    stack.worker.start().await;
    let redis = stack.redis_client().await;
    eventually_within(PATIENCE, "the keys are written", async || redis.dbsize::<i64>().await.unwrap() > sessions).await;
    assert!(Instant::now() < due, "the set-up ran past the deadline");

    // The few keys that stay are the hash, the markers and the rate limiter's.
    while redis.dbsize::<i64>().await.unwrap() > 12
        || count(&stack, "SELECT count(end_reason) FROM handoffs").await < sessions
    {
        assert!(due.elapsed() < PATIENCE, "some sessions never ended");
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
    let (seconds, memory) = (due.elapsed().as_secs_f64() - f64::from(spread), peak_memory_mb(stack.worker.pid()));
    println!("{sessions} sessions ended {seconds:.1} s after the last deadline, worker's peak {memory:.0} MB");
    println!(
        "By then {} calls to LINE, and {} to Chatwoot",
        stack.line.calls("").len(),
        stack.chatwoot.calls("").len()
    );
}

async fn count(stack: &Stack, query: &'static str) -> i64 {
    sqlx::query_scalar(query).fetch_one(&stack.db).await.unwrap()
}
