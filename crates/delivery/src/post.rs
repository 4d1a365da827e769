//! Adding and removing parked deliveries from outside their courier, in the caller's transaction.

use baton_backend::Backend;
use baton_queue::{Content, Entry};
use baton_vault::Vault;
use sqlx::{PgConnection, PgExecutor, Result};
use uuid::Uuid;

use crate::lines::{insert, promote, take_out};
use crate::{Address, Destination, Parcel};

/// A second parcel with the same id is not added, and none mentions anyone. [`nudge`] the account after the commit.
pub async fn add(db: &mut PgConnection, vault: &Vault, to: &Address, id: Uuid, parcel: &Parcel) -> Result<()> {
    insert(db, vault, to, &[(id, parcel)], |_, _| Vec::new()).await?;
    promote(db, to, &[parcel.chat().to_string()]).await.map(drop)
}

/// Removes those of the deliveries that are parked or dead. Gives the accounts to [`nudge`] after the commit.
pub async fn withdraw(db: &mut PgConnection, ids: &[Uuid]) -> Result<Vec<String>> {
    let groups = sqlx::query_as(
        "SELECT webhook_id, destination, array_agg(id) FROM deliveries WHERE id = ANY($1) GROUP BY 1, 2 ORDER BY 1, 2",
    );
    let groups: Vec<(String, Destination, Vec<Uuid>)> = groups.bind(ids).fetch_all(&mut *db).await?;
    for (webhook_id, destination, ids) in &groups {
        let chats = take_out(db, ids, &[]).await?;
        promote(db, &Address::new(webhook_id.as_str(), *destination), &chats).await?;
    }
    Ok(groups.into_iter().map(|(webhook_id, ..)| webhook_id).collect())
}

/// Has the account's worker look for what is due. If this is lost, it looks within a minute anyway.
pub async fn nudge(backend: Backend, webhook_id: String) {
    backend.nats.store(&Entry::new(webhook_id, Content::Due)).await.ok();
}

/// Those of the deliveries that will not be tried again: a dead letter with its last error, and one that is gone with none.
pub async fn ended(db: impl PgExecutor<'_>, ids: &[Uuid]) -> Result<Vec<(Uuid, Option<String>)>> {
    let ended = sqlx::query_as(
        "SELECT id, last_error FROM unnest($1::uuid[]) AS asked (id) LEFT JOIN deliveries USING (id)
         WHERE position IS NULL OR dead_at IS NOT NULL",
    );
    ended.persistent(false).bind(ids).fetch_all(db).await
}
