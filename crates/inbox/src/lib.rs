//! Each user's notifications: what went wrong that only they can put right.

mod read;

use baton_vault::{Place, Vault};
pub use read::*;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::ToSchema;
use uuid::Uuid;

const KEPT: i64 = 500;
const TITLE_LIMIT: usize = 200;
const BODY_LIMIT: usize = 1000;

pub struct Notice<'a> {
    /// Such as `automation-failed`.
    pub kind: &'a str,
    pub title: &'a str,
    pub body: Option<&'a str>,
    /// The console's page for it, as a path.
    pub href: Option<&'a str>,
    /// A user hears of each key once. It is stored in the clear, so build it from ids.
    pub dedup_key: &'a str,
}

/// The encrypted part of a notification.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = NotificationContent)]
pub struct Content {
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub href: Option<String>,
}

/// Says whether the notice was new. It is one statement, and a repeat or a deleted user does not fail the transaction.
pub async fn notify(db: &mut PgConnection, vault: &Vault, user_id: Uuid, notice: Notice<'_>) -> sqlx::Result<bool> {
    let id = Uuid::new_v4();
    let content = Content {
        title: baton_text::cut(notice.title, TITLE_LIMIT).into(),
        body: notice.body.map(|body| baton_text::cut(body, BODY_LIMIT).into()),
        href: notice.href.map(Into::into),
    };
    // A burst gets a millisecond each, since the time is also the cursor for paging.
    sqlx::query_scalar(
        "WITH added AS (
             INSERT INTO notifications (id, user_id, dedup_key, kind, content, created_at)
             SELECT $1, id, $3, $4, $5, greatest(
                 date_trunc('milliseconds', clock_timestamp()),
                 (SELECT max(created_at) + interval '1 ms' FROM notifications WHERE user_id = $2))
             FROM users WHERE id = $2 FOR KEY SHARE
             ON CONFLICT DO NOTHING RETURNING id
         ), pruned AS (
             DELETE FROM notifications WHERE id IN (
                 SELECT id FROM notifications WHERE user_id = $2 AND EXISTS (SELECT FROM added) AND created_at <= (
                     SELECT created_at FROM notifications WHERE user_id = $2
                     ORDER BY created_at DESC OFFSET $6 - 1 LIMIT 1)
                 FOR UPDATE SKIP LOCKED)
         )
         SELECT EXISTS (SELECT FROM added)",
    )
    .bind(id)
    .bind(user_id)
    .bind(notice.dedup_key)
    .bind(notice.kind)
    .bind(vault.seal_json(&place(id), &content))
    .bind(KEPT)
    .fetch_one(db)
    .await
}

fn place(id: Uuid) -> Place {
    Place::new("notifications.content", id)
}
