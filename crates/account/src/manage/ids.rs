//! A new account's ids. They are random, unless an admin chooses them, which adopts the hash that they name.

use baton_backend::Backend;
use baton_cache::Fields;
use baton_error::{Error, Result};
use baton_queue::partition_of;
use baton_user::User;
use chrono::Utc;
use serde_json::Value;
use uuid::Uuid;

use super::{no_redis, taken};
use crate::field::names;
use crate::{AccountFields, Record};

pub async fn new_record(backend: &Backend, user: &User, body: &AccountFields) -> Result<Record> {
    match wanted_ids(user, body)? {
        (None, None) => Ok(blank(user, None, None)),
        (line_oa_id, webhook_id) => adopt(backend, user, line_oa_id, webhook_id).await,
    }
}

fn wanted_ids(user: &User, body: &AccountFields) -> Result<(Option<i64>, Option<String>)> {
    let given = |name| body.0.get(name).filter(|id| !id.is_null());
    if !user.is_admin && given("lineOaId").or(given("webhookId")).is_some() {
        return Err(Error::Forbidden("Only an admin may choose lineOaId or webhookId".into()));
    }
    Ok((given("lineOaId").map(line_oa_id).transpose()?, given("webhookId").map(webhook_id).transpose()?))
}

fn line_oa_id(given: &Value) -> Result<i64> {
    let id = given.as_i64().filter(|id| (1..1 << 53).contains(id));
    id.ok_or(Error::invalid("lineOaId", "must be a whole number from 1 to 2^53"))
}

fn webhook_id(given: &Value) -> Result<String> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    let id = given.as_str().filter(|id| baton_line::is_id(id) && id.bytes().all(is_plain));
    id.map(Into::into).ok_or(Error::invalid("webhookId", "must be 1 to 128 letters, digits, dots, - or _"))
}

/// Starts from the hash that these ids name, if there is one.
async fn adopt(backend: &Backend, user: &User, line_oa_id: Option<i64>, webhook_id: Option<String>) -> Result<Record> {
    let (is_taken, served_as): (bool, Option<String>) = sqlx::query_as(
        "SELECT EXISTS (SELECT FROM line_accounts WHERE deleted_at IS NULL AND (line_oa_id = $1 OR webhook_id = $2)),
           (SELECT webhook_id FROM line_hash_copies WHERE line_oa_id = $1 AND fields IS NOT NULL ORDER BY webhook_id = $2 DESC LIMIT 1)",
    )
    .bind(line_oa_id)
    .bind(&webhook_id)
    .fetch_one(&backend.db)
    .await?;
    if is_taken || webhook_id.as_ref().zip(served_as.as_ref()).is_some_and(|(wanted, served)| wanted != served) {
        return Err(taken());
    }
    let Some(webhook_id) = webhook_id.or(served_as) else { return Ok(blank(user, line_oa_id, None)) };
    let (mut hash, _) = backend.cache.config(&webhook_id, partition_of(&webhook_id)).await.map_err(no_redis)?;
    let its_id = hash.get("lineOaId").and_then(|id| id.trim().parse().ok()).filter(|&id: &i64| id != 0);
    if its_id.zip(line_oa_id).is_some_and(|(its, wanted)| its != wanted) {
        return Err(Error::Conflict("The hash with this webhookId has another lineOaId".into()));
    }
    let known = names(|_| true);
    hash.retain(|name, value| known.contains(&name.as_str()) && !value.trim().is_empty());
    Ok(Record { fields: hash, ..blank(user, line_oa_id.or(its_id), Some(webhook_id)) })
}

fn blank(user: &User, line_oa_id: Option<i64>, webhook_id: Option<String>) -> Record {
    let now = Utc::now();
    Record {
        line_oa_id: line_oa_id.unwrap_or_else(|| rand::random_range(1 << 40..1 << 53)),
        webhook_id: webhook_id.unwrap_or_else(|| format!("{:032x}", rand::random::<u128>())),
        owner_id: Some(user.id),
        fields: Fields::new(),
        revision: Uuid::new_v4(),
        created_at: now,
        updated_at: now,
        is_deleted: false,
    }
}
