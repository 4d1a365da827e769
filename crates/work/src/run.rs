//! A task's runs: what they are, and their history.

mod events;
mod job;

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Transaction;
use baton_text::page_size;
use baton_vault::{Place, Vault};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

pub use self::events::{Event, follow};
pub(crate) use self::job::{RunJob, cancel_active, finish, hold, record};
use crate::task::{self, Task};
use crate::{Choice, Member};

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
    /// 20 by default.
    #[param(minimum = 1, maximum = 100)]
    pub limit: Option<i64>,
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

/// Does nothing to a task that is not running.
pub async fn cancel(backend: &Backend, member: Member, task_id: Uuid) -> Result<Task> {
    let task = task::Stored::find(&backend.db, member.id, task_id).await?;
    let mut tx = Transaction::begin(backend).await?;
    cancel_active(&mut tx, &task).await?;
    tx.commit().await?;
    task::get(backend, member, task_id).await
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

fn place(id: Uuid) -> Place {
    Place::new("work_runs.outcome", id)
}
