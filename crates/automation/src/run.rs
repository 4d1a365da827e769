//! Runs. One is recorded with its job (`record`), started by a worker (`start`), and ended by its last job, a cancel
//! or its deadline (`settle`). One that speaks on LINE ends with its [`delivery`].

pub mod delivery;
pub mod history;
mod record;
mod settle;
mod start;
pub mod summary;

use chrono::serde::{ts_milliseconds, ts_milliseconds_option};
use chrono::{DateTime, Utc};
pub(crate) use record::{NewRun, busy_automations, record};
pub use record::{Request, fire};
use serde::{Deserialize, Serialize};
pub use settle::cancel;
pub(crate) use settle::conclude;
pub(crate) use start::Starter;
pub use start::usher;
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Serialize, ToSchema, sqlx::FromRow)]
#[serde(rename_all = "camelCase")]
#[schema(as = AutomationRun)]
pub struct Run {
    pub id: Uuid,
    pub automation_id: Uuid,
    pub source: Source,
    pub status: RunStatus,
    /// The run has its answer, which waits for LINE or for a handoff to end. Left out unless true.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub delivering: bool,
    /// The occurrence, or the time of the request.
    #[serde(with = "ts_milliseconds")]
    #[schema(value_type = i64)]
    pub scheduled_for: DateTime<Utc>,
    #[serde(with = "ts_milliseconds_option", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub started_at: Option<DateTime<Utc>>,
    #[serde(with = "ts_milliseconds_option", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub finished_at: Option<DateTime<Utc>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work_task_id: Option<Uuid>,
    /// A short code, such as `stalled`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The cause in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[sqlx(skip)]
    pub error_detail: Option<String>,
    pub seen: bool,
    #[serde(with = "ts_milliseconds")]
    #[schema(value_type = i64)]
    pub created_at: DateTime<Utc>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "run_status", rename_all = "lowercase")]
#[schema(as = AutomationRunStatus)]
pub enum RunStatus {
    Queued,
    Running,
    Succeeded,
    Failed,
}

/// What fired a run.
#[derive(Clone, Copy, Serialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "run_source", rename_all = "lowercase")]
#[schema(as = AutomationRunSource)]
pub enum Source {
    Schedule,
    Manual,
    Webhook,
    Event,
}

impl Source {
    /// Part of every run's id, so it never changes.
    fn name(self) -> &'static str {
        match self {
            Self::Schedule => "schedule",
            Self::Manual => "manual",
            Self::Webhook => "webhook",
            Self::Event => "event",
        }
    }
}

/// Fails the runs that are past their deadline or have lost their delivery, and removes those that are past their retention.
pub(crate) async fn sweep(backend: &baton_backend::Backend) -> anyhow::Result<()> {
    settle::fail_overdue(backend).await?;
    delivery::fail_undelivered(backend).await?;
    Ok(summary::prune(backend).await?)
}

fn detail_place(run_id: Uuid) -> baton_vault::Place {
    baton_vault::Place::new("automation_runs.error_detail", run_id)
}
