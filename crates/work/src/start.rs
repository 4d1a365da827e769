//! Starting a task, or a further run in one.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Transaction;
use serde::Deserialize;
use sqlx::types::Json;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::automated::Started;
use crate::capacity::{self, Count};
use crate::model::Wish;
use crate::run::{self, RunJob};
use crate::task::{self, Task};
use crate::transcript::{Role, Step};
use crate::{Choice, Member, capabilities, policy, preview, storage};

const MESSAGE_LIMIT: usize = 65_536;
const DERIVED_TITLE_LIMIT: usize = 80;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = NewWorkTask)]
pub struct NewTask {
    /// At most 65,536 bytes.
    pub message: String,
    #[serde(flatten)]
    pub model: Wish,
    pub policy_id: Option<String>,
    pub is_agent: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[schema(as = NewWorkRun)]
pub struct NewRun {
    /// At most 65,536 bytes.
    pub message: String,
    /// It becomes the task's model.
    #[serde(flatten)]
    pub model: Wish,
}

/// A task that has passed its checks.
pub(crate) struct Plan<'a> {
    pub user_id: Uuid,
    pub title: &'a str,
    pub message: &'a str,
    pub model: Choice,
    pub policy_id: Option<Uuid>,
    pub is_agent: bool,
    pub is_automated: bool,
}

pub async fn task(backend: &Backend, member: Member, new: NewTask) -> Result<Task> {
    let message = message(&new.message)?;
    let model = new.model.settle(backend, member, None).await?;
    capabilities::require(backend).await?;

    let mut tx = Transaction::begin(backend).await?;
    capacity::lock(&mut tx).await?;
    let policy_id = new.policy_id.filter(|id| !id.trim().is_empty()).map(|id| id.trim().parse().unwrap_or_default());
    if let Some(id) = policy_id
        && !policy::exists(&mut *tx, id).await?
    {
        return Err(Error::invalid("policyId", "names no policy"));
    }
    check_stored(&mut tx, member).await?;
    storage::check_quota(backend, &mut *tx, member.id, None).await?;
    capacity::check(&mut tx, &backend.settings.work, member.id, Uuid::nil(), Count::Promised).await?;

    let title = baton_text::cut(message.lines().next().unwrap_or_default(), DERIVED_TITLE_LIMIT).trim_end();
    let is_agent = new.is_agent.unwrap_or_default();
    let plan = Plan { user_id: member.id, title, message, model, policy_id, is_agent, is_automated: false };
    let id = insert_task(&mut tx, plan).await?.task_id;
    tx.commit().await?;
    task::get(backend, member, id).await
}

/// Stops the task's preview first.
pub async fn run(backend: &Backend, member: Member, task_id: Uuid, new: NewRun) -> Result<Task> {
    let task = task::Stored::find(&backend.db, member.id, task_id).await?;
    let message = message(&new.message)?;
    let model = new.model.settle(backend, member, Some(&task.model)).await?;
    capabilities::require(backend).await?;

    let mut tx = Transaction::begin(backend).await?;
    capacity::lock(&mut tx).await?;
    if task::Stored::lock(&mut tx, member.id, task_id).await?.active_run.is_some() {
        return Err(Error::Conflict("The task is running. Wait for it, or cancel it".into()));
    }
    storage::check_quota(backend, &mut *tx, member.id, Some(task_id)).await?;
    capacity::check(&mut tx, &backend.settings.work, member.id, task_id, Count::Promised).await?;
    preview::stop_in(&mut tx, task_id).await?;
    let remember = sqlx::query("UPDATE work_tasks SET model = $2 WHERE id = $1").bind(task_id).bind(Json(&model));
    remember.execute(&mut *tx).await?;
    insert_run(&mut tx, member.id, task_id, message, &model).await?;
    tx.commit().await?;
    task::get(backend, member, task_id).await
}

pub(crate) async fn insert_task(tx: &mut Transaction, plan: Plan<'_>) -> Result<Started> {
    let id = Uuid::new_v4();
    let title = tx.backend().vault.seal(&task::title_place(id), baton_text::cut(plan.title, task::TITLE_LIMIT));
    let insert = sqlx::query(
        "INSERT INTO work_tasks (id, user_id, title, model, policy_id, is_agent, is_automated)
         VALUES ($1, $2, $3, $4, $5, $6, $7)",
    );
    let insert = insert.bind(id).bind(plan.user_id).bind(title).bind(Json(&plan.model)).bind(plan.policy_id);
    insert.bind(plan.is_agent).bind(plan.is_automated).execute(&mut **tx).await?;
    insert_run(tx, plan.user_id, id, plan.message, &plan.model).await
}

pub(crate) async fn insert_run(
    tx: &mut Transaction,
    user_id: Uuid,
    task_id: Uuid,
    message: &str,
    model: &Choice,
) -> Result<Started> {
    let job = RunJob { run_id: Uuid::new_v4(), task_id, user_id };
    let first_message = run::record(tx, &job, &[Step::said(Role::User, message)]).await?;
    let insert = sqlx::query("INSERT INTO work_runs (id, task_id, first_message, model) VALUES ($1, $2, $3, $4)");
    insert.bind(job.run_id).bind(task_id).bind(first_message).bind(Json(model)).execute(&mut **tx).await?;
    Ok(Started { task_id, run_id: job.run_id, job_id: tx.enqueue(&job).await? })
}

fn message(text: &str) -> Result<&str> {
    if text.len() > MESSAGE_LIMIT {
        return Err(Error::TooLarge(format!("message must be at most {MESSAGE_LIMIT} bytes long")));
    }
    baton_text::required("message", text, MESSAGE_LIMIT)
}

async fn check_stored(tx: &mut Transaction, member: Member) -> Result<()> {
    let counts =
        sqlx::query_as("SELECT count(*), count(*) FILTER (WHERE user_id = $1) FROM work_tasks WHERE NOT is_automated");
    let (all, own): (i64, i64) = counts.bind(member.id).fetch_one(&mut **tx).await?;
    let settings = &tx.backend().settings.work;
    if own >= settings.work_tasks_per_user.get().into() {
        Err(Error::TooMany(format!("You already have {own} tasks. Delete one first")))
    } else if all >= settings.work_tasks.get().into() {
        Err(Error::TooMany("This server holds as many tasks as it may. Delete one, or ask an admin".into()))
    } else {
        Ok(())
    }
}
