//! A user's sessions, page by page.

use baton_backend::Backend;
use baton_error::Result;
use chrono::{DateTime, Utc};
use futures::Stream;
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use super::{Row, Session, find, with_messages};

/// Sessions that a listing holds in memory at once. A batch ends early once its messages fill `BATCH_BYTES`.
const BATCH: usize = 50;
const BATCH_BYTES: i64 = 1 << 20;

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Page {
    /// Without it, every session.
    pub limit: Option<usize>,
    /// The id of the last session seen.
    pub before: Option<Uuid>,
}

/// Latest first. It is a stream because hourly automations leave a user with more sessions than fit in memory.
pub fn list(backend: Backend, user_id: Uuid, page: Page) -> impl Stream<Item = Result<Session>> {
    async_stream::try_stream! {
        let mut left = page.limit.unwrap_or(usize::MAX);
        let mut cursor = position(&backend, user_id, page.before).await?;
        loop {
            let rows = sqlx::query_as::<_, Row>(
                "WITH page AS (
                     SELECT * FROM chat_sessions WHERE user_id = $1 AND (updated_at, id) < ($2, $3)
                     ORDER BY updated_at DESC, id DESC LIMIT $4
                 ), sized AS (
                     SELECT *, sum(bytes) OVER (ORDER BY updated_at DESC, id DESC) - bytes AS bytes_ahead
                     FROM page, LATERAL (
                         SELECT coalesce(sum(octet_length(content)), 0) AS bytes FROM chat_messages
                         WHERE session_id = page.id) AS size
                 )
                 SELECT * FROM sized WHERE bytes_ahead < $5 ORDER BY updated_at DESC, id DESC",
            );
            let rows = rows.bind(user_id).bind(cursor.0).bind(cursor.1).bind(left.min(BATCH) as i64);
            let rows = rows.bind(BATCH_BYTES).fetch_all(&backend.db).await?;
            let Some(last) = rows.last() else { break };
            cursor = (last.updated_at, last.id);
            left -= rows.len();
            for session in with_messages(&backend, rows).await? {
                yield session;
            }
        }
    }
}

/// A page of [`list`] without the messages, so that it costs the same however long the sessions are.
pub async fn headings(backend: &Backend, user_id: Uuid, before: Option<Uuid>, limit: i64) -> Result<Vec<Session>> {
    let (updated_at, id) = position(backend, user_id, before).await?;
    let rows = sqlx::query_as::<_, Row>(
        "SELECT * FROM chat_sessions WHERE user_id = $1 AND (updated_at, id) < ($2, $3)
         ORDER BY updated_at DESC, id DESC LIMIT $4",
    );
    let rows = rows.bind(user_id).bind(updated_at).bind(id).bind(limit).fetch_all(&backend.db).await?;
    rows.into_iter().map(|row| row.open(&backend.vault)).collect()
}

/// Where a page starts in the order of a listing.
async fn position(backend: &Backend, user_id: Uuid, before: Option<Uuid>) -> Result<(DateTime<Utc>, Uuid)> {
    Ok(match before {
        Some(id) => (find(&backend.db, user_id, id).await?.updated_at, id),
        None => (DateTime::<Utc>::MAX_UTC, Uuid::max()),
    })
}
