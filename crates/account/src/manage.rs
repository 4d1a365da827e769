//! Creating, changing and deleting accounts. A user sees their own, and an admin sees all.
//!
//! The hash is written inside the row's transaction, so a change that Redis did not take is not made at all.

mod ids;

use baton_backend::Backend;
use baton_cache::Fields;
use baton_error::{Error, Result};
use baton_queue::partition_of;
use baton_user::{User, roster};
use chrono::Utc;
use serde_json::Value;
use sqlx::{PgExecutor, PgTransaction};
use uuid::Uuid;

use crate::validate::{check_rules, check_urls};
use crate::view::READ_ONLY;
use crate::{AccountFields, Record};

const MAX_ACCOUNTS: i64 = 1000;

/// Which of a user's accounts to list. Each one is decrypted, so a page asks only for those that it shows.
pub enum Choice<'a> {
    All,
    WithIds(&'a [i64]),
    /// Those with a fault, and any two besides, which tells none from one from several.
    Glance,
}

pub async fn list(backend: &Backend, user: &User) -> Result<Vec<Record>> {
    choose(backend, user, Choice::All).await
}

/// Oldest first.
pub async fn choose(backend: &Backend, user: &User, choice: Choice<'_>) -> Result<Vec<Record>> {
    let rows = sqlx::query(
        "WITH visible AS NOT MATERIALIZED (SELECT * FROM line_accounts WHERE deleted_at IS NULL AND ($2 OR owner_id = $1))
         SELECT * FROM visible WHERE ($3::bigint[] IS NULL OR line_oa_id = ANY($3))
           AND (NOT $4 OR webhook_id = ANY(array(SELECT webhook_id FROM line_faults UNION (SELECT webhook_id FROM visible LIMIT 2))))
         ORDER BY created_at",
    );
    let ids = if let Choice::WithIds(ids) = choice { Some(ids) } else { None };
    let rows =
        rows.persistent(false).bind(user.id).bind(user.is_admin).bind(ids).bind(matches!(choice, Choice::Glance));
    let rows = rows.fetch_all(&backend.db).await?;
    Ok(rows.iter().map(|row| Record::open(backend, row)).collect::<Result<_, _>>()?)
}

pub async fn get(backend: &Backend, user: &User, line_oa_id: i64) -> Result<Record> {
    let query = "SELECT * FROM line_accounts WHERE line_oa_id = $1 AND deleted_at IS NULL AND ($3 OR owner_id = $2)";
    find(backend, &backend.db, query, user, line_oa_id).await
}

/// The webhook ids of the accounts that `user` may see. `None` is all of them, hash-only ones too.
pub async fn visible(backend: &Backend, user: &User) -> Result<Option<Vec<String>>> {
    if user.is_admin {
        return Ok(None);
    }
    let ids = sqlx::query_scalar("SELECT webhook_id FROM line_accounts WHERE owner_id = $1");
    Ok(Some(ids.bind(user.id).fetch_all(&backend.db).await?))
}

pub async fn create(backend: &Backend, user: &User, body: &AccountFields) -> Result<Record> {
    let mut record = ids::new_record(backend, user, body).await?;
    body.apply(&mut record.fields, READ_ONLY)?;
    check_rules(&record.fields)?;
    check_urls(backend, &record.fields, &Fields::new()).await?;

    let mut transaction = backend.db.begin().await?;
    roster::lock(&mut transaction, user.id).await?;
    let owned: i64 = sqlx::query_scalar(
        "WITH unburied AS (DELETE FROM line_accounts WHERE deleted_at IS NOT NULL AND (line_oa_id = $2 OR webhook_id = $3)),
         adopted AS (DELETE FROM line_hash_copies WHERE webhook_id = $3)
         SELECT count(*) FROM line_accounts WHERE owner_id = $1",
    )
    .bind(user.id)
    .bind(record.line_oa_id)
    .bind(&record.webhook_id)
    .fetch_one(&mut *transaction)
    .await?;
    if owned >= MAX_ACCOUNTS {
        return Err(Error::Conflict(format!("A user can have {MAX_ACCOUNTS} LINE accounts at most")));
    }
    let inserted = sqlx::query(
        "INSERT INTO line_accounts (line_oa_id, webhook_id, partition, owner_id, fields, revision, created_at, updated_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $7) ON CONFLICT DO NOTHING",
    )
    .bind(record.line_oa_id)
    .bind(&record.webhook_id)
    .bind(i16::from(partition_of(&record.webhook_id)))
    .bind(user.id)
    .bind(record.sealed_fields(backend))
    .bind(record.revision)
    .bind(record.created_at)
    .execute(&mut *transaction)
    .await?;
    if inserted.rows_affected() == 0 {
        return Err(taken());
    }
    record.write_hash(backend, &[]).await.map_err(no_redis)?;
    transaction.commit().await?;
    Ok(record)
}

