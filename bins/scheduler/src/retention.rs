//! Removes the rows that have outlived their retention.
//!
//! Each feature has the statement for its own table. It deletes at most `$2` rows that are older than the interval `$1`,
//! finds them by an index and passes over locked ones, so any number of schedulers can sweep at once.

use std::time::Duration;

use baton_backend::Backend;
use baton_config::{Retention, RetentionSettings};
use baton_service::within;
use sqlx::PgPool;
use tokio::time::{Instant, sleep};

const BATCH: u32 = 200;
const BATCH_LIMIT: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Sweeps until it is dropped.
pub async fn keep(backend: &Backend, settings: &RetentionSettings) {
    let sweeps = [
        ("chats", baton_chat::retention::SESSIONS, settings.chat_retention),
        ("dead letters", baton_delivery::retention::DEAD_LETTERS, settings.dead_letter_retention),
        ("handoffs", baton_handoff::retention::ENDED, settings.handoff_retention),
        ("known chats", baton_responder::retention::CHATS, settings.known_chat_retention),
        ("counts of events", baton_responder::retention::EVENT_COUNTS, Retention::For(DAY * 31)),
        ("counts of AI replies", baton_responder::retention::REPLY_COUNTS, Retention::For(DAY)),
    ];
    loop {
        for (what, statement, retention) in sweeps {
            let Retention::For(age) = retention else { continue };
            match sweep(&backend.db, statement, age).await {
                Ok(0) => {}
                Ok(rows) => tracing::info!(target: "baton_retention", rows, "removed old {what}"),
                Err(error) => tracing::warn!("cannot remove old {what}: {error:#}"),
            }
        }
        sleep(backend.settings.schedule.tick_interval).await;
    }
}

/// Rests for as long as each batch took, so that a backlog of years takes half a connection.
async fn sweep(db: &PgPool, statement: &'static str, age: Duration) -> anyhow::Result<u64> {
    let (age, mut total) = (Duration::from_secs(age.as_secs()), 0);
    loop {
        let started = Instant::now();
        // A plan that was made for any age and any limit may scan the table.
        let batch = sqlx::query(statement).persistent(false).bind(age).bind(i64::from(BATCH));
        let rows = within(BATCH_LIMIT, batch.execute(db)).await?.rows_affected();
        total += rows;
        if rows < BATCH.into() {
            return Ok(total);
        }
        sleep(started.elapsed()).await;
    }
}
