//! A user's view of their inbox.

use std::time::Duration;

use baton_backend::Backend;
use baton_error::{Error, Result};
use futures::Stream;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{Content, place};

const POLL_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Notification {
    pub id: Uuid,
    /// The cursor for [`follow`].
    #[serde(skip)]
    pub position: i64,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(flatten)]
    pub content: Content,
    pub created_at: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_at: Option<i64>,
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    /// Only those with an earlier `createdAt`.
    pub before: Option<i64>,
    /// 50 by default.
    #[param(minimum = 1, maximum = 100)]
    pub limit: Option<i64>,
    pub unread: Option<bool>,
}

#[derive(sqlx::FromRow)]
struct Row {
    id: Uuid,
    position: i64,
    kind: String,
    content: Vec<u8>,
    created_at: chrono::DateTime<chrono::Utc>,
    read_at: Option<chrono::DateTime<chrono::Utc>>,
}

/// Newest first.
pub async fn list(backend: &Backend, user_id: Uuid, filter: Filter) -> Result<Vec<Notification>> {
    let limit = baton_text::page_size(filter.limit, 50, 100)?;
    let rows = sqlx::query_as(
        "SELECT * FROM notifications
         WHERE user_id = $1 AND content IS NOT NULL AND (read_at IS NULL OR $2 IS NOT TRUE)
             AND coalesce(extract(epoch FROM created_at) * 1000 < $3, true)
         ORDER BY created_at DESC LIMIT $4",
    );
    let rows = rows.bind(user_id).bind(filter.unread).bind(filter.before).bind(limit).fetch_all(&backend.db).await?;
    rows.into_iter().map(|row| open(backend, row)).collect()
}

/// Those past the position `after`, or with none those that arrive from now on. It never ends.
pub async fn follow(
    backend: Backend,
    user_id: Uuid,
    after: Option<i64>,
) -> Result<impl Stream<Item = Result<Notification>>> {
    let start = sqlx::query_scalar("SELECT coalesce($2, max(position), 0) FROM notifications WHERE user_id = $1");
    let start: i64 = start.bind(user_id).bind(after).fetch_one(&backend.db).await?;
    Ok(async_stream::try_stream! {
        // Transactions commit out of order, so a cursor that moved on could skip one.
        let mut sent = Vec::new();
        loop {
            let rows = sqlx::query_as::<_, Row>(
                "SELECT * FROM notifications
                 WHERE user_id = $1 AND content IS NOT NULL AND position > $2 AND position <> ALL($3)
                 ORDER BY position",
            );
            let rows = rows.bind(user_id).bind(start).bind(&sent).fetch_all(&backend.db).await?;
            for row in rows {
                sent.push(row.position);
                yield open(&backend, row)?;
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    })
}

pub async fn unread_count(backend: &Backend, user_id: Uuid) -> Result<i64> {
    let count = sqlx::query_scalar(
        "SELECT count(*) FROM notifications WHERE user_id = $1 AND content IS NOT NULL AND read_at IS NULL",
    );
    Ok(count.bind(user_id).fetch_one(&backend.db).await?)
}

/// Marks one notification, or with no `id` all of them.
pub async fn mark_read(backend: &Backend, user_id: Uuid, id: Option<Uuid>) -> Result<()> {
    let mark = sqlx::query(
        "UPDATE notifications SET read_at = now() WHERE user_id = $1 AND id = coalesce($2, id) AND read_at IS NULL",
    );
    mark.bind(user_id).bind(id).execute(&backend.db).await?;
    Ok(())
}

pub async fn delete(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<()> {
    let delete = sqlx::query(
        "UPDATE notifications SET content = NULL WHERE user_id = $1 AND id = $2 AND content IS NOT NULL RETURNING id",
    );
    delete.bind(user_id).bind(id).fetch_optional(&backend.db).await?.map(drop).ok_or(Error::NotFound("Notification"))
}

fn open(backend: &Backend, row: Row) -> Result<Notification> {
    Ok(Notification {
        id: row.id,
        position: row.position,
        kind: row.kind,
        content: backend.vault.open_json(&place(row.id), &row.content)?,
        created_at: row.created_at.timestamp_millis(),
        read_at: row.read_at.map(|at| at.timestamp_millis()),
    })
}
