//! Runs that an automation starts: in a new task each time, or as a routine in one that exists.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::{Failure, Transaction};
use futures::future::BoxFuture;
use sqlx::PgConnection;
use uuid::Uuid;

use crate::start::{self, Plan};
use crate::{Choice, access, policy, run, storage, task, transcript};

pub struct Firing<'a> {
    pub owner: Uuid,
    pub prompt: &'a str,
    /// Makes it a routine, which uses that task's own title, model and policy.
    pub task_id: Option<Uuid>,
    pub title: &'a str,
    pub model: baton_model::Choice,
    pub policy_id: Option<Uuid>,
}

pub struct Started {
    pub task_id: Uuid,
    pub run_id: Uuid,
    /// Its outcome is the Work run's: `completed` and `needs_input` succeed, with the summary as the answer.
    pub job_id: Uuid,
}

/// Called with a run's job as the run takes a sandbox, in that transaction. With false it does not begin.
pub type Usher = for<'a> fn(&'a mut Transaction, Uuid) -> BoxFuture<'a, sqlx::Result<bool>>;

/// For saving a routine.
pub async fn owns_task(db: &mut PgConnection, owner: Uuid, task_id: Uuid) -> Result<bool> {
    Ok(found(task::Stored::find(db, owner, task_id).await)?.is_some())
}

/// The run is queued even if every sandbox is in use.
pub async fn start(tx: &mut Transaction, firing: Firing<'_>) -> Result<Started, Failure> {
    let backend = tx.backend().clone();
    access::require(&mut **tx, firing.owner).await?;
    storage::check_quota(&backend, &mut **tx, firing.owner, firing.task_id).await.map_err(|error| match error {
        Error::TooMany(detail) => Failure::permanent("work-quota-exceeded", detail),
        error => error.into(),
    })?;
    match firing.task_id {
        Some(task_id) => routine(tx, &firing, task_id).await,
        None => new_task(tx, &firing).await,
    }
}

/// Deletes a task that a run made, whether or not its owner may still use Work.
pub async fn discard(backend: &Backend, owner: Uuid, task_id: Uuid) -> Result<()> {
    task::delete(backend, access::Member { id: owner }, task_id).await
}

/// Stops a routine's run, and erases what was said in it. The task and its files stay.
pub async fn erase_run(backend: &Backend, owner: Uuid, task_id: Uuid, run_id: Uuid) -> Result<()> {
    let task = task::Stored::find(&backend.db, owner, task_id).await?;
    let mut tx = Transaction::begin(backend).await?;
    if task.active_run == Some(run_id) {
        run::cancel_active(&mut tx, &task).await?;
    }
    transcript::erasure::erase_run(&mut tx, task_id, run_id).await?;
    Ok(tx.commit().await?)
}

/// Words the failure of a [`Started`] job as the failure of its automation's run.
pub async fn explain(db: &mut PgConnection, task_id: Uuid, failure: &Failure) -> Result<Failure> {
    let task = sqlx::query("SELECT FROM work_tasks WHERE id = $1").bind(task_id).fetch_optional(db).await?;
    Ok(match task {
        None => missing(),
        Some(_) if failure.is_cancelled() => Failure::permanent("work-task-cancelled", "Its Work task was cancelled"),
        Some(_) if failure.code.starts_with("work-") => failure.clone(),
        Some(_) => Failure::permanent("work-task-failed", &failure.detail),
    })
}

async fn routine(tx: &mut Transaction, firing: &Firing<'_>, task_id: Uuid) -> Result<Started, Failure> {
    let task = found(task::Stored::lock(tx, firing.owner, task_id).await)?.ok_or_else(missing)?;
    let busy = |detail| Err(Failure::permanent("work-task-busy", detail));
    if task.active_run.is_some() {
        return busy("Its Work task was still running. Fire it less often, or wait for the task");
    }
    if task.has_preview {
        return busy("Its Work task has a live preview. Stop the preview");
    }
    start::insert_run(tx, firing.owner, task_id, firing.prompt, &task.model).await.map_err(Into::into)
}

async fn new_task(tx: &mut Transaction, firing: &Firing<'_>) -> Result<Started, Failure> {
    let Firing { owner: user_id, prompt: message, title, policy_id, .. } = *firing;
    if let Some(id) = policy_id
        && !policy::exists(&mut **tx, id).await?
    {
        return Err(Failure::permanent("work-policy-missing", "Its Work policy was deleted. Choose another"));
    }
    let model =
        Choice::settle(&tx.backend().clone(), tx, user_id, &firing.model).await.map_err(|error| match error {
            baton_model::Error::ProviderMissing(provider) if provider.starts_with("agent:") => {
                Failure::permanent("work-provider-unsupported", "Work needs a model at an ollama or plugin provider")
            }
            error => error.into(),
        })?;
    let plan = Plan { user_id, title, message, model, policy_id, is_agent: false, is_automated: true };
    Ok(start::insert_task(tx, plan).await?)
}

fn found(task: Result<task::Stored>) -> Result<Option<task::Stored>> {
    match task {
        Err(Error::NotFound(_)) => Ok(None),
        task => task.map(Some),
    }
}

fn missing() -> Failure {
    Failure::permanent("work-task-missing", "Its Work task was deleted")
}
