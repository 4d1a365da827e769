//! What tasks take on disk: where it is, and each user's quota.

mod sweep;

use std::path::PathBuf;

use baton_backend::Backend;
use baton_database::in_time;
use baton_error::{Error, Result};
use baton_sandbox::{Limits, Workspace};
use serde::Serialize;
use sqlx::PgExecutor;
pub(crate) use sweep::keep_sweeping;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Member, task};

const LONGEST_RETENTION_DAYS: u32 = 3650;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkStorage)]
pub struct Storage {
    pub used_bytes: u64,
    pub quota_bytes: u64,
    /// Tasks that automations made are deleted after this many days without activity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retention_days: Option<i32>,
}

pub async fn get(backend: &Backend, member: Member) -> Result<Storage> {
    let days = sqlx::query_scalar("SELECT days FROM work_retention WHERE user_id = $1").bind(member.id);
    Ok(Storage {
        used_bytes: used(&backend.db, member.id, None).await?,
        quota_bytes: backend.settings.work.work_quota.0,
        retention_days: days.fetch_optional(&backend.db).await?,
    })
}

/// With `None`, the default, nothing is ever deleted.
pub async fn set_retention(backend: &Backend, member: Member, days: Option<u32>) -> Result<Storage> {
    let set = match days {
        None => sqlx::query("DELETE FROM work_retention WHERE user_id = $1").bind(member.id),
        Some(days @ 1..=LONGEST_RETENTION_DAYS) => {
            let set = "INSERT INTO work_retention VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET days = $2";
            sqlx::query(set).bind(member.id).bind(days as i32)
        }
        Some(_) => return Err(Error::invalid("retentionDays", format!("must be from 1 to {LONGEST_RETENTION_DAYS}"))),
    };
    set.execute(&backend.db).await?;
    get(backend, member).await
}

pub(crate) fn workspace(backend: &Backend, task: &task::Stored) -> Result<Workspace> {
    Ok(Workspace::open(&path(backend, task.user_id, task.id))?)
}

pub(crate) async fn destroy(backend: &Backend, user_id: Uuid, task_id: Uuid) -> Result<()> {
    Ok(Workspace::destroy(&path(backend, user_id, task_id)).await?)
}

/// The policy's limits, with the workspace held to what is left of its owner's quota.
pub(crate) async fn limits(backend: &Backend, task: &task::Stored) -> Result<Limits> {
    let (limits, elsewhere) = (task.policy.limits(), used(&backend.db, task.user_id, Some(task.id)).await?);
    let left = backend.settings.work.work_quota.0.saturating_sub(elsewhere);
    Ok(Limits { workspace_bytes: limits.workspace_bytes.min(left), ..limits })
}

/// Fails if the user's quota is spent. The workspace of `except` is not counted, so that a run can go and clean it.
pub(crate) async fn check_quota(
    backend: &Backend,
    db: impl PgExecutor<'_>,
    user_id: Uuid,
    except: Option<Uuid>,
) -> Result<()> {
    let quota = backend.settings.work.work_quota;
    if used(db, user_id, except).await? < quota.0 {
        return Ok(());
    }
    Err(Error::TooMany(format!("Your Work tasks fill your quota of {quota}. Delete some, or set a retention")))
}

pub(crate) async fn measure(backend: &Backend, task_id: Uuid, workspace: &Workspace) -> Result<()> {
    let bytes = workspace.size().await.min(backend.settings.work.work_quota.0).min(1 << 50) as i64;
    let record = sqlx::query("UPDATE work_tasks SET workspace_bytes = $2 WHERE id = $1 AND workspace_bytes <> $2");
    in_time(record.bind(task_id).bind(bytes).execute(&backend.db)).await?;
    Ok(())
}

pub(crate) async fn measure_again(backend: &Backend, user_id: Uuid, task_id: Uuid) -> Result<()> {
    let task = in_time(task::Stored::find(&backend.db, user_id, task_id)).await?;
    measure(backend, task_id, &workspace(backend, &task)?).await
}

async fn used(db: impl PgExecutor<'_>, user_id: Uuid, except_workspace: Option<Uuid>) -> Result<u64> {
    let used = sqlx::query_scalar::<_, i64>(
        "SELECT bytes - coalesce((SELECT workspace_bytes FROM work_tasks WHERE id = $2 AND user_id = $1), 0)
         FROM work_usage WHERE user_id = $1",
    );
    Ok(in_time(used.bind(user_id).bind(except_workspace).fetch_optional(db)).await?.unwrap_or(0) as u64)
}

fn path(backend: &Backend, user_id: Uuid, task_id: Uuid) -> PathBuf {
    backend.settings.work.work_dir.join(user_id.to_string()).join(task_id.to_string())
}
