//! Gauges of the whole installation. They are read when Prometheus asks, so they cost nothing in between, and they
//! stay true while every worker is down.

use std::time::SystemTime;

use anyhow::Result;
use baton_backend::Backend;
use baton_delivery::letters;
use metrics::gauge;

/// The alert on dead letters has this number too.
const MOST_DELIVERIES: i64 = 100_000;

pub async fn take(backend: Backend) -> Result<()> {
    let (queue, database) = tokio::join!(queue(&backend), database(&backend));
    queue.and(database)
}

async fn queue(backend: &Backend) -> Result<()> {
    let stream = backend.nats.event_stream().await?;
    let (state, config) = (&stream.cached_info().state, &stream.cached_info().config);
    let oldest = (state.messages > 0).then(|| SystemTime::from(state.first_timestamp));
    gauge!("baton_queue_oldest_seconds").set(oldest.and_then(|oldest| oldest.elapsed().ok()).unwrap_or_default());
    gauge!("baton_queue_bytes").set(state.bytes as f64);
    gauge!("baton_queue_max_bytes").set(config.max_bytes as f64);
    Ok(())
}

async fn database(backend: &Backend) -> Result<()> {
    let (parked, dead) = letters::count(backend, None, MOST_DELIVERIES).await?;
    gauge!("baton_deliveries_parked").set(parked.get() as f64);
    gauge!("baton_deliveries_dead").set(dead.get() as f64);
    let gauges = sqlx::query_as::<_, (String, f64)>(
        "WITH failing AS (
             SELECT min(parked_at) AS since FROM deliveries WHERE dead_at IS NULL AND last_error IS NOT NULL
         ), lanes AS (
             SELECT (SELECT min(due_at) FROM jobs WHERE lane = each AND finished_at IS NULL) AS due_at
             FROM unnest(enum_range(NULL::job_lane)) AS each
         )
         SELECT name, greatest(value, 0)::float8 FROM failing, LATERAL (VALUES
             ('baton_deliveries_failing_seconds', extract(epoch FROM now() - since)),
             ('baton_partitions_unowned', (SELECT count(*) FROM partition_leases WHERE held_until <= now())),
             ('baton_handoffs_live', (SELECT count(*) FROM handoffs WHERE ended_at IS NULL)),
             ('baton_account_faults', (SELECT count(*) FROM line_faults)),
             ('baton_tick_lag_seconds', (SELECT extract(epoch FROM now() - min(next_run_at)) FROM automations)),
             ('baton_job_lag_seconds', (SELECT extract(epoch FROM now() - min(due_at)) FROM lanes)),
             ('baton_runs_unfinished', (SELECT count(*) FROM automation_runs WHERE deadline IS NOT NULL))
         ) AS gauges (name, value)",
    );
    for (name, value) in gauges.fetch_all(&backend.db).await? {
        gauge!(name).set(value);
    }
    Ok(())
}
