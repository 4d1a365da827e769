//! Reading, changing and deleting tasks. A task's status is that of its latest run.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Transaction;
use baton_sandbox::WORKSPACE_PATH;
use baton_text::page_size;
use baton_vault::Place;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::model::Wish;
use crate::policy::Overrides;
use crate::run::{self, Run};
use crate::transcript::{self, Message};
use crate::{Choice, Member, preview, storage};

pub(crate) const TITLE_LIMIT: usize = 200;
const BLURB_LIMIT: usize = 140;

/// A task as a list shows it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkTaskSummary)]
pub struct Summary {
    pub id: Uuid,
    pub title: String,
    #[serde(flatten)]
    pub model: Choice,
    /// `preparing` while its run is queued, and otherwise the run's status.
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status_blurb: Option<String>,
    pub network_enabled: bool,
    pub preview_status: preview::Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy_id: Option<Uuid>,
    pub is_agent: bool,
    /// Whether an automation made it.
    pub is_automated: bool,
    /// Always false: there is no GUI.
    pub computer_available: bool,
    pub workspace_path: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active_run: Option<Run>,
    pub created_at: i64,
    pub updated_at: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkTask)]
pub struct Task {
    #[serde(flatten)]
    pub summary: Summary,
    /// The latest 200, oldest first.
    pub messages: Vec<Message>,
    pub has_more_messages: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message_cursor: Option<i32>,
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    /// The id of the last task on the page before.
    pub before: Option<Uuid>,
    /// 200 by default.
    #[param(minimum = 1, maximum = 500)]
    pub limit: Option<i64>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[schema(as = WorkTaskChange)]
pub struct Change {
    pub title: Option<String>,
    #[serde(flatten)]
    pub model: Wish,
}

/// What running a task takes.
#[derive(Clone, sqlx::FromRow)]
pub(crate) struct Stored {
    pub id: Uuid,
    pub user_id: Uuid,
    #[sqlx(json)]
    pub model: Choice,
    #[sqlx(json)]
    pub policy: Overrides,
    pub active_run: Option<Uuid>,
    pub has_preview: bool,
}

impl Stored {
    pub async fn find(db: impl PgExecutor<'_>, user_id: Uuid, id: Uuid) -> Result<Self> {
        let find = sqlx::query_as(
            "SELECT id, user_id, model,
                 coalesce((SELECT overrides FROM work_policies WHERE id = policy_id), '{}') AS policy,
                 (SELECT id FROM work_runs WHERE task_id = $2 AND finished_at IS NULL) AS active_run,
                 EXISTS (SELECT FROM work_previews WHERE task_id = $2 AND alive_until > now()) AS has_preview
             FROM work_tasks WHERE user_id = $1 AND id = $2",
        );
        find.bind(user_id).bind(id).fetch_optional(db).await?.ok_or(Error::NotFound("Task"))
    }

