//! Deletes the tasks that have outlived their owner's retention, and the workspaces of all deleted tasks.

use baton_backend::Backend;
use baton_database::in_time;
use baton_error::Result;
use tokio::time::sleep;
use uuid::Uuid;

use super::destroy;

/// Sweeps until it is dropped.
pub(crate) async fn keep_sweeping(backend: Backend) {
    loop {
        for outcome in [expire_tasks(&backend).await, destroy_workspaces(&backend).await] {
            if let Err(error) = outcome {
                tracing::warn!("cannot clear old Work tasks away: {error:#}");
            }
        }
        sleep(backend.settings.schedule.tick_interval).await;
    }
}

async fn expire_tasks(backend: &Backend) -> Result<()> {
    loop {
        let expire = sqlx::query(
            "DELETE FROM work_tasks WHERE id = ANY(ARRAY(
                 SELECT id FROM work_retention AS kept, LATERAL (
                     SELECT id FROM work_tasks
                     WHERE user_id = kept.user_id AND updated_at < now() - make_interval(days => days) AND is_automated
                         AND id NOT IN (SELECT task_id FROM work_activity)
                     ORDER BY updated_at LIMIT 100 FOR UPDATE SKIP LOCKED
                 ) AS expired LIMIT 100))",
        );
        if in_time(expire.execute(&backend.db)).await?.rows_affected() == 0 {
            return Ok(());
        }
    }
}

async fn destroy_workspaces(backend: &Backend) -> Result<()> {
    let discarded = sqlx::query_as("SELECT user_id, task_id FROM work_discarded ORDER BY random() LIMIT 1000");
    let mut destroyed: Vec<Uuid> = Vec::new();
    for (user_id, task_id) in in_time(discarded.fetch_all(&backend.db)).await? {
        match destroy(backend, user_id, task_id).await {
            Ok(()) => destroyed.push(task_id),
            Err(error) => tracing::warn!(%task_id, "{error:#}"),
        }
    }
    // A command may still be on its way out and writing, so a workspace is deleted again for a while.
    let forget = sqlx::query(
        "DELETE FROM work_discarded WHERE task_id = ANY($1) AND discarded_at < now() - interval '15 minutes'",
    );
    in_time(forget.bind(destroyed).execute(&backend.db)).await?;
    Ok(())
}
