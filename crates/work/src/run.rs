//! A task's runs: their history, their events, and how one ends.

use std::time::Duration;

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::{Job, Lane, Transaction};
use baton_text::page_size;
use baton_vault::{Place, Vault};
use chrono::{DateTime, Utc};
use futures::{Stream, StreamExt};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::task::{self, Task};
use crate::transcript::{self, Message, Role, Step};
use crate::{Choice, Member};

/// How soon a follower notices a step whose announcement was lost.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkRun)]
pub struct Run {
    pub id: Uuid,
    pub task_id: Uuid,
    #[serde(flatten)]
    pub model: Choice,
    pub status: Status,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub created_at: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_at: Option<i64>,
    #[serde(skip)]
    first_message: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "work_status", rename_all = "snake_case")]
#[schema(as = WorkRunStatus)]
pub enum Status {
    Queued,
    Running,
    Completed,
    NeedsInput,
    Failed,
    Cancelled,
}

/// The encrypted part of a run.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkOutcome)]
pub struct Outcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The first 200 that were written during the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed_files: Option<Vec<String>>,
    /// Why it ended: `completed`, `question`, `budget`, `cancelled`, or a failure's code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_state: Option<String>,
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    /// The id of the last run on the page before.
    pub before: Option<Uuid>,
    /// From 1 to 100; 20 by default.
    pub limit: Option<i64>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event {
    Message { message: Message },
    Status { run: Run },
    Done { run: Run },
}

/// A run in the job ledger.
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

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Completed => "completed",
            Self::NeedsInput => "needs_input",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        }
    }
}

/// Newest first.
pub async fn list(backend: &Backend, member: Member, task_id: Uuid, filter: Filter) -> Result<Vec<Run>> {
    task::Stored::find(&backend.db, member.id, task_id).await?;
    let rows = sqlx::query_as::<_, Row>(
        "SELECT * FROM work_runs
         WHERE task_id = $1
             AND first_message < coalesce((SELECT first_message FROM work_runs WHERE task_id = $1 AND id = $2), 2147483647)
         ORDER BY first_message DESC LIMIT $3",
    );
    let rows = rows.bind(task_id).bind(filter.before).bind(page_size(filter.limit, 20, 100)?);
    rows.fetch_all(&backend.db).await?.into_iter().map(|row| row.open(&backend.vault)).collect()
}

pub async fn get(backend: &Backend, member: Member, task_id: Uuid, id: Uuid) -> Result<Run> {
    let row = sqlx::query_as::<_, Row>(
        "SELECT run.* FROM work_runs AS run JOIN work_tasks AS task ON task.id = task_id
         WHERE run.id = $3 AND task_id = $2 AND user_id = $1",
    );
    let row = row.bind(member.id).bind(task_id).bind(id).fetch_optional(&backend.db).await?;
    row.ok_or(Error::NotFound("Run"))?.open(&backend.vault)
}

/// A run's events past the message index `after`, each with the index to resume from. It ends with [`Event::Done`].
pub async fn follow(
    backend: Backend,
    member: Member,
    task_id: Uuid,
    id: Uuid,
    after: Option<i64>,
) -> Result<impl Stream<Item = Result<(i64, Event)>>> {
    let mut news = backend.nats.client.subscribe(subject(id)).await.map_err(anyhow::Error::from)?.ready_chunks(1024);
    let first = get(&backend, member, task_id, id).await?.first_message;
    let mut last = after.unwrap_or(-1).clamp(i64::from(first) - 1, i64::from(i32::MAX) - 1) as i32;
    Ok(async_stream::try_stream! {
        let mut status = None;
        loop {
            // The run is read first, so that one seen to have ended has all its messages.
            let run = get(&backend, member, task_id, id).await?;
            for message in transcript::of_run(&backend, task_id, id, last + 1).await? {
                last = message.message_index;
                yield (last.into(), Event::Message { message });
            }
            if run.finished_at.is_some() {
                yield (last.into(), Event::Done { run });
                break;
            }
            if status.replace(run.status) != Some(run.status) {
                yield (last.into(), Event::Status { run });
            }
            tokio::time::timeout(POLL_INTERVAL, news.next()).await.ok();
        }
    })
}

/// Does nothing to a task that is not running.
pub async fn cancel(backend: &Backend, member: Member, task_id: Uuid) -> Result<Task> {
    let task = task::Stored::find(&backend.db, member.id, task_id).await?;
    let mut tx = Transaction::begin(backend).await?;
    cancel_active(&mut tx, &task).await?;
    tx.commit().await?;
    task::get(backend, member, task_id).await
}

pub(crate) async fn cancel_active(tx: &mut Transaction, task: &task::Stored) -> Result<()> {
    let Some(run_id) = task.active_run else { return Ok(()) };
    let job = RunJob { run_id, task_id: task.id, user_id: task.user_id };
    tx.cancel(job.id()).await?;
    finish(tx, &job, Status::Cancelled, Outcome { exit_state: Some("cancelled".into()), ..Outcome::default() })
        .await
        .map(drop)
}

/// Ends a run, and closes its transcript with the summary or the error. False if it had ended already.
pub(crate) async fn finish(tx: &mut Transaction, job: &RunJob, status: Status, outcome: Outcome) -> Result<bool> {
    if !hold(tx, job).await? {
        return Ok(false);
    }
    let summary = outcome
        .summary
        .iter()
        .filter(|summary| !summary.is_empty())
        .map(|summary| Step::said(Role::Assistant, summary));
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
    sqlx::query("SELECT FROM work_tasks WHERE id = $1 FOR NO KEY UPDATE").bind(job.task_id).execute(&mut **tx).await?;
    let active = sqlx::query("SELECT FROM work_runs WHERE id = $1 AND finished_at IS NULL").bind(job.run_id);
    Ok(active.fetch_optional(&mut **tx).await?.is_some())
}

/// Adds steps to the transcript and wakes the run's followers. Returns the first step's index.
pub(crate) async fn record(tx: &mut Transaction, job: &RunJob, steps: &[Step]) -> Result<i32> {
    let (backend, subject) = (tx.backend().clone(), subject(job.run_id));
    let index = transcript::append(tx, &backend.vault, job.task_id, job.run_id, steps).await?;
    tx.after_commit(async move { drop(backend.nats.client.publish(subject, "".into()).await) });
    Ok(index)
}

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    id: Uuid,
    task_id: Uuid,
    pub first_message: i32,
    pub model: Json<Choice>,
    status: Status,
    outcome: Option<Vec<u8>>,
    pub created_at: DateTime<Utc>,
    pub started_at: Option<DateTime<Utc>>,
    finished_at: Option<DateTime<Utc>>,
}

impl Row {
    pub fn open(self, vault: &Vault) -> Result<Run> {
        let outcome = self.outcome.map(|sealed| vault.open_json(&place(self.id), &sealed)).transpose()?;
        Ok(Run {
            id: self.id,
            task_id: self.task_id,
            model: self.model.0,
            status: self.status,
            outcome: outcome.unwrap_or_default(),
            created_at: self.created_at.timestamp_millis(),
            started_at: self.started_at.map(|at| at.timestamp_millis()),
            finished_at: self.finished_at.map(|at| at.timestamp_millis()),
            first_message: self.first_message,
        })
    }
}

fn subject(run_id: Uuid) -> String {
    format!("work.run.{run_id}")
}

fn place(id: Uuid) -> Place {
    Place::new("work_runs.outcome", id)
}
