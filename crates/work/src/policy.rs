//! Named sets of limits. Any member reads them, and writing them is an admin's to call.

mod overrides;

use baton_backend::Backend;
use baton_error::{Error, Result};
use chrono::serde::ts_milliseconds;
use chrono::{DateTime, Utc};
pub use overrides::Overrides;
use serde::Serialize;
use serde_json::{Map, Value};
use sqlx::PgExecutor;
use sqlx::types::Json;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::Member;

const NAME_LIMIT: usize = 100;
const MAX_POLICIES: i64 = 200;

#[derive(Serialize, ToSchema, sqlx::FromRow)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkPolicy)]
pub struct Policy {
    pub id: Uuid,
    pub name: String,
    #[serde(flatten)]
    #[sqlx(json)]
    pub overrides: Overrides,
    #[serde(with = "ts_milliseconds")]
    #[schema(value_type = i64)]
    pub created_at: DateTime<Utc>,
    #[serde(with = "ts_milliseconds")]
    #[schema(value_type = i64)]
    pub updated_at: DateTime<Utc>,
}

/// A policy as an admin sends it: `name`, and any of the fields of [`Overrides`].
pub type Draft = Map<String, Value>;

pub async fn list(backend: &Backend, _: Member) -> Result<Vec<Policy>> {
    Ok(sqlx::query_as("SELECT * FROM work_policies ORDER BY lower(name)").fetch_all(&backend.db).await?)
}

/// In a transaction, the policy then lasts until it ends.
pub async fn exists(db: impl PgExecutor<'_>, id: Uuid) -> Result<bool> {
    let found = sqlx::query("SELECT FROM work_policies WHERE id = $1 FOR KEY SHARE").bind(id).fetch_optional(db);
    Ok(found.await?.is_some())
}

pub async fn create(backend: &Backend, draft: Draft) -> Result<Policy> {
    let insert = "INSERT INTO work_policies (id, name, overrides)
                  SELECT $1, $2, $3 WHERE (SELECT count(*) FROM work_policies) < $4 RETURNING *";
    let full = || Error::TooMany(format!("There are already {MAX_POLICIES} policies. Delete one first"));
    save(backend, insert, Uuid::new_v4(), draft).await?.ok_or_else(full)
}

/// What the draft leaves out returns to its default.
pub async fn replace(backend: &Backend, id: Uuid, draft: Draft) -> Result<Policy> {
    let update = "UPDATE work_policies SET name = $2, overrides = $3, updated_at = now() WHERE id = $1 RETURNING *";
    save(backend, update, id, draft).await?.ok_or(Error::NotFound("Policy"))
}

/// Its tasks return to the defaults.
pub async fn delete(backend: &Backend, id: Uuid) -> Result<()> {
    let delete = sqlx::query("DELETE FROM work_policies WHERE id = $1 RETURNING id").bind(id);
    delete.fetch_optional(&backend.db).await?.map(drop).ok_or(Error::NotFound("Policy"))
}

async fn save(backend: &Backend, sql: &'static str, id: Uuid, mut draft: Draft) -> Result<Option<Policy>> {
    let name = draft.remove("name").unwrap_or_default();
    let name = baton_text::required("name", name.as_str().unwrap_or_default(), NAME_LIMIT)?;
    let save = sqlx::query_as(sql).bind(id).bind(name).bind(Json(Overrides::read(draft)?)).bind(MAX_POLICIES);
    save.fetch_optional(&backend.db).await.map_err(|error| match error.as_database_error() {
        Some(cause) if cause.is_unique_violation() => {
            Error::Conflict(format!("There is already a policy named {name}"))
        }
        _ => error.into(),
    })
}
