//! Creating, changing, pausing and deleting automations.
//!
//! A change holds the row's lock from its read to its write, so it cannot undo a pause, revive a deleted automation or
//! cross the tick.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Transaction;
use chrono::{DateTime, Utc};
use sqlx::types::Json;
use uuid::Uuid;

use crate::automation::{NOT_FOUND, input_place, instructions_place, name_place, zone};
use crate::draft::Definition;
use crate::{Automation, Draft, Schedule, run, tick};

const MAX_PER_USER: i64 = 50;

pub async fn create(backend: &Backend, user_id: Uuid, draft: &Draft) -> Result<Automation> {
    let references = draft.check_references(backend, user_id).await;
    let mut tx = Transaction::begin(backend).await?;
    baton_user::roster::lock(&mut tx, user_id).await?;
    let owned = sqlx::query_as("SELECT count(*), now() FROM automations WHERE user_id = $1").bind(user_id);
    let (owned, now): (i64, _) = owned.fetch_one(&mut *tx).await?;
    let definition = draft.check(None, now)?;
    references?;
    definition.work.check(&mut tx, user_id).await?;
    if owned >= MAX_PER_USER {
        return Err(Error::Conflict(format!(
            "You have {MAX_PER_USER} automations, the most allowed. Delete one first"
        )));
    }
    save(tx, user_id, Uuid::new_v4(), &definition, now).await
}

pub async fn update(backend: &Backend, user_id: Uuid, id: Uuid, draft: &Draft) -> Result<Automation> {
    let references = draft.check_references(backend, user_id).await;
    let (mut tx, current, now) = begin_rescheduling(backend, user_id, id).await?;
    let definition = draft.check(Some(&current), now)?;
    references?;
    definition.work.check(&mut tx, user_id).await?;
    save(tx, user_id, id, &definition, now).await
}

pub async fn pause(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<Automation> {
    let pause = sqlx::query(
        "UPDATE automations SET status = 'paused', next_run_at = NULL, updated_at = now() WHERE id = $1 AND user_id = $2",
    );
    pause.bind(id).bind(user_id).execute(&backend.db).await?;
    crate::get(backend, user_id, id).await
}

/// Schedules it from now: what a pause missed is not made up.
pub async fn resume(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<Automation> {
    let (mut tx, current, now) = begin_rescheduling(backend, user_id, id).await?;
    let resume =
        sqlx::query("UPDATE automations SET status = 'active', next_run_at = $2, updated_at = now() WHERE id = $1");
    resume.bind(id).bind(current.schedule(backend).next_after(now)).execute(&mut *tx).await?;
    commit(tx, user_id, id).await
}

/// Its runs go with it, and so do their answers that wait for LINE. The chats and tasks that they made stay.
pub async fn delete(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<()> {
    let mut tx = Transaction::begin(backend).await?;
    let lock = sqlx::query("SELECT FROM automations WHERE id = $1 AND user_id = $2 FOR UPDATE");
    lock.bind(id).bind(user_id).fetch_optional(&mut *tx).await?.ok_or(NOT_FOUND)?;
    let running =
        sqlx::query_scalar("DELETE FROM automation_runs WHERE automation_id = $1 AND status = 'running' RETURNING id");
    let running: Vec<Uuid> = running.bind(id).fetch_all(&mut *tx).await?;
    sqlx::query("DELETE FROM automations WHERE id = $1").bind(id).execute(&mut *tx).await?;
    run::delivery::withdraw(&mut tx, &running).await?;
    Ok(tx.commit().await?)
}

/// Locks the automation, and fires an occurrence that is due, which moving the schedule would otherwise drop.
/// It and the time are read under the lock, so that a tick or an edit which held it first lies in the past.
async fn begin_rescheduling(
    backend: &Backend,
    user_id: Uuid,
    id: Uuid,
) -> Result<(Transaction, Automation, DateTime<Utc>)> {
    let mut tx = Transaction::begin(backend).await?;
    let lock = sqlx::query("SELECT FROM automations WHERE id = $1 AND user_id = $2 FOR NO KEY UPDATE");
    lock.bind(id).bind(user_id).execute(&mut *tx).await?;
    let current = Automation::find(&mut *tx, &backend.vault, user_id, id).await?;
    let now = sqlx::query_scalar("SELECT clock_timestamp()").fetch_one(&mut *tx).await?;
    if current.next_run_at.is_some_and(|due| due <= now) {
        tick::fire_one(&mut tx, id, now).await?;
    }
    Ok((tx, current, now))
}

async fn save(
    mut tx: Transaction,
    user_id: Uuid,
    id: Uuid,
    definition: &Definition<'_>,
    now: DateTime<Utc>,
) -> Result<Automation> {
    let backend = tx.backend().clone();
    sqlx::query(
        "WITH texts AS (
             INSERT INTO automation_texts (id, name, instructions, input) VALUES ($1, $3, $4, $16)
             ON CONFLICT (id) DO UPDATE SET name = excluded.name, instructions = excluded.instructions, input = excluded.input
         )
         INSERT INTO automations (id, user_id, triggers, timezone, provider, model, target, notify, overlap, next_run_at,
                                  work_task_id, work_policy_id, deliver_to)
         VALUES ($1, $2, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
         ON CONFLICT (id) DO UPDATE SET
             triggers = $5, timezone = $6, provider = $7, model = $8, target = $9, notify = $10, overlap = $11,
             next_run_at = CASE automations.status WHEN 'active' THEN $12 END,
             work_task_id = $13, work_policy_id = $14, deliver_to = $15, updated_at = now()",
    )
    .bind(id)
    .bind(user_id)
    .bind(backend.vault.seal(&name_place(id), definition.name))
    .bind(backend.vault.seal(&instructions_place(id), definition.instructions))
    .bind(Json(&definition.triggers))
    .bind(definition.timezone)
    .bind(definition.provider)
    .bind(definition.model)
    .bind(definition.target)
    .bind(definition.notify)
    .bind(definition.overlap)
    .bind(Schedule::new(&definition.triggers, zone(&backend, definition.timezone)).next_after(now))
    .bind(definition.work.work_task_id)
    .bind(definition.work.work_policy_id)
    .bind(definition.deliver_to.as_ref().map(Json))
    .bind(definition.input.as_ref().map(|input| backend.vault.seal_json(&input_place(id), input)))
    .execute(&mut *tx)
    .await?;
    commit(tx, user_id, id).await
}

/// Returns the automation as the transaction leaves it.
async fn commit(mut tx: Transaction, user_id: Uuid, id: Uuid) -> Result<Automation> {
    let vault = tx.backend().vault.clone();
    let automation = Automation::find(&mut *tx, &vault, user_id, id).await?;
    tx.commit().await?;
    Ok(automation)
}
