//! Ending a run. Its first outcome is final.
//!
//! Locks are taken in one order everywhere: the job, the owner, the automation, the run, the day's counts, its delivery.

use anyhow::Result;
use baton_backend::Backend;
use baton_error::Error;
use baton_inbox::Notice;
use baton_job::{Failure, Outcome, Transaction};
use futures::{StreamExt, TryStreamExt};
use uuid::Uuid;

use super::delivery::{self, Recipient};
use super::{Run, RunStatus, detail_place, history};
use crate::Notify;
use crate::automation::name_place;

const SWEEP_BATCH: i64 = 200;
const SWEEP_CONNECTIONS: usize = 3;

/// Where a run's answer arrives, in the transaction that ends its last job.
pub(crate) async fn conclude(tx: &mut Transaction, run_id: Uuid, outcome: Outcome<'_>) -> Result<()> {
    let failure = match outcome {
        Ok(answer) => match Recipient::of(tx, run_id).await? {
            Some(recipient) => return recipient.post(tx, run_id, answer.unwrap_or_default()).await,
            None => None,
        },
        Err(failure) => Some(explain(tx, run_id, failure).await?),
    };
    settle(tx, run_id, failure.as_ref()).await.map(drop)
}

/// A run that had started a Work task fails with one of the `work-*` codes.
async fn explain(tx: &mut Transaction, run_id: Uuid, failure: &Failure) -> Result<Failure> {
    let task = sqlx::query_scalar("SELECT work_task_id FROM automation_runs WHERE id = $1").bind(run_id);
    match task.fetch_optional(&mut **tx).await?.flatten() {
        Some(task_id) => Ok(baton_work::automated::explain(tx, task_id, failure).await?),
        None => Ok(failure.clone()),
    }
}

/// Fails the run as `cancelled`, and stops what it had started.
pub async fn cancel(backend: &Backend, user_id: Uuid, run_id: Uuid) -> baton_error::Result<Run> {
    loop {
        let run = sqlx::query_as(
            "SELECT finished_at IS NOT NULL, job_id FROM automation_runs WHERE id = $1 AND user_id = $2",
        );
        let run = run.bind(run_id).bind(user_id).fetch_optional(&backend.db).await?;
        let (has_ended, job_id) = run.ok_or(Error::NotFound("Run"))?;
        if has_ended {
            return Err(Error::Conflict("The run has already ended".into()));
        }
        if abort(backend, run_id, job_id, &Failure::cancelled()).await? {
            return history::get(backend, user_id, run_id).await;
        }
    }
}

pub(super) async fn fail_overdue(backend: &Backend) -> Result<()> {
    loop {
        let overdue = sqlx::query_as::<_, (Uuid, RunStatus, Option<Uuid>)>(
            "SELECT id, status, job_id FROM automation_runs WHERE deadline <= now() ORDER BY deadline LIMIT $1",
        );
        let overdue = overdue.bind(SWEEP_BATCH).fetch_all(&backend.db).await?;
        if overdue.is_empty() {
            return Ok(());
        }
        let aborts = futures::stream::iter(overdue).map(|(run_id, status, job_id)| async move {
            let failure = if status == RunStatus::Queued { stalled() } else { timed_out() };
            abort(backend, run_id, job_id, &failure).await.map(drop)
        });
        aborts.buffer_unordered(SWEEP_CONNECTIONS).try_collect::<()>().await?;
    }
}

pub(super) fn stalled() -> Failure {
    Failure::permanent("stalled", "It did not start in time. Check that a worker is running and has room for it")
}

fn timed_out() -> Failure {
    Failure::permanent("timed-out", "It was stopped because it ran for longer than RUN_TIMEOUT allows")
}

/// Fails a run that was seen waiting for `job_id`. Does nothing, and returns false, if it has moved on since.
async fn abort(backend: &Backend, run_id: Uuid, job_id: Option<Uuid>, failure: &Failure) -> Result<bool> {
    let mut tx = Transaction::begin(backend).await?;
    if let Some(job_id) = job_id {
        tx.cancel(job_id).await?;
    }
    let is_as_seen = settle(&mut tx, run_id, Some(failure)).await?.is_some_and(|run| run.job_id == job_id);
    if is_as_seen {
        delivery::withdraw(&mut tx, &[run_id]).await?;
        tx.commit().await?;
    }
    Ok(is_as_seen)
}

