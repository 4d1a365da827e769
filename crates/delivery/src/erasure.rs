//! Takes a user out of what is parked or dead, or removes all that an account has.

use anyhow::Result;
use baton_backend::Backend;
use baton_lease::Lease;
use sqlx::{PgConnection, PgExecutor};
use uuid::Uuid;

use crate::lines::{Row, place, promote};
use crate::{Address, Destination, Mentions, Parcel, post};

const BATCH: usize = 200;

/// Erases one user from one account's deliveries.
pub struct Eraser<'a, F> {
    pub backend: &'a Backend,
    pub lease: &'a Lease,
    pub webhook_id: &'a str,
    pub user_id: &'a str,
    pub mentions: Mentions,
    /// What is left of a parcel that may hold other people's things too, if anything is.
    pub without_user: F,
}

impl<F: Fn(Destination, Parcel) -> Option<Parcel>> Eraser<'_, F> {
    /// Says whether it changed anything. What a courier holds is out of its reach: see [`crate::Courier::park_user`].
    pub async fn run(&self) -> Result<bool> {
        let found = sqlx::query_as(
            "WITH theirs AS MATERIALIZED (SELECT id, webhook_id, chats FROM deliveries WHERE chats || mentions @> ARRAY[$2])
             SELECT id, chats = ARRAY[$2] FROM theirs WHERE webhook_id = $1",
        );
        let found: Vec<(Uuid, bool)> =
            found.bind(self.webhook_id).bind(self.user_id).fetch_all(&self.backend.db).await?;
        let mut own = Vec::new();
        let mut is_changed = false;
        for (id, is_own) in found {
            if is_own {
                own.push(id);
            } else {
                let mut transaction = self.lease.begin(&self.backend.db).await?;
                is_changed |= self.rewrite(&mut transaction, id).await?;
                transaction.commit().await?;
            }
        }
        for ids in own.chunks(BATCH) {
            let mut transaction = self.lease.begin(&self.backend.db).await?;
            post::withdraw(&mut transaction, ids).await?;
            transaction.commit().await?;
        }
        Ok(is_changed || !own.is_empty())
    }

    /// What is left keeps its place in the other chats' lines.
    async fn rewrite(&self, db: &mut PgConnection, id: Uuid) -> Result<bool> {
        let row = sqlx::query_as::<_, Row>("SELECT * FROM deliveries WHERE id = $1 FOR UPDATE").bind(id);
        let Some(row) = row.fetch_optional(&mut *db).await? else { return Ok(false) };
        let (vault, to) = (&self.backend.vault, Address::new(self.webhook_id, row.destination));
        let whole = row.open(vault).ok();
        let Some(rest) = whole.clone().and_then(|whole| (self.without_user)(to.destination, whole)) else {
            return Ok(post::withdraw(db, &[id]).await.map(|_| true)?);
        };
        if whole.is_some_and(|whole| whole.payload == rest.payload) {
            return Ok(false);
        }
        let mut chats: Vec<String> = sqlx::query_scalar(
            "WITH rest AS (
               UPDATE deliveries SET chats = array_remove(chats, $2), event_id = $3, payload = $4, mentions = $5
               WHERE id = $1 RETURNING *
             ), turn AS (
               DELETE FROM delivery_turns
               WHERE (webhook_id, destination, chat, position) = (SELECT webhook_id, destination, $2, position FROM rest)
             )
             SELECT chats FROM rest",
        )
        .bind(id)
        .bind(self.user_id)
        .bind(rest.event_id.as_deref())
        .bind(vault.seal(&place(id), &rest.payload))
        .bind((self.mentions)(to.destination, &rest.payload))
        .fetch_one(&mut *db)
        .await?;
        chats.push(self.user_id.into());
        promote(db, &to, &chats).await?;
        Ok(true)
    }
}

/// How many of these accounts' unverified bodies mention the user.
pub async fn count_unverified(db: impl PgExecutor<'_>, webhook_ids: &[String], user_id: &str) -> sqlx::Result<i64> {
    let count = sqlx::query_scalar(
        "WITH theirs AS MATERIALIZED (SELECT webhook_id, destination FROM deliveries WHERE chats || mentions @> ARRAY[$2])
         SELECT count(*) FROM theirs WHERE webhook_id = ANY($1) AND destination = 'unverified'",
    );
    count.bind(webhook_ids).bind(user_id).fetch_one(db).await
}

/// Removes up to `most` of an account's deliveries, and says how many.
pub async fn purge(db: &mut PgConnection, webhook_id: &str, most: i64) -> sqlx::Result<u64> {
    // The last in line go first, so that none comes to the front and is sent.
    let ids = sqlx::query_scalar(
        "SELECT id FROM deliveries WHERE webhook_id = $1 ORDER BY dead_at IS NULL DESC, position DESC LIMIT $2",
    );
    let ids: Vec<Uuid> = ids.persistent(false).bind(webhook_id).bind(most).fetch_all(&mut *db).await?;
    post::withdraw(db, &ids).await.map(|_| ids.len() as u64)
}
