//! A task's live preview: a web server in a sandbox on one worker, reached through any scheduler.
//!
//! The worker holds the preview's row under a lease, so a preview whose worker died reads as stopped, and one whose
//! row is gone is killed. Requests reach it over NATS, since a scheduler has no other way to a worker.

mod host;
mod relay;
mod ticket;

use std::time::Duration;

use baton_backend::Backend;
use baton_database::in_time;
use baton_error::{Error, Result};
use baton_job::Transaction;
use baton_vault::Place;
pub(crate) use host::{launch, obey};
pub use relay::{REQUEST_LIMIT, visit};
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;
pub(crate) use ticket::url;
use ticket::verify;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::capacity::{self, Count};
use crate::task::{self, Task};
use crate::{Member, capabilities};

/// The refusal for a finished task, when `reopen` is not set.
pub const TASK_FINISHED: &str = "The task has finished. Set reopen to start its preview all the same";

pub(crate) const START_SUBJECT: &str = "work.preview.start";
const PATH: &str = "/api/work/previews/";
const LEASE: Duration = Duration::from_secs(15);
/// How long a server has to open its port.
const START_TIMEOUT: Duration = Duration::from_secs(45);

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "preview_status", rename_all = "lowercase")]
#[schema(as = WorkPreviewStatus)]
pub enum Status {
    Stopped,
    Starting,
    Running,
    Failed,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
#[schema(as = WorkPreviewStart)]
pub struct Start {
    /// It must listen on port 4173. By default it is the `dev` script of `package.json`, or else a file server.
    pub command: Option<String>,
    pub reopen: bool,
}

/// What a scheduler asks of a worker. It travels encrypted, since a command can hold a credential.
#[derive(Serialize, Deserialize)]
struct Order {
    id: Uuid,
    user_id: Uuid,
    task_id: Uuid,
    command: Option<String>,
}

/// Returns once the server listens. It replaces the task's earlier preview.
pub async fn start(backend: &Backend, member: Member, task_id: Uuid, start: Start) -> Result<Task> {
    let command = baton_text::optional("command", start.command.as_deref(), crate::agent::COMMAND_LIMIT)?;
    if task::Stored::find(&backend.db, member.id, task_id).await?.active_run.is_none() && !start.reopen {
        return Err(Error::Conflict(TASK_FINISHED.into()));
    }
    capabilities::require(backend).await?;
    let mut tx = Transaction::begin(backend).await?;
    capacity::lock(&mut tx).await?;
    stop_in(&mut tx, task_id).await?;
    capacity::check(&mut tx, &backend.settings.work, member.id, task_id, Count::Promised).await?;
    let id = claim(&mut *tx, task_id).await?;
    tx.commit().await?;

    let order = Order { id, user_id: member.id, task_id, command: command.map(Into::into) };
    let request = async_nats::Request::new().payload(backend.vault.seal_json(&order_place(), &order).into());
    match backend.nats.client.send_request(START_SUBJECT, request.timeout(Some(START_TIMEOUT + LEASE))).await {
        Ok(answer) => {
            let outcome: Result<(), String> = backend.vault.open_json(&order_place(), &answer.payload)?;
            outcome.map_err(Error::Conflict)?;
            task::get(backend, member, task_id).await
        }
        Err(_) => {
            end(backend, id, Status::Failed).await?;
            Err(Error::Unavailable("No worker took the preview. Try again shortly".into()))
        }
    }
}

pub async fn stop(backend: &Backend, member: Member, task_id: Uuid) -> Result<Task> {
    task::Stored::find(&backend.db, member.id, task_id).await?;
    stop_any(backend, task_id).await?;
    task::get(backend, member, task_id).await
}

pub(crate) async fn stop_any(backend: &Backend, task_id: Uuid) -> Result<()> {
    let mut tx = Transaction::begin(backend).await?;
    stop_in(&mut tx, task_id).await?;
    Ok(tx.commit().await?)
}

pub(crate) async fn stop_in(tx: &mut Transaction, task_id: Uuid) -> Result<()> {
    let delete = sqlx::query_scalar("DELETE FROM work_previews WHERE task_id = $1 RETURNING id").bind(task_id);
    if let Some(id) = delete.fetch_optional(&mut **tx).await? {
        // If this is lost, the worker finds out when it next renews the lease.
        let nats = tx.backend().nats.client.clone();
        tx.after_commit(async move { drop(nats.publish(subject(id, "stop"), "".into()).await) });
    }
    Ok(())
}

/// Makes a new preview the task's own, and returns its id.
pub(crate) async fn claim(db: impl PgExecutor<'_>, task_id: Uuid) -> Result<Uuid> {
    let claim = sqlx::query_scalar(
        "INSERT INTO work_previews
         SELECT id, $2, 'starting', now() + make_interval(secs => $3) FROM work_tasks WHERE id = $1 FOR KEY SHARE
         ON CONFLICT (task_id) DO UPDATE SET id = $2, status = 'starting', alive_until = excluded.alive_until
         RETURNING id",
    );
    let claim = claim.bind(task_id).bind(Uuid::new_v4()).bind(LEASE.as_secs_f64());
    claim.fetch_optional(db).await?.ok_or(Error::NotFound("Task"))
}

async fn end(backend: &Backend, id: Uuid, status: Status) -> Result<()> {
    let end = sqlx::query("UPDATE work_previews SET status = $2, alive_until = '-infinity' WHERE id = $1");
    in_time(end.bind(id).bind(status).execute(&backend.db)).await?;
    Ok(())
}

fn subject(id: Uuid, verb: &str) -> String {
    format!("work.preview.{id}.{verb}")
}

fn order_place() -> Place {
    Place::new(START_SUBJECT, "")
}