    /// No other run starts in the task until the transaction ends.
    pub async fn lock(tx: &mut PgConnection, user_id: Uuid, id: Uuid) -> Result<Self> {
        let lock = sqlx::query("SELECT FROM work_tasks WHERE user_id = $1 AND id = $2 FOR NO KEY UPDATE");
        lock.bind(user_id).bind(id).execute(&mut *tx).await?;
        Self::find(tx, user_id, id).await
    }
}

/// The most recently active first.
pub async fn list(backend: &Backend, member: Member, filter: Filter) -> Result<Vec<Summary>> {
    summaries(backend, member, None, filter.before, page_size(filter.limit, 200, 500)?).await
}

/// The ids and titles of all that the member made, as against their automations.
pub async fn titles(backend: &Backend, member: Member) -> Result<Vec<(Uuid, String)>> {
    let rows = sqlx::query_as::<_, (Uuid, Vec<u8>)>(
        "SELECT id, title FROM work_tasks WHERE user_id = $1 AND NOT is_automated ORDER BY updated_at DESC",
    );
    let rows = rows.bind(member.id).fetch_all(&backend.db).await?;
    rows.into_iter().map(|(id, title)| Ok((id, backend.vault.open_text(&title_place(id), &title)?))).collect()
}

pub async fn summary(backend: &Backend, member: Member, id: Uuid) -> Result<Summary> {
    summaries(backend, member, Some(id), None, 1).await?.pop().ok_or(Error::NotFound("Task"))
}

pub async fn get(backend: &Backend, member: Member, id: Uuid) -> Result<Task> {
    let summary = summary(backend, member, id).await?;
    let page = transcript::page(backend, member, id, transcript::Filter::default()).await?;
    Ok(Task { summary, messages: page.messages, has_more_messages: page.has_more, message_cursor: page.cursor })
}

/// A run that has begun keeps its model.
pub async fn change(backend: &Backend, member: Member, id: Uuid, change: Change) -> Result<Task> {
    let task = Stored::find(&backend.db, member.id, id).await?;
    let title = change.title.as_deref().map(|title| baton_text::required("title", title, TITLE_LIMIT)).transpose()?;
    let model = change.model.settle(backend, member, Some(&task.model)).await?;
    let update =
        sqlx::query("UPDATE work_tasks SET title = coalesce($2, title), model = $3, updated_at = now() WHERE id = $1");
    let title = title.map(|title| backend.vault.seal(&title_place(id), title));
    update.bind(id).bind(title).bind(Json(model)).execute(&backend.db).await?;
    get(backend, member, id).await
}

/// Stops its run and its preview, and deletes its workspace.
pub async fn delete(backend: &Backend, member: Member, id: Uuid) -> Result<()> {
    let task = Stored::find(&backend.db, member.id, id).await?;
    preview::stop_any(backend, id).await?;
    let mut tx = Transaction::begin(backend).await?;
    run::cancel_active(&mut tx, &task).await?;
    sqlx::query("DELETE FROM work_tasks WHERE id = $1").bind(id).execute(&mut *tx).await?;
    tx.commit().await?;
    if let Err(error) = storage::destroy(backend, member.id, id).await {
        tracing::info!(task_id = %id, "a workspace is left for the workers' sweep: {error:#}");
    }
    Ok(())
}

/// Keeps others from writing to the task until the transaction ends.
pub(crate) async fn hold(tx: &mut PgConnection, id: Uuid) -> Result<()> {
    sqlx::query("SELECT FROM work_tasks WHERE id = $1 FOR NO KEY UPDATE").bind(id).execute(tx).await?;
    Ok(())
}

pub(crate) fn title_place(id: Uuid) -> Place {
    Place::new("work_tasks.title", id)
}

#[derive(sqlx::FromRow)]
struct Row {
    title: Vec<u8>,
    task_model: Json<Choice>,
    policy_id: Option<Uuid>,
    policy: Option<Json<Overrides>>,
    is_agent: bool,
    is_automated: bool,
    preview_id: Option<Uuid>,
    preview_status: Option<preview::Status>,
    task_created_at: DateTime<Utc>,
    updated_at: DateTime<Utc>,
    #[sqlx(flatten)]
    latest_run: run::Row,
}

async fn summaries(
    backend: &Backend,
    member: Member,
    only: Option<Uuid>,
    before: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Summary>> {
    let rows = sqlx::query_as::<_, Row>(
        "SELECT run.*, title, task.model AS task_model, policy_id, overrides AS policy, is_agent, is_automated,
             preview.id AS preview_id, preview.status AS preview_status, task.created_at AS task_created_at, task.updated_at
         FROM (
             SELECT * FROM work_tasks WHERE user_id = $1 AND id = $2
             UNION ALL (
                 SELECT * FROM work_tasks
                 WHERE user_id = $1 AND $2 IS NULL AND (updated_at, id) < (
                     coalesce((SELECT updated_at FROM work_tasks WHERE user_id = $1 AND id = $3), 'infinity'), $3)
                 ORDER BY updated_at DESC, id DESC LIMIT $4)
         ) AS task
         CROSS JOIN LATERAL (SELECT * FROM work_runs WHERE task_id = task.id ORDER BY first_message DESC LIMIT 1) AS run
         LEFT JOIN work_policies ON work_policies.id = policy_id
         LEFT JOIN work_previews AS preview
             ON preview.task_id = task.id AND (alive_until > now() OR preview.status = 'failed')
         ORDER BY task.updated_at DESC, task.id DESC",
    );
    let rows = rows.bind(member.id).bind(only).bind(before).bind(limit).fetch_all(&backend.db).await?;
    rows.into_iter().map(|row| row.open(backend)).collect()
}

impl Row {
    fn open(self, backend: &Backend) -> Result<Summary> {
        let run = self.latest_run.open(&backend.vault)?;
        let blurb = run.outcome.error.as_ref().or(run.outcome.summary.as_ref()).and_then(|text| text.lines().next());
        let preview_status = self.preview_status.unwrap_or(preview::Status::Stopped);
        let running_preview = self.preview_id.filter(|_| preview_status == preview::Status::Running);
        Ok(Summary {
            id: run.task_id,
            title: backend.vault.open_text(&title_place(run.task_id), &self.title)?,
            model: self.task_model.0,
            status: if run.status == run::Status::Queued { "preparing" } else { run.status.name() },
            status_blurb: blurb.map(|line| baton_text::cut(line, BLURB_LIMIT).into()),
            network_enabled: self.policy.unwrap_or_default().limits().network,
            preview_status,
            preview_url: running_preview.map(|id| preview::url(backend, id)),
            policy_id: self.policy_id,
            is_agent: self.is_agent,
            is_automated: self.is_automated,
            computer_available: false,
            workspace_path: WORKSPACE_PATH,
            created_at: self.task_created_at.timestamp_millis(),
            updated_at: self.updated_at.timestamp_millis(),
            active_run: run.finished_at.is_none().then_some(run),
        })
    }
}
