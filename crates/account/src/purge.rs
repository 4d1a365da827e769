//! The end of an account: an hour after it was deleted, or a week after another system deleted its hash.

use sqlx::{PgConnection, Result};

/// The webhook id of one of the partition's accounts whose time is up. It is locked, so that no new account takes its id.
///
/// Where another system's hash has taken the id over, only the old account's row goes, and what was stored under the id stays.
pub async fn next(db: &mut PgConnection, partition: u8) -> Result<Option<String>> {
    let next = sqlx::query_scalar(
        "WITH expired AS (
           SELECT webhook_id, EXISTS (SELECT FROM line_hash_copies WHERE webhook_id = account.webhook_id) AS is_taken_over
           FROM line_accounts account WHERE partition = $1 AND deleted_at < now() - interval '1 hour'
         ), taken_over AS (
           DELETE FROM line_accounts
           WHERE webhook_id = ANY(array(SELECT webhook_id FROM expired WHERE is_taken_over)) AND deleted_at IS NOT NULL
         ), account AS (
           SELECT webhook_id FROM line_accounts
           WHERE webhook_id = (SELECT min(webhook_id) FROM expired WHERE NOT is_taken_over) AND deleted_at IS NOT NULL FOR UPDATE
         ), hash AS (
           SELECT webhook_id FROM line_hash_copies
           WHERE partition = $1 AND fields IS NULL AND updated_at < now() - interval '7 days' LIMIT 1 FOR UPDATE
         )
         TABLE account UNION ALL TABLE hash LIMIT 1",
    );
    next.bind(i16::from(partition)).fetch_optional(db).await
}

/// Call it in the transaction of [`next`], once nothing else is left of the account.
pub async fn finish(db: &mut PgConnection, webhook_id: &str) -> Result<()> {
    let finish = sqlx::query(
        "WITH account AS (DELETE FROM line_accounts WHERE webhook_id = $1 AND deleted_at IS NOT NULL),
         hash AS (DELETE FROM line_hash_copies WHERE webhook_id = $1 AND fields IS NULL)
         DELETE FROM line_faults WHERE webhook_id = $1",
    );
    finish.bind(webhook_id).execute(db).await.map(drop)
}
