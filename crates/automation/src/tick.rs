//! The tick: on each boundary of PostgreSQL's clock, one replica fires everything that is due.
//!
//! The lease is the right to one boundary, so it needs no renewal and a dead holder's share passes at the next. It only
//! saves effort. A batch locks its rows, moves their `next_run_at` and records the runs and their jobs in one
//! transaction, so any number of ticks can overlap or die and each occurrence still gives one run.

use std::time::Duration;

use anyhow::Result;
use baton_backend::Backend;
use baton_job::Transaction;
use baton_service::{promptly, within};
use chrono::{DateTime, Utc};
use futures::future::try_join_all;
use sqlx::postgres::PgBindIterExt;
use sqlx::types::Json;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until};
use uuid::Uuid;

use crate::automation::zone;
use crate::run::{self, NewRun};
use crate::{Overlap, Schedule, Trigger};

const BATCH: i64 = 1000;
const CONNECTIONS: usize = 4;
/// A link that died in silence must not stop the clock. What is cut short goes on at the next try.
const BATCH_LIMIT: Duration = Duration::from_secs(15);
const SWEEP_LIMIT: Duration = Duration::from_secs(60);
const RETRY_DELAY: Duration = Duration::from_millis(500);

/// Ticks until it is dropped. The sweep goes alongside, so that a long one delays no occurrence.
pub async fn keep_time(backend: &Backend) {
    let ticked = Notify::new();
    let ticks = async {
        // A replica that has just started may be the one that died in the middle of this boundary's tick.
        let mut is_owed = true;
        loop {
            match tick(backend, is_owed, &ticked).await {
                Ok(next_boundary) => {
                    is_owed = false;
                    sleep_until(next_boundary).await;
                }
                Err(error) => {
                    tracing::warn!("the tick failed, and is tried again: {error:#}");
                    is_owed = true;
                    sleep(RETRY_DELAY).await;
                }
            }
        }
    };
    let sweeps = async {
        loop {
            ticked.notified().await;
            if let Err(error) = within(SWEEP_LIMIT, run::sweep(backend)).await {
                tracing::warn!("cannot sweep the runs: {error:#}");
            }
        }
    };
    tokio::join!(ticks, sweeps);
}

/// Returns when the next boundary comes.
async fn tick(backend: &Backend, is_owed: bool, ticked: &Notify) -> Result<Instant> {
    let started = Instant::now();
    let lease = sqlx::query_as(
        "WITH boundary AS (SELECT date_bin(make_interval(secs => $1), now(), 'epoch') AS at),
              lease AS (UPDATE automation_clock SET tick = at FROM boundary WHERE tick <> at RETURNING tick)
         SELECT EXISTS (SELECT FROM lease), $1 - extract(epoch FROM now() - at)::float8 FROM boundary",
    );
    let lease = lease.bind(backend.settings.schedule.tick_interval.as_secs_f64());
    let (has_lease, seconds_left): (bool, f64) = promptly(lease.fetch_one(&backend.db)).await?;
    let next_boundary = Instant::now() + Duration::from_secs_f64(seconds_left.max(0.0));
    if has_lease || is_owed {
        while Instant::now() < next_boundary && is_anything_due(backend).await? {
            let fired = try_join_all((0..CONNECTIONS).map(|_| drain(backend))).await?;
            if !fired.contains(&true) {
                // An edit holds what is left.
                sleep(RETRY_DELAY / 10).await;
            }
        }
        metrics::histogram!("baton_tick_seconds").record(started.elapsed());
        ticked.notify_one();
    }
    Ok(next_boundary)
}

async fn is_anything_due(backend: &Backend) -> Result<bool> {
    let is_due = sqlx::query_scalar("SELECT coalesce(min(next_run_at) <= now(), false) FROM automations");
    promptly(is_due.fetch_one(&backend.db)).await
}

/// Fires batches until none is left to lock, and says whether there was any.
async fn drain(backend: &Backend) -> Result<bool> {
    let mut has_fired = false;
    while within(BATCH_LIMIT, fire_batch(backend)).await? {
        has_fired = true;
    }
    Ok(has_fired)
}

async fn fire_batch(backend: &Backend) -> Result<bool> {
    let mut tx = Transaction::begin(backend).await?;
    let due = sqlx::query_as(
        "SELECT id, user_id, triggers, timezone, overlap, next_run_at, now() FROM automations
         WHERE next_run_at <= now() ORDER BY next_run_at LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED",
    );
    let due: Vec<Due> = due.bind(BATCH).fetch_all(&mut *tx).await?;
    if !due.is_empty() {
        fire(&mut tx, &due).await?;
        tx.commit().await?;
    }
    Ok(!due.is_empty())
}

/// Fires an automation that is due by `now`, and whose row the transaction has locked.
pub(crate) async fn fire_one(tx: &mut Transaction, id: Uuid, now: DateTime<Utc>) -> sqlx::Result<()> {
    let due = sqlx::query_as(
        "SELECT id, user_id, triggers, timezone, overlap, next_run_at, $2 AS now FROM automations WHERE id = $1",
    );
    let due = due.bind(id).bind(now).fetch_one(&mut **tx).await?;
    fire(tx, &[due]).await
}

#[derive(sqlx::FromRow)]
struct Due {
    id: Uuid,
    user_id: Uuid,
    triggers: Json<Vec<Trigger>>,
    timezone: Option<String>,
    overlap: Overlap,
    next_run_at: DateTime<Utc>,
    now: DateTime<Utc>,
}

async fn fire(tx: &mut Transaction, batch: &[Due]) -> sqlx::Result<()> {
    let wary: Vec<_> = batch.iter().filter(|due| due.overlap == Overlap::Skip).map(|due| due.id).collect();
    let busy = run::busy_automations(tx, &wary).await?;
    let (mut runs, mut next_runs) = (Vec::new(), Vec::new());
    for due in batch {
        let schedule = Schedule::new(&due.triggers, zone(tx.backend(), due.timezone.as_deref()));
        let (slot, next) = schedule.catch_up(due.next_run_at, due.now);
        next_runs.push(next);
        if !busy.contains(&due.id) {
            runs.push(NewRun::scheduled(due.user_id, due.id, slot));
        }
    }
    // With `=`, the planner may read all that is due through its index, for every batch.
    let advance = sqlx::query(
        "UPDATE automations SET next_run_at = next, last_run_at = coalesce(fired_at, last_run_at)
         FROM unnest($1, $2, $3, $4) AS moves (id, due, next, fired_at)
         WHERE automations.id = moves.id AND next_run_at IS NOT DISTINCT FROM due",
    )
    .bind(batch.iter().map(|due| due.id).bind_iter())
    .bind(batch.iter().map(|due| due.next_run_at).bind_iter())
    .bind(next_runs)
    .bind(batch.iter().map(|due| (!busy.contains(&due.id)).then_some(due.now)).bind_iter());
    advance.execute(&mut **tx).await?;
    metrics::counter!("baton_occurrences_skipped_total").increment(busy.len() as u64);
    run::record(tx, runs).await
}
