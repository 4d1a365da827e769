//! Takes one run's words out of a task that goes on.

use baton_error::Result;
use baton_job::Transaction;
use uuid::Uuid;

use super::{Step, place};
use crate::task;

const ERASED: &str = "This was erased.";

/// Its steps keep their places, since indexes have no gaps. They become errors, which no model is sent.
pub(crate) async fn erase_run(tx: &mut Transaction, task_id: Uuid, run_id: Uuid) -> Result<()> {
    task::hold(tx, task_id).await?;
    let ids = sqlx::query_scalar("SELECT id FROM work_messages WHERE task_id = $1 AND run_id = $2");
    let ids: Vec<Uuid> = ids.bind(task_id).bind(run_id).fetch_all(&mut **tx).await?;
    let steps: Vec<_> = ids.iter().map(|&id| tx.backend().vault.seal_json(&place(id), &Step::error(ERASED))).collect();
    let erase = sqlx::query(
        "WITH erased AS (
             UPDATE work_messages its SET step = fresh.step FROM unnest($3, $4) AS fresh (id, step), work_messages was
             WHERE its.id = fresh.id AND was.id = fresh.id RETURNING octet_length(fresh.step) - octet_length(was.step) AS growth
         ), run AS (UPDATE work_runs SET outcome = NULL WHERE id = $2)
         UPDATE work_tasks SET transcript_bytes = transcript_bytes + (SELECT coalesce(sum(growth), 0) FROM erased)
         WHERE id = $1",
    );
    erase.bind(task_id).bind(run_id).bind(ids).bind(steps).execute(&mut **tx).await?;
    Ok(())
}
