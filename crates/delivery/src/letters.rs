//! Parked deliveries and dead letters, as their owner sees them. The caller says which accounts that owner may see.

use std::fmt::{self, Display};

use baton_backend::Backend;
use baton_error::{Error, Result};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::lines::promote;
use crate::{Address, Destination, post};

/// Dead letters hold what users wrote, so they go only when replayed or discarded, or with their account.
#[derive(Serialize, sqlx::FromRow, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Letter {
    pub id: Uuid,
    /// Pass the last one as `before` for the next page.
    pub position: i64,
    pub webhook_id: String,
    /// Absent for an account that exists only as a hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_oa_id: Option<i64>,
    pub destination: Destination,
    pub state: State,
    pub chats: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event_id: Option<String>,
    pub attempts: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_error: Option<String>,
    pub parked_at: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_attempt_at: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, sqlx::Type, ToSchema)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
#[schema(as = DeliveryState)]
pub enum State {
    Retrying,
    Dead,
}

/// A count that stopped past a limit, so that a backlog is no slower to count than to list. It shows as `10000+` then.
#[derive(Clone, Copy)]
pub struct Count {
    found: i64,
    most: i64,
}

/// The accounts to look at, by their webhook ids. `None` is every account, hash-only ones too.
pub type Visible<'a> = Option<&'a [String]>;

/// Newest first.
pub async fn list(
    backend: &Backend,
    visible: Visible<'_>,
    state: Option<State>,
    before: Option<i64>,
    limit: i64,
) -> Result<Vec<Letter>> {
    // One walk of an index for each account and state, so the cost follows the page's size and not the backlog's.
    let letters = sqlx::query_as(
        "WITH RECURSIVE everyone (webhook_id) AS (
           SELECT min(webhook_id) FROM deliveries WHERE $1::text[] IS NULL
           UNION ALL
           SELECT (SELECT min(webhook_id) FROM deliveries WHERE webhook_id > everyone.webhook_id) FROM everyone
           WHERE webhook_id IS NOT NULL
         ), page AS (
           SELECT latest.* FROM unnest(coalesce($1, ARRAY(TABLE everyone))) AS account, unnest($2) AS is_retrying, LATERAL (
             SELECT * FROM deliveries WHERE webhook_id = account AND (dead_at IS NULL) = is_retrying AND position < $3
             ORDER BY position DESC LIMIT $4
           ) AS latest ORDER BY position DESC LIMIT $4
         )
         SELECT id, position, webhook_id, line_oa_id, destination, chats, event_id, attempts, last_error,
           CASE WHEN dead_at IS NULL THEN 'retrying' ELSE 'dead' END AS state,
           (extract(epoch FROM parked_at) * 1000)::bigint AS parked_at, (extract(epoch FROM due_at) * 1000)::bigint AS next_attempt_at
         FROM page LEFT JOIN line_accounts USING (webhook_id) ORDER BY position DESC",
    );
    let letters = letters.bind(visible).bind(state.map_or(vec![true, false], |state| vec![state == State::Retrying]));
    Ok(letters.bind(before.unwrap_or(i64::MAX)).bind(limit).fetch_all(&backend.db).await?)
}

/// How many are retrying, and how many are dead, each up to `most`.
pub async fn count(backend: &Backend, visible: Visible<'_>, most: i64) -> Result<(Count, Count)> {
    let counts = sqlx::query_as(
        "WITH visible AS NOT MATERIALIZED (SELECT * FROM deliveries WHERE $1::text[] IS NULL OR webhook_id = ANY($1))
         SELECT (SELECT count(*) FROM (SELECT FROM visible WHERE dead_at IS NULL LIMIT $2) AS retrying),
           (SELECT count(*) FROM (SELECT FROM visible WHERE dead_at IS NOT NULL LIMIT $2) AS dead)",
    );
    let (retrying, dead) = counts.persistent(false).bind(visible).bind(most + 1).fetch_one(&backend.db).await?;
    Ok((Count { found: retrying, most }, Count { found: dead, most }))
}

/// Puts dead letters back in line, with a new retry window, and has those that are retrying tried now.
/// Without `id` it replays all, and says how many.
pub async fn replay(backend: &Backend, visible: Visible<'_>, id: Option<Uuid>) -> Result<usize> {
    let mut transaction = backend.db.begin().await?;
    let groups: Vec<(String, Destination, Vec<String>, i64)> = sqlx::query_as(
        "WITH chosen AS (
           SELECT id, webhook_id, destination, dead_at FROM deliveries
           WHERE ($1::text[] IS NULL OR webhook_id = ANY($1)) AND ($2::uuid IS NULL OR id = $2)
         ), revived AS (
           UPDATE deliveries SET dead_at = NULL, parked_at = now(), attempts = 0, strikes = 0, failed_at = NULL
           WHERE id IN (SELECT id FROM chosen) AND dead_at IS NOT NULL RETURNING id, webhook_id, destination, chats, position
         ), lined_up AS (
           INSERT INTO delivery_turns SELECT webhook_id, destination, unnest(chats), position, id FROM revived
         ), hurried AS (
           UPDATE deliveries SET due_at = now() WHERE id IN (SELECT id FROM chosen WHERE dead_at IS NULL) AND due_at > now()
         )
         SELECT webhook_id, destination, array_remove(array_agg(chat), NULL), count(*) FROM (
           SELECT webhook_id, destination, chats[1] AS chat FROM revived
           UNION ALL SELECT webhook_id, destination, NULL FROM chosen WHERE dead_at IS NULL
         ) replayed GROUP BY 1, 2 ORDER BY 1, 2",
    )
    .persistent(false)
    .bind(visible)
    .bind(id)
    .fetch_all(&mut *transaction)
    .await?;
    if id.is_some() && groups.is_empty() {
        return Err(Error::NotFound("Delivery"));
    }
    for (webhook_id, destination, chats, _) in &groups {
        promote(&mut transaction, &Address::new(webhook_id.as_str(), *destination), chats).await?;
    }
    transaction.commit().await?;
    for (webhook_id, ..) in &groups {
        post::nudge(backend.clone(), webhook_id.clone()).await;
    }
    Ok(groups.iter().map(|(.., count)| *count as usize).sum())
}

pub async fn discard(backend: &Backend, visible: Visible<'_>, id: Uuid) -> Result<()> {
    let discard = sqlx::query(
        "DELETE FROM deliveries WHERE ($1::text[] IS NULL OR webhook_id = ANY($1)) AND id = $2 AND dead_at IS NOT NULL",
    );
    let discarded = discard.bind(visible).bind(id).execute(&backend.db).await?.rows_affected();
    if discarded == 0 { Err(Error::NotFound("Dead letter")) } else { Ok(()) }
}

impl Count {
    pub fn get(self) -> i64 {
        self.found.min(self.most)
    }
}

impl Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.get(), if self.found > self.most { "+" } else { "" })
    }
}
