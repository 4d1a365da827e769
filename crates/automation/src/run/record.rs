//! Recording a run and its job. A run's id is derived from what fired it, so firing twice records once.

use std::collections::HashSet;

use baton_backend::Backend;
use baton_config::ScheduleSettings;
use baton_error::Result;
use baton_job::Transaction;
use chrono::{DateTime, Utc};
use sha2::{Digest, Sha256};
use sqlx::postgres::PgBindIterExt;
use uuid::Uuid;

use super::Source;
use super::start::StartRun;
use crate::Payload;
use crate::automation::NOT_FOUND;
use crate::event::Event;

const KEY_LIMIT: usize = 255;

/// A reason to run now, outside the schedule.
pub struct Request<'a> {
    pub source: Source,
    /// Requests with one source and key give one run, for as long as that run is in the history.
    pub key: Option<&'a str>,
    pub payload: Option<Payload>,
}

/// Returns the run's id. It fires whether or not the automation is paused.
pub async fn fire(backend: &Backend, user_id: Uuid, automation_id: Uuid, request: Request<'_>) -> Result<Uuid> {
    let Request { source, key, payload } = request;
    let key = baton_text::optional("Idempotency-Key", key, KEY_LIMIT)?;
    let run_id = key.map_or_else(Uuid::new_v4, |key| derive_id(automation_id, source, key));
    let mut tx = Transaction::begin(backend).await?;
    let now = sqlx::query_scalar(
        "SELECT date_trunc('milliseconds', now()) FROM automations WHERE id = $1 AND user_id = $2 FOR KEY SHARE",
    );
    let scheduled_for = now.bind(automation_id).bind(user_id).fetch_optional(&mut *tx).await?.ok_or(NOT_FOUND)?;
    let job = StartRun { run_id, user_id, scheduled_for, payload, event: None };
    record(&mut tx, vec![NewRun { automation_id, source, job }]).await?;
    tx.commit().await?;
    Ok(run_id)
}

pub(crate) struct NewRun {
    automation_id: Uuid,
    source: Source,
    job: StartRun,
}

impl NewRun {
    pub fn scheduled(user_id: Uuid, automation_id: Uuid, slot: DateTime<Utc>) -> Self {
        let run_id = derive_id(automation_id, Source::Schedule, &slot.timestamp_millis().to_string());
        let job = StartRun { run_id, user_id, scheduled_for: slot, payload: None, event: None };
        Self { automation_id, source: Source::Schedule, job }
    }

    pub fn on_event(user_id: Uuid, automation_id: Uuid, now: DateTime<Utc>, event: &Event) -> Self {
        let run_id = derive_id(automation_id, Source::Event, &event.key());
        let job = StartRun { run_id, user_id, scheduled_for: now, payload: None, event: Some(event.clone()) };
        Self { automation_id, source: Source::Event, job }
    }

    pub fn id(&self) -> Uuid {
        self.job.run_id
    }
}

/// The transaction must have locked each run's automation, or a deletion could leave the run behind.
pub(crate) async fn record(tx: &mut Transaction, mut runs: Vec<NewRun>) -> sqlx::Result<()> {
    let ScheduleSettings { tz, run_stall_after, .. } = tx.backend().settings.schedule;
    let insert = sqlx::query_scalar(
        "INSERT INTO automation_runs (deadline, id, automation_id, user_id, source, scheduled_for, day, line_oa_id, line_user_id)
         SELECT now() + make_interval(secs => $1), * FROM unnest($2, $3, $4, $5, $6, $7, $8, $9)
         ON CONFLICT (id) DO NOTHING RETURNING id",
    )
    .bind(run_stall_after.as_secs_f64())
    .bind(runs.iter().map(NewRun::id).bind_iter())
    .bind(runs.iter().map(|run| run.automation_id).bind_iter())
    .bind(runs.iter().map(|run| run.job.user_id).bind_iter())
    .bind(runs.iter().map(|run| run.source).bind_iter())
    .bind(runs.iter().map(|run| run.job.scheduled_for).bind_iter())
    .bind(runs.iter().map(|run| run.job.scheduled_for.with_timezone(&tz).date_naive()).bind_iter())
    .bind(runs.iter().map(|run| run.job.event.as_ref().map(|event| event.line_oa_id)).bind_iter())
    .bind(runs.iter().map(|run| run.job.event.as_ref().map(|event| event.user_id.as_str())).bind_iter());
    let new: HashSet<Uuid> = insert.fetch_all(&mut **tx).await?.into_iter().collect();
    runs.retain(|run| new.contains(&run.id()));
    for run in &runs {
        let (run_id, automation_id, source) = (run.id(), run.automation_id, run.source.name());
        tracing::info!(target: "baton_trail", %run_id, %automation_id, source, "recording a run");
        metrics::counter!("baton_runs_recorded_total", "source" => source).increment(1);
    }
    tx.enqueue_all(&Vec::from_iter(runs.into_iter().map(|run| run.job))).await
}

/// Those of the automations that have a run which has not ended.
pub(crate) async fn busy_automations(tx: &mut Transaction, ids: &[Uuid]) -> sqlx::Result<HashSet<Uuid>> {
    let busy = sqlx::query_scalar(
        "SELECT id FROM unnest($1) AS wary (id), LATERAL (
             SELECT FROM automation_runs WHERE automation_id = wary.id AND status IN ('queued', 'running') LIMIT 1
         ) AS unfinished",
    );
    Ok(busy.bind(ids).fetch_all(&mut **tx).await?.into_iter().collect())
}

/// It has the form of a version 4 UUID, which is what clients are promised.
fn derive_id(automation_id: Uuid, source: Source, key: &str) -> Uuid {
    let digest = Sha256::digest(format!("{automation_id}/{}/{key}", source.name()));
    uuid::Builder::from_random_bytes(std::array::from_fn(|index| digest[index])).into_uuid()
}
