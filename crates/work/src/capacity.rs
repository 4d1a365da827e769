//! How many tasks may hold a sandbox at once. A person is told that there is no room; a queued run waits for it.

use baton_config::WorkSettings;
use baton_error::{Error, Result};
use serde::Serialize;
use sqlx::{PgConnection, PgExecutor};
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Serialize, ToSchema, sqlx::FromRow)]
#[schema(as = WorkRuntimes)]
pub struct Runtimes {
    pub global: i64,
    pub user: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Count {
    /// Runs that have begun, and previews.
    Live,
    /// The user's own queued runs too.
    Promised,
}

/// Holds off every other claim on capacity until the transaction ends. Take it before any task's row.
pub(crate) async fn lock(tx: &mut PgConnection) -> Result<()> {
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext('work capacity'))").execute(tx).await?;
    Ok(())
}

/// Fails unless there is room for `task_id` beside the other tasks. Call [`lock`] first.
pub(crate) async fn check(
    tx: &mut PgConnection,
    settings: &WorkSettings,
    user_id: Uuid,
    task_id: Uuid,
    count: Count,
) -> Result<()> {
    let Runtimes { global, user } = runtimes(tx, user_id, Some(task_id), count).await?;
    if user >= settings.work_sandboxes_per_user.get().into() {
        Err(Error::TooMany(format!("You already have {user} tasks running or in preview. Wait for one, or stop it")))
    } else if global >= settings.work_sandboxes.get().into() {
        Err(Error::TooMany("Every sandbox is in use. Try again shortly".into()))
    } else {
        Ok(())
    }
}

pub(crate) async fn runtimes(
    db: impl PgExecutor<'_>,
    user_id: Uuid,
    except: Option<Uuid>,
    count: Count,
) -> Result<Runtimes> {
    let runtimes = sqlx::query_as(
        r#"SELECT count(*) AS global, count(*) FILTER (WHERE user_id = $1) AS "user"
           FROM work_activity WHERE task_id IS DISTINCT FROM $2 AND (is_live OR $3 AND user_id = $1)"#,
    );
    Ok(runtimes.bind(user_id).bind(except).bind(count == Count::Promised).fetch_one(db).await?)
}
