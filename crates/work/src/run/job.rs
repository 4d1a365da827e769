//! A run's job, and what is written as it goes on and as it ends.

use std::time::Duration;

use baton_error::Result;
use baton_job::{Job, Lane, Transaction};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Outcome, Status, events, place};
use crate::task;
use crate::transcript::{self, Role, Step};

#[derive(Serialize, Deserialize)]
pub(crate) struct RunJob {
    pub run_id: Uuid,
    pub task_id: Uuid,
    pub user_id: Uuid,
}

impl Job for RunJob {
    const KIND: &'static str = "work.run.v1";

    fn key(&self) -> String {
        self.run_id.to_string()
    }

    fn owner(&self) -> Uuid {
        self.user_id
    }

    fn lane(&self) -> Lane {
        Lane::Long
    }

    /// The run's own budget bounds it, and ends it more kindly.
    fn time_limit(&self) -> Duration {
        Duration::MAX
    }
}

pub(crate) async fn cancel_active(tx: &mut Transaction, task: &task::Stored) -> Result<()> {
    let Some(run_id) = task.active_run else { return Ok(()) };
    let job = RunJob { run_id, task_id: task.id, user_id: task.user_id };
    tx.cancel(job.id()).await?;
    let outcome = Outcome { exit_state: Some("cancelled".into()), ..Outcome::default() };
    finish(tx, &job, Status::Cancelled, outcome).await.map(drop)
}

/// Ends a run, and closes its transcript with the summary or the error. False if it had ended already.
pub(crate) async fn finish(tx: &mut Transaction, job: &RunJob, status: Status, outcome: Outcome) -> Result<bool> {
    if !hold(tx, job).await? {
        return Ok(false);
    }
    let summary = outcome.summary.iter().filter(|summary| !summary.is_empty());
    let summary = summary.map(|summary| Step::said(Role::Assistant, summary));
    let closing: Vec<_> = summary.chain(outcome.error.iter().map(Step::error)).collect();
    record(tx, job, &closing).await?;

    let outcome = tx.backend().vault.seal_json(&place(job.run_id), &outcome);
    let finish = sqlx::query("UPDATE work_runs SET status = $2, outcome = $3, finished_at = now() WHERE id = $1");
    finish.bind(job.run_id).bind(status).bind(outcome).execute(&mut **tx).await?;
    tx.after_commit(async move { metrics::counter!("baton_work_runs_total", "status" => status.name()).increment(1) });
    Ok(true)
}

/// Keeps a run from ending elsewhere until the transaction does. False if it has ended, or its task is gone.
pub(crate) async fn hold(tx: &mut Transaction, job: &RunJob) -> Result<bool> {
    task::hold(tx, job.task_id).await?;
    let active = sqlx::query("SELECT FROM work_runs WHERE id = $1 AND finished_at IS NULL").bind(job.run_id);
    Ok(active.fetch_optional(&mut **tx).await?.is_some())
}

/// Adds steps to the transcript and wakes the run's followers. Returns the first step's index.
pub(crate) async fn record(tx: &mut Transaction, job: &RunJob, steps: &[Step]) -> Result<i32> {
    let backend = tx.backend().clone();
    let subject = events::subject(job.run_id);
    let index = transcript::append(tx, &backend.vault, job.task_id, job.run_id, steps).await?;
    tx.after_commit(async move { drop(backend.nats.client.publish(subject, "".into()).await) });
    Ok(index)
}
