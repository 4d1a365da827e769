//! An account's row in PostgreSQL, and the hash that is made from it.

use anyhow::Result;
use baton_backend::Backend;
use baton_cache::Fields;
use baton_vault::Place;
use chrono::{DateTime, Utc};
use sqlx::Row;
use uuid::Uuid;

use crate::Account;
use crate::field::{Home, names};

pub(crate) const REVISION: &str = "batonRevision";

/// The functions in [`crate::manage`] give one only to a caller who may use the account.
pub struct Record {
    pub line_oa_id: i64,
    pub webhook_id: String,
    pub owner_id: Option<Uuid>,
    pub(crate) fields: Fields,
    pub(crate) revision: Uuid,
    pub(crate) created_at: DateTime<Utc>,
    pub(crate) updated_at: DateTime<Utc>,
    pub(crate) is_deleted: bool,
}

impl Record {
    pub fn account(&self) -> Account {
        self.account_with(&self.hash()).0
    }

    pub fn name(&self) -> &str {
        self.fields.get("name").map_or("", String::as_str)
    }

    pub(crate) fn open(backend: &Backend, row: &sqlx::postgres::PgRow) -> Result<Self> {
        let line_oa_id = row.try_get("line_oa_id")?;
        let deleted_at: Option<DateTime<Utc>> = row.try_get("deleted_at")?;
        Ok(Self {
            line_oa_id,
            webhook_id: row.try_get("webhook_id")?,
            owner_id: row.try_get("owner_id")?,
            fields: backend.vault.open_json(&place(line_oa_id), row.try_get("fields")?)?,
            revision: row.try_get("revision")?,
            created_at: row.try_get("created_at")?,
            updated_at: row.try_get("updated_at")?,
            is_deleted: deleted_at.is_some(),
        })
    }

    pub(crate) fn sealed_fields(&self, backend: &Backend) -> Vec<u8> {
        backend.vault.seal_json(&place(self.line_oa_id), &self.fields)
    }

    /// The hash decides what it holds, whoever wrote it. The row adds what Baton keeps out of Redis.
    pub(crate) fn account_with(&self, hash: &Fields) -> (Account, Vec<crate::Problem>) {
        let mut fields = hash.clone();
        fields.extend(self.fields_in(|home| home == Home::Database));
        let (mut account, problems) = Account::read(&self.webhook_id, &fields);
        account.owner_id = self.owner_id;
        account.revision = Some(self.revision);
        account.is_deleted = self.is_deleted;
        (account, problems)
    }

    pub(crate) fn hash(&self) -> Fields {
        let ids = [("lineOaId".into(), self.line_oa_id.to_string()), (REVISION.into(), self.revision.to_string())];
        self.fields_in(|home| home != Home::Database).chain(ids).collect()
    }

    /// Makes the hash say what the row says. `also_unset` names more fields to take out of it.
    pub(crate) async fn write_hash(&self, backend: &Backend, also_unset: &[&str]) -> Result<()> {
        let hash = self.hash();
        let unset = names(|field| {
            !hash.contains_key(field.name) && (field.home != Home::Database || also_unset.contains(&field.name))
        });
        backend.cache.write_config(&self.webhook_id, &hash, &unset, backend.settings.redis.config_ttl()).await
    }

    pub(crate) async fn warm_hash(&self, backend: &Backend) -> Result<()> {
        let addable = names(|field| field.home == Home::HashAddition);
        backend.cache.warm_config(&self.webhook_id, &self.hash(), &addable, backend.settings.redis.config_ttl()).await
    }

    fn fields_in(&self, wanted: impl Fn(Home) -> bool) -> impl Iterator<Item = (String, String)> {
        let names = names(|field| wanted(field.home));
        names.into_iter().filter_map(|name| Some((name.into(), self.fields.get(name)?.clone())))
    }
}

fn place(line_oa_id: i64) -> Place {
    Place::new("line_accounts.fields", line_oa_id)
}
