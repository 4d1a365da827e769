//! What only an account's owner can fix. Each fault is told once, and stays on the account until the thing works again.

use std::collections::HashMap;
use std::sync::Arc;

use baton_backend::Backend;
use baton_inbox::Notice;
use parking_lot::Mutex;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::Account;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, sqlx::Type, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[sqlx(type_name = "text", rename_all = "kebab-case")]
pub enum Fault {
    AccessToken,
    Quota,
    Signatures,
    NoSecret,
    BotDown,
    ForwardDown,
    ChatwootDown,
    LineDown,
    ChatwootDrops,
    AiFailing,
    AiLimit,
}

#[derive(Serialize, ToSchema)]
pub struct OpenFault {
    pub kind: Fault,
    pub title: &'static str,
    pub detail: String,
    pub since: i64,
}

/// Remembers what it has recorded, so that only a change costs a query. It is good while nobody else serves its accounts.
pub struct Faults {
    backend: Backend,
    is_open: Mutex<HashMap<(Arc<str>, Fault), bool>>,
}

impl Fault {
    pub fn title(self) -> &'static str {
        match self {
            Self::AccessToken => "Baton cannot send messages to LINE",
            Self::Quota => "The monthly message quota is spent",
            Self::Signatures => "Webhooks keep failing their signature check",
            Self::NoSecret => "Events are waiting for a channel secret",
            Self::BotDown => "The bot is not taking events",
            Self::ForwardDown => "The forward URL is not taking events",
            Self::ChatwootDown => "Chatwoot cannot be reached",
            Self::LineDown => "LINE is not taking messages",
            Self::ChatwootDrops => "Chatwoot is dropping users' messages",
            Self::AiFailing => "The AI reply is failing",
            Self::AiLimit => "The AI reply has reached its daily limit",
        }
    }
}

impl Faults {
    pub fn new(backend: Backend) -> Self {
        Self { backend, is_open: Mutex::default() }
    }

    pub async fn raise(&self, account: &Account, fault: Fault, detail: &str) {
        self.set(account, fault, Some(detail)).await;
    }

    pub async fn clear(&self, account: &Account, fault: Fault) {
        self.set(account, fault, None).await;
    }

    /// Raises the fault if there is a `detail`, and clears it if not.
    pub async fn set(&self, account: &Account, fault: Fault, detail: Option<&str>) {
        let key = (account.webhook_id.clone(), fault);
        if account.is_deleted || self.is_open.lock().insert(key.clone(), detail.is_some()) == Some(detail.is_some()) {
            return;
        }
        if let Err(error) = Box::pin(baton_service::promptly(self.record(account, fault, detail))).await {
            tracing::warn!("cannot record a fault: {error}");
            self.is_open.lock().remove(&key);
        }
    }

    async fn record(&self, account: &Account, fault: Fault, detail: Option<&str>) -> sqlx::Result<()> {
        let Some(detail) = detail.map(|detail| detail.replace('\0', "")) else {
            let clear = sqlx::query("DELETE FROM line_faults WHERE webhook_id = $1 AND kind = $2");
            return clear.bind(&*account.webhook_id).bind(fault).execute(&self.backend.db).await.map(drop);
        };
        let mut transaction = self.backend.db.begin().await?;
        // An account that exists only as a hash has no owner, so the admins hear of it.
        let to_tell: Vec<Uuid> = sqlx::query_scalar(
            "WITH raised AS (INSERT INTO line_faults (webhook_id, kind, detail) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING 1)
             SELECT id FROM users, raised WHERE CASE WHEN $4::uuid IS NULL THEN is_admin ELSE id = $4 END",
        )
        .bind(&*account.webhook_id)
        .bind(fault)
        .bind(&detail)
        .bind(account.owner_id)
        .fetch_all(&mut *transaction)
        .await?;
        let line_oa_id = account.routing.line_oa_id;
        tracing::warn!(line_oa_id, "{}: {detail}", fault.title());
        let name = account.settings.name.clone().unwrap_or_else(|| format!("LINE account {line_oa_id}"));
        let (title, href) =
            (format!("{name}: {}", fault.title()), account.owner_id.map(|_| format!("/accounts/{line_oa_id}")));
        // A fault that comes and goes is still told only once an hour.
        let dedup_key =
            format!("line-fault:{}:{fault:?}:{}", account.webhook_id, chrono::Utc::now().timestamp() / 3600);
        for user_id in to_tell {
            let notice = Notice {
                kind: "line-account-fault",
                title: &title,
                body: Some(&detail),
                href: href.as_deref(),
                dedup_key: &dedup_key,
            };
            baton_inbox::notify(&mut transaction, &self.backend.vault, user_id, notice).await?;
        }
        transaction.commit().await
    }
}

pub(crate) async fn open(backend: &Backend, webhook_ids: &[&str]) -> sqlx::Result<HashMap<String, Vec<OpenFault>>> {
    let rows = sqlx::query_as(
        "SELECT webhook_id, kind, detail, since FROM line_faults WHERE webhook_id = ANY($1) ORDER BY since",
    );
    let rows: Vec<(String, Fault, String, chrono::DateTime<chrono::Utc>)> =
        rows.bind(webhook_ids).fetch_all(&backend.db).await?;
    let mut faults = HashMap::<_, Vec<_>>::new();
    for (webhook_id, kind, detail, since) in rows {
        faults.entry(webhook_id).or_default().push(OpenFault {
            kind,
            title: kind.title(),
            detail,
            since: since.timestamp_millis(),
        });
    }
    Ok(faults)
}
