//! An account as its owner sees it.

use baton_backend::Backend;
use baton_error::Result;
use serde::Serialize;
use url::Url;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::fault::{self, OpenFault};
use crate::field::{Kind, names};
use crate::{AccountFields, Record};

/// What an answer has beside the fields.
pub(crate) const READ_ONLY: &[&str] = &[
    "lineOaId",
    "webhookId",
    "ownerId",
    "webhookUrl",
    "chatwootWebhookUrl",
    "secretsSet",
    "faults",
    "createdAt",
    "updatedAt",
];

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = LineAccount)]
pub struct AccountView {
    pub line_oa_id: i64,
    pub webhook_id: String,
    pub owner_id: Option<Uuid>,
    /// To paste into the LINE Developers console. Only a path, unless `PUBLIC_URL` is set.
    pub webhook_url: String,
    /// To paste into Chatwoot, under Integrations and Webhooks.
    pub chatwoot_webhook_url: String,
    /// Secrets can be written, and never read.
    pub secrets_set: Vec<&'static str>,
    /// What only the owner can fix.
    pub faults: Vec<OpenFault>,
    pub created_at: i64,
    pub updated_at: i64,
    #[serde(flatten)]
    pub fields: AccountFields,
}

impl AccountView {
    pub async fn of(backend: &Backend, record: Record, public_url: Option<&Url>) -> Result<Self> {
        Ok(Self::of_all(backend, vec![record], public_url).await?.swap_remove(0))
    }

    pub async fn of_all(backend: &Backend, records: Vec<Record>, public_url: Option<&Url>) -> Result<Vec<Self>> {
        let mut faults =
            fault::open(backend, &records.iter().map(|record| &*record.webhook_id).collect::<Vec<_>>()).await?;
        let view = |record: Record| Self {
            line_oa_id: record.line_oa_id,
            owner_id: record.owner_id,
            webhook_url: record.gateway_url("line", public_url),
            chatwoot_webhook_url: record.gateway_url("chatwoot", public_url),
            secrets_set: names(|field| field.kind == Kind::Secret && record.fields.contains_key(field.name)),
            faults: faults.remove(&record.webhook_id).unwrap_or_default(),
            created_at: record.created_at.timestamp_millis(),
            updated_at: record.updated_at.timestamp_millis(),
            fields: AccountFields::of(&record.fields),
            webhook_id: record.webhook_id,
        };
        Ok(records.into_iter().map(view).collect())
    }
}

impl Record {
    pub(crate) fn gateway_url(&self, sender: &str, public_url: Option<&Url>) -> String {
        format!("{}/{sender}/{}", public_url.map_or("", |url| url.as_str().trim_end_matches('/')), self.webhook_id)
    }
}