#[derive(sqlx::FromRow)]
pub(super) struct Settled {
    automation_id: Uuid,
    user_id: Uuid,
    job_id: Option<Uuid>,
    notify: Notify,
    is_about_line_user: bool,
}

/// Nothing if the run had ended, or is gone.
pub(super) async fn settle(tx: &mut Transaction, run_id: Uuid, failure: Option<&Failure>) -> Result<Option<Settled>> {
    let settle = sqlx::query_as(
        "WITH owner AS (
             SELECT FROM users WHERE id = (SELECT user_id FROM automation_runs WHERE id = $1) FOR KEY SHARE
         ), automation AS (
             SELECT notify FROM automations
             WHERE id = (SELECT automation_id FROM automation_runs WHERE id = $1) AND EXISTS (SELECT FROM owner)
             FOR KEY SHARE
         ), run AS (
             SELECT automation_id, day FROM automation_runs
             WHERE id = $1 AND finished_at IS NULL AND EXISTS (SELECT FROM automation) FOR NO KEY UPDATE
         ), counted AS (
             INSERT INTO automation_days AS days (automation_id, day, succeeded, failed, unseen)
             SELECT automation_id, day, ($3 IS NULL)::int, ($3 IS NOT NULL)::int, 1 FROM run
             ON CONFLICT (automation_id, day) DO UPDATE SET unseen = days.unseen + 1,
                 succeeded = days.succeeded + excluded.succeeded, failed = days.failed + excluded.failed
             RETURNING succeeded + failed AS ended
         )
         UPDATE automation_runs SET status = $2, error = $3, error_detail = $4, finished_at = now(), ordinal = ended,
             deadline = NULL, recipient = NULL, delivering = false
         FROM counted, automation WHERE id = $1
         RETURNING automation_id, user_id, job_id, notify, line_user_id IS NOT NULL AS is_about_line_user",
    )
    .bind(run_id)
    .bind(if failure.is_some() { RunStatus::Failed } else { RunStatus::Succeeded })
    .bind(failure.map(|failure| &failure.code))
    .bind(failure.map(|failure| tx.backend().vault.seal(&detail_place(run_id), &failure.detail)));
    let Some(run): Option<Settled> = settle.fetch_optional(&mut **tx).await? else { return Ok(None) };

    // Whoever cancels a run needs no telling.
    if let Some(failure) = failure.filter(|failure| run.notify == Notify::App && !failure.is_cancelled()) {
        run.tell_owner(tx, run_id, failure).await?;
    }
    let status = if failure.is_some() { "failed" } else { "succeeded" };
    tx.after_commit(async move {
        tracing::info!(target: "baton_trail", %run_id, status, "a run ended");
        metrics::counter!("baton_runs_ended_total", "status" => status).increment(1);
    });
    Ok(Some(run))
}

impl Settled {
    async fn tell_owner(&self, tx: &mut Transaction, run_id: Uuid, failure: &Failure) -> sqlx::Result<()> {
        let vault = tx.backend().vault.clone();
        let name = sqlx::query_scalar("SELECT name FROM automation_texts WHERE id = $1").bind(self.automation_id);
        let name: Vec<u8> = name.fetch_one(&mut **tx).await?;
        // A name that does not open must not keep the run from failing.
        let name = vault.open_text(&name_place(self.automation_id), &name);
        // A provider's complaint can quote the prompt, and erasing a LINE user does not reach the inbox.
        let cause = if self.is_about_line_user { "The run has the cause" } else { &failure.detail };
        let notice = Notice {
            kind: "automation-failed",
            title: &name.map_or("An automation failed".into(), |name| format!("Automation failed: {name}")),
            body: Some(&format!("{}: {cause}", failure.code)),
            href: Some("/automations"),
            dedup_key: &format!("automation-run-failed:{run_id}"),
        };
        baton_inbox::notify(tx, &vault, self.user_id, notice).await.map(drop)
    }
}
