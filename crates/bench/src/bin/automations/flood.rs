//! Many automations due on one minute: until their jobs are in JetStream, and then until they have succeeded.

use std::time::{Duration, Instant};

use async_nats::jetstream::stream::Stream;
use baton_bench::{PeerCommand, cpu_time, median, seed};
use baton_kit::{Binary, Stack, eventually, sleep_ms};
use serde_json::Value;
use uuid::Uuid;

use crate::{Options, report, report_memory};

const PATIENCE: Duration = Duration::from_secs(900);

pub async fn compare(options: &Options) {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for run in 1..=options.runs {
        let finish = if run == options.runs { options.finish.unwrap_or(options.due).min(options.due) } else { 0 };
        ours.push(measure(options, finish).await);
        if let Some(peer) = &options.peer {
            theirs.push(measure_peer(peer, options.due).await);
        }
    }
    if let Some(peer) = &options.peer {
        report(&format!("Against {}, by the medians", peer.name), median(theirs) / median(ours), "x");
    }
}

/// Returns the seconds until all are queued.
async fn measure(&Options { due, total, .. }: &Options, finish: u32) -> f64 {
    let stack = baton_bench::stack().only([]).env("TICK_INTERVAL", "500ms").start().await;
    assert!(stack.run(Binary::Scheduler, &["migrate"], &[]).await.success);
    seed::automations(&stack, due, total).await;
    seed::settle(&stack).await;

    // A scheduler ticks as it starts, so the figure has its start-up in it, and no wait for a boundary.
    let started = Instant::now();
    stack.scheduler.spawn();
    wait_for_announcements(&stack, due as usize).await;
    let queued = started.elapsed().as_secs_f64();
    assert_eq!(count(&stack, "SELECT count(*) FROM automation_runs").await, due);
    report(&format!("{due} of {total} recorded and in JetStream"), queued, "s");
    report("An idle tick, on average", idle_tick_ms(&stack).await, "ms");
    report_memory(&stack);
    drain(&stack, finish).await;
    queued
}

async fn measure_peer(peer: &PeerCommand, due: u32) -> f64 {
    let stack = baton_bench::stack().only([]).start().await;
    let process = peer.spawn(&stack);
    baton_kit::eventually_within(PATIENCE, "the peer ends", async || !process.is_running()).await;
    let log = process.log();
    let result: Value = serde_json::from_str(log.lines().last().unwrap_or_default()).expect(&log);
    assert_eq!(result["fired"], due, "{} did another job: {result}", peer.name);
    let seconds = result["seconds"].as_f64().unwrap();
    report(&format!("{}: {due} fired", peer.name), seconds, "s");
    seconds
}

/// Reads the stream, and counts the job ids in its messages.
async fn wait_for_announcements(stack: &Stack, jobs: usize) {
    // NATS 2.9 can crash when it is asked for a message of a stream that is being made.
    let (started, jetstream) = (Instant::now(), stack.jetstream().await);
    let has_messages = |stream: &Stream| stream.cached_info().state.messages > 0;
    let stream =
        eventually("a job is announced", async || jetstream.get_stream("jobs").await.ok().filter(has_messages));
    let stream = stream.await;
    let (mut announced, mut sequence) = (0, 1);
    while announced < jobs {
        let is_alive = stack.scheduler.is_running() && stack.nats.is_running();
        assert!(is_alive && started.elapsed() < PATIENCE, "only {announced} jobs were announced");
        if let Ok(message) = stream.get_raw_message(sequence).await {
            announced += serde_json::from_slice::<Vec<Uuid>>(&message.payload).unwrap().len();
            sequence += 1;
        } else {
            sleep_ms(20).await;
        }
    }
}

async fn idle_tick_ms(stack: &Stack) -> f64 {
    let totals = async |wait_ms| {
        sleep_ms(wait_ms).await;
        let metric = async |name| stack.scheduler.metric(name, &[]).await;
        (metric("baton_tick_seconds_sum").await, metric("baton_tick_seconds_count").await)
    };
    let (before, after) = (totals(1250).await, totals(5000).await);
    (after.0 - before.0) / (after.1 - before.1) * 1e3
}

async fn drain(stack: &Stack, runs: u32) {
    if runs == 0 {
        return;
    }
    let started = Instant::now();
    stack.worker.start().await;
    while stack.worker.metric("baton_runs_ended_total", &[]).await < runs.into() {
        assert!(started.elapsed() < PATIENCE, "the runs did not end");
        sleep_ms(100).await;
    }
    let (elapsed, cpu) = (started.elapsed(), cpu_time(stack.worker.pid()));
    assert!(count(stack, "SELECT count(*) FROM automation_runs WHERE status = 'succeeded'").await >= runs);
    report(&format!("{runs} of those through to succeeded"), f64::from(runs) / elapsed.as_secs_f64(), "runs/s");
    report("The worker's CPU time for a run", (cpu / runs).as_secs_f64() * 1e3, "ms");
}

async fn count(stack: &Stack, query: &'static str) -> u32 {
    sqlx::query_scalar::<_, i64>(query).fetch_one(&stack.db).await.unwrap().try_into().unwrap()
}
