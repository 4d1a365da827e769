//! Erasing a LINE user from the runs that their events fired.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Transaction;
use uuid::Uuid;

use crate::automation::name_place;
use crate::run;

/// Stops those runs, deletes the chats and tasks that they made, and erases what routines said in theirs. The runs stay
/// in the history, naming nobody.
pub async fn erase(backend: &Backend, line_oa_id: i64, user_id: &str) -> Result<()> {
    let runs = sqlx::query_as("SELECT id, user_id FROM automation_runs WHERE line_oa_id = $1 AND line_user_id = $2");
    let runs: Vec<(Uuid, Uuid)> = runs.bind(line_oa_id).bind(user_id).fetch_all(&backend.db).await?;
    for &(run_id, owner_id) in &runs {
        unless_over(run::cancel(backend, owner_id, run_id).await.map(drop))?;
    }
    let traces = sqlx::query_as("SELECT * FROM automation_traces WHERE line_oa_id = $1 AND line_user_id = $2");
    let traces: Vec<Trace> = traces.bind(line_oa_id).bind(user_id).fetch_all(&backend.db).await?;
    let run_ids = Vec::from_iter(runs.iter().map(|run| run.0).chain(traces.iter().map(|trace| trace.run_id)));
    if run_ids.is_empty() {
        return Ok(());
    }

    let mut tx = Transaction::begin(backend).await?;
    let forget = sqlx::query(
        "UPDATE automation_runs SET line_oa_id = NULL, line_user_id = NULL, session_id = NULL, work_task_id = NULL,
             error_detail = NULL WHERE id = ANY($1)",
    );
    forget.bind(&run_ids).execute(&mut *tx).await?;
    run::delivery::withdraw(&mut tx, &run_ids).await?;
    tx.commit().await?;

    for Trace { owner_id, session_id, work_task_id, work_run_id, is_routine, .. } in traces {
        if let Some(id) = session_id {
            unless_over(baton_chat::session::delete(backend, owner_id, id).await)?;
        }
        if let Some((task_id, run_id)) = work_task_id.zip(work_run_id) {
            unless_over(match is_routine {
                true => baton_work::automated::erase_run(backend, owner_id, task_id, run_id).await,
                false => baton_work::automated::discard(backend, owner_id, task_id).await,
            })?;
        }
    }
    Ok(())
}

#[derive(sqlx::FromRow)]
struct Trace {
    run_id: Uuid,
    owner_id: Uuid,
    session_id: Option<Uuid>,
    work_task_id: Option<Uuid>,
    work_run_id: Option<Uuid>,
    is_routine: bool,
}

/// What [`erase`] leaves to the owners of these accounts, in words for `caller_id`.
pub async fn remaining(
    backend: &Backend,
    caller_id: Uuid,
    webhook_ids: &[String],
    user_id: &str,
) -> Result<Vec<String>> {
    let automations = sqlx::query_as(
        "SELECT id, CASE WHEN user_id = $3 THEN name END FROM automations JOIN automation_texts USING (id)
         JOIN line_accounts ON deliver_to->'lineOaId' = to_jsonb(line_oa_id)
         WHERE webhook_id = ANY($1) AND deliver_to IS NOT NULL AND deliver_to->>'to' = $2 ORDER BY id",
    );
    let automations: Vec<(Uuid, Option<Vec<u8>>)> =
        automations.bind(webhook_ids).bind(user_id).bind(caller_id).fetch_all(&backend.db).await?;
    let mut remaining = Vec::new();
    for (id, name) in automations {
        let name = name.map(|name| backend.vault.open_text(&name_place(id), &name)).transpose()?;
        let automation =
            name.map_or("Another user's automation".into(), |name| format!("The automation \"{name}\" ({id})"));
        remaining.push(format!("{automation} names this user in deliverTo. Change or delete it."));
    }
    let routines = sqlx::query_scalar(
        "SELECT DISTINCT work_task_id FROM automation_traces JOIN line_accounts USING (line_oa_id)
         WHERE webhook_id = ANY($1) AND line_user_id = $2 AND is_routine",
    );
    let routines: Vec<Uuid> = routines.bind(webhook_ids).bind(user_id).fetch_all(&backend.db).await?;
    remaining.extend(routines.iter().map(|id| {
        format!("A routine told the Work task {id} of this user. Its files and later runs may repeat that. Delete it to be sure.")
    }));
    Ok(remaining)
}

/// A run that has ended, or a chat or task that is gone, needs nothing more.
fn unless_over(result: Result<()>) -> Result<()> {
    match result {
        Err(Error::Conflict(_) | Error::NotFound(_)) => Ok(()),
        result => result,
    }
}