/// Changes the fields that `body` names, and leaves the rest.
pub async fn change(backend: &Backend, user: &User, line_oa_id: i64, body: &AccountFields) -> Result<Record> {
    // Names are looked up before the lock is taken, since a worker may be waiting for it.
    let before = get(backend, user, line_oa_id).await?.fields;
    let mut after = before.clone();
    body.apply(&mut after, READ_ONLY)?;
    check_urls(backend, &after, &before).await?;

    let (transaction, mut record) = lock(backend, user, line_oa_id).await?;
    let ids = [("lineOaId", Value::from(line_oa_id)), ("webhookId", record.webhook_id.as_str().into())];
    if let Some((name, _)) = ids.iter().find(|(name, id)| body.0.get(*name).is_some_and(|given| given != id)) {
        return Err(Error::invalid(*name, "cannot be changed"));
    }
    body.apply(&mut record.fields, READ_ONLY)?;
    check_rules(&record.fields)?;
    save(backend, transaction, record, &body.0.keys().map(String::as_str).collect::<Vec<_>>()).await
}

/// Takes the account's lock, for a change to something that belongs to it. End it with [`publish`].
pub async fn lock(backend: &Backend, user: &User, line_oa_id: i64) -> Result<(PgTransaction<'static>, Record)> {
    let mut transaction = backend.db.begin().await?;
    let query = "SELECT * FROM line_accounts WHERE line_oa_id = $1 AND deleted_at IS NULL AND ($3 OR owner_id = $2) FOR NO KEY UPDATE";
    let record = find(backend, &mut *transaction, query, user, line_oa_id).await?;
    Ok((transaction, record))
}

/// Commits under a new revision, which the workers notice within a second.
pub async fn publish(backend: &Backend, transaction: PgTransaction<'_>, record: Record) -> Result<()> {
    save(backend, transaction, record, &[]).await.map(drop)
}

/// The worker ends the account's sessions within seconds, and removes the rest an hour later.
pub async fn delete(backend: &Backend, user: &User, line_oa_id: i64) -> Result<()> {
    let (mut transaction, record) = lock(backend, user, line_oa_id).await?;
    // A worker that saw the hash just before the row was committed has kept a copy, as of another system's.
    let bury = sqlx::query(
        "WITH copy AS (DELETE FROM line_hash_copies WHERE webhook_id = $1)
         UPDATE line_accounts SET deleted_at = now(), owner_id = NULL WHERE webhook_id = $1",
    );
    bury.bind(&record.webhook_id).execute(&mut *transaction).await?;
    backend.cache.delete_config(&record.webhook_id).await.map_err(no_redis)?;
    Ok(transaction.commit().await?)
}

async fn find(
    backend: &Backend,
    db: impl PgExecutor<'_>,
    query: &'static str,
    user: &User,
    line_oa_id: i64,
) -> Result<Record> {
    let row = sqlx::query(query).bind(line_oa_id).bind(user.id).bind(user.is_admin).fetch_optional(db).await?;
    Ok(Record::open(backend, &row.ok_or(Error::NotFound("LINE account"))?)?)
}

async fn save(
    backend: &Backend,
    mut transaction: PgTransaction<'_>,
    record: Record,
    changed: &[&str],
) -> Result<Record> {
    let record = Record { revision: Uuid::new_v4(), updated_at: Utc::now(), ..record };
    sqlx::query("UPDATE line_accounts SET fields = $2, revision = $3, updated_at = $4 WHERE line_oa_id = $1")
        .bind(record.line_oa_id)
        .bind(record.sealed_fields(backend))
        .bind(record.revision)
        .bind(record.updated_at)
        .execute(&mut *transaction)
        .await?;
    record.write_hash(backend, changed).await.map_err(no_redis)?;
    transaction.commit().await?;
    Ok(record)
}

fn taken() -> Error {
    Error::Conflict("Another account has this lineOaId or webhookId".into())
}

fn no_redis(error: anyhow::Error) -> Error {
    tracing::warn!("cannot keep a hash in step: {error:#}");
    Error::Unavailable("Redis cannot be reached, so nothing was changed. Try again shortly".into())
}
