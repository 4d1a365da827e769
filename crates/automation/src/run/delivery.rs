//! A run's answer on its way to LINE.
//!
//! It is parked under the run's id in the transaction in which it arrives. From there the account's worker sends it in
//! that chat's order, and [`report`]s. The sweep ends the runs whose delivery ended in any other way.

use anyhow::Result;
use baton_backend::Backend;
use baton_delivery::{Address, Destination, Parcel, post};
use baton_job::{Failure, Transaction};
use baton_messaging::message::texts;
use baton_messaging::{Speech, Utterance, plain_text};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use uuid::Uuid;

use super::settle::settle;
use crate::DeliverTo;
use crate::deliver_to::usable_account;

/// A `deliverTo` that was checked as its run started.
#[derive(Serialize, Deserialize)]
pub(super) struct Recipient {
    webhook_id: String,
    to: String,
}

/// Ends the run whose answer LINE has taken, or has refused for this cause.
pub async fn report(backend: &Backend, run_id: Uuid, refusal: Option<&str>) -> Result<()> {
    let failure =
        refusal.map(|cause| Failure::permanent("delivery-refused", format!("Its answer was not sent: {cause}")));
    end(backend, run_id, failure).await
}

/// Whether the run's owner may still speak through this account. To replay an ended run's answer is its own permission,
/// but a run that is gone, as with its owner, has none.
pub async fn is_allowed(backend: &Backend, run_id: Uuid, line_oa_id: i64) -> Result<bool> {
    let run = sqlx::query_as(
        "SELECT user_id, is_active, finished_at IS NOT NULL FROM automation_runs run JOIN users ON users.id = user_id
         WHERE run.id = $1",
    );
    let run = run.bind(run_id).fetch_optional(&backend.db).await?;
    let Some((user_id, is_active, has_ended)) = run else { return Ok(false) };
    Ok(has_ended || is_active && usable_account(backend, user_id, line_oa_id).await?.is_some())
}

impl Recipient {
    pub async fn find(backend: &Backend, user_id: Uuid, wanted: &DeliverTo) -> Result<Self, Failure> {
        let account = usable_account(backend, user_id, wanted.line_oa_id).await?.ok_or_else(|| {
            let detail = "The LINE account in its deliverTo was deleted, or is no longer yours to use. Choose another";
            Failure::permanent("line-account-missing", detail)
        })?;
        Ok(Self { webhook_id: account.webhook_id, to: wanted.to.clone() })
    }

    pub async fn of(tx: &mut Transaction, run_id: Uuid) -> sqlx::Result<Option<Self>> {
        let recipient = sqlx::query_scalar("SELECT recipient FROM automation_runs WHERE id = $1").bind(run_id);
        Ok(recipient.fetch_optional(&mut **tx).await?.flatten().map(|Json(recipient)| recipient))
    }

    pub async fn post(self, tx: &mut Transaction, run_id: Uuid, answer: &str) -> Result<()> {
        let messages = texts(&plain_text(answer));
        if messages.is_empty() {
            let failure =
                Failure::permanent("empty-answer", "The answer has no text to send. Ask for a written summary");
            return settle(tx, run_id, Some(&failure)).await.map(drop);
        }
        let wait =
            "UPDATE automation_runs SET delivering = true, deadline = NULL WHERE id = $1 AND finished_at IS NULL";
        if sqlx::query(wait).bind(run_id).execute(&mut **tx).await?.rows_affected() == 0 {
            return Ok(());
        }
        let speech = Speech { utterance: Utterance::new(run_id, &self.to, messages, None), run_id: Some(run_id) };
        let payload = serde_json::to_vec(&speech)?.into();
        let parcel = Parcel { chats: vec![self.to.into()], event_id: None, payload, can_wait: true };
        let address = Address { webhook_id: self.webhook_id.as_str().into(), destination: Destination::Answer };
        let backend = tx.backend().clone();
        post::add(tx, &backend.vault, &address, run_id, &parcel).await?;
        tx.after_commit(post::nudge(backend, self.webhook_id));
        Ok(())
    }
}

/// Takes back the answers of these runs that have not gone out.
pub(crate) async fn withdraw(tx: &mut Transaction, run_ids: &[Uuid]) -> sqlx::Result<()> {
    for webhook_id in post::withdraw(tx, run_ids).await? {
        let nudge = post::nudge(tx.backend().clone(), webhook_id);
        tx.after_commit(nudge);
    }
    Ok(())
}

/// A delivery that went out is removed only after its run has ended, so this never fails one of those.
pub(super) async fn fail_undelivered(backend: &Backend) -> Result<()> {
    let waiting: Vec<Uuid> =
        sqlx::query_scalar("SELECT id FROM automation_runs WHERE delivering").fetch_all(&backend.db).await?;
    if waiting.is_empty() {
        return Ok(());
    }
    for (run_id, last_error) in post::ended(&backend.db, &waiting).await? {
        let detail = match last_error {
            Some(error) => format!("Its answer is a dead letter, which you can replay. The last error: {error}"),
            None => "Its answer was removed before it went out: discarded, or erased with its recipient".into(),
        };
        end(backend, run_id, Some(Failure::permanent("delivery-failed", detail))).await?;
    }
    Ok(())
}

async fn end(backend: &Backend, run_id: Uuid, failure: Option<Failure>) -> Result<()> {
    let mut tx = Transaction::begin(backend).await?;
    settle(&mut tx, run_id, failure.as_ref()).await?;
    Ok(tx.commit().await?)
}
