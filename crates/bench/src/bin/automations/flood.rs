//! Many automations due on one minute: until their jobs are in JetStream, and then until they have succeeded.

use std::time::{Duration, Instant};

use baton_bench::{PeerCommand, cpu_time, median};
use baton_config::EncryptionSettings;
use baton_kit::{Binary, ENCRYPTION_KEY, Stack, sleep_ms};
use baton_vault::{Place, Vault};
use chrono::{DurationRound, TimeDelta, Utc};
use serde_json::Value;
use uuid::Uuid;

use crate::{Options, report, report_memory, settle_tables};

const PATIENCE: Duration = Duration::from_secs(900);
const PER_USER: u32 = 50;
const INSTRUCTIONS: &str = "Write the morning briefing for the shop's staff: yesterday's sales, today's bookings, \
    stock that is running low, and one tip. Keep it under 150 words, and end with the weather.";

pub async fn compare(options: &Options) {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..options.runs {
        ours.push(measure(options).await);
        if let Some(peer) = &options.peer {
            theirs.push(measure_peer(peer, options.due).await);
        }
    }
    if let Some(peer) = &options.peer {
        report(&format!("Against {}, by the medians", peer.name), median(theirs) / median(ours), "x");
    }
}

/// Returns the seconds until all are queued.
async fn measure(&Options { due, total, finish, .. }: &Options) -> f64 {
    let stack = baton_bench::stack().only([]).env("TICK_INTERVAL", "500ms").start().await;
    assert!(stack.run(Binary::Scheduler, &["migrate"], &[]).await.success);
    seed(&stack, due, total).await;

    // A scheduler ticks as it starts, so the figure has its start-up in it, and no wait for a boundary.
    let started = Instant::now();
    stack.scheduler.spawn();
    wait_for_announcements(&stack, due as usize).await;
    let queued = started.elapsed().as_secs_f64();
    assert_eq!(count(&stack, "SELECT count(*) FROM automation_runs").await, due);
    report(&format!("{due} of {total} recorded and in JetStream"), queued, "s");
    report("An idle tick, on average", idle_tick_ms(&stack).await, "ms");
    report_memory(&stack);
    drain(&stack, finish.unwrap_or(due).min(due)).await;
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

/// Daily automations, with the due ones spread evenly over the users and the table. The rest are hours away.
async fn seed(stack: &Stack, due: u32, total: u32) {
    let vault = Vault::new(&EncryptionSettings { encryption_key: ENCRYPTION_KEY.parse().unwrap() });
    let minute = Utc::now().duration_trunc(TimeDelta::minutes(1)).unwrap();
    let users = Vec::from_iter((0..total.div_ceil(PER_USER)).map(|_| Uuid::new_v4()));
    let insert = sqlx::query("INSERT INTO users (id, username, is_admin) SELECT id, id, false FROM unnest($1) AS id");
    insert.bind(&users).execute(&stack.db).await.unwrap();

    for numbers in Vec::from_iter(0..total).chunks(10_000) {
        let rows = numbers.iter().map(|&number| {
            let id = Uuid::new_v4();
            let is_due = u64::from(number) * u64::from(due) % u64::from(total) < u64::from(due);
            let next = minute + TimeDelta::minutes(if is_due { 0 } else { fastrand::i64(120..1380) });
            let name = vault.seal(&Place::new("automations.name", id), format!("Briefing {number}"));
            let instructions = vault.seal(&Place::new("automations.instructions", id), INSTRUCTIONS);
            (id, users[(number / PER_USER) as usize], name, instructions, next)
        });
        let (ids, users, names, instructions, nexts): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = rows.collect();
        let insert = sqlx::query(
            "INSERT INTO automations (id, user_id, name, instructions, next_run_at, target, notify, overlap, triggers)
             SELECT *, 'chat', 'app', 'allow', jsonb_build_array(jsonb_build_object(
                 'kind', 'daily', 'hour', extract(hour FROM next), 'minute', extract(minute FROM next)))
             FROM unnest($1, $2, $3, $4, $5) AS seeds (id, user_id, name, instructions, next)",
        );
        insert.bind(ids).bind(users).bind(names).bind(instructions).bind(nexts).execute(&stack.db).await.unwrap();
    }
    settle_tables(stack, "VACUUM ANALYZE").await;
}

/// Reads the stream, and counts the job ids in its messages.
async fn wait_for_announcements(stack: &Stack, jobs: usize) {
    let (started, stream) = (Instant::now(), stack.jetstream().await.get_stream_no_info("jobs").await.unwrap());
    let (mut announced, mut sequence) = (0, 1);
    while announced < jobs {
        assert!(started.elapsed() < PATIENCE && stack.scheduler.is_running(), "only {announced} jobs were announced");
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
