//! The secret with which another system fires an automation. Only its SHA-256 is stored.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use baton_backend::Backend;
use baton_error::{Error, Result};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use crate::automation::NOT_FOUND;
use crate::run::{self, Request, Source};
use crate::{Payload, Status};

/// Proof that a caller knows an automation's secret.
pub struct Webhook {
    automation_id: Uuid,
    user_id: Uuid,
    status: Status,
}

/// Returns a new secret, which ends the old one at once.
pub async fn enable(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<String> {
    let secret = format!("lwh_{}", BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()));
    store(backend, user_id, id, Some(&Sha256::digest(&secret))).await?;
    Ok(secret)
}

pub async fn disable(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<()> {
    store(backend, user_id, id, None).await
}

impl Webhook {
    /// An unknown id, a webhook that is off, a disabled owner and a wrong secret all get the same answer.
    pub async fn authenticate(backend: &Backend, automation_id: Uuid, secret: &str) -> Result<Self> {
        let offered = Sha256::digest(secret);
        let row = sqlx::query_as::<_, (Uuid, Status, Vec<u8>)>(
            "SELECT user_id, status, webhook_digest FROM automations JOIN users ON users.id = user_id
             WHERE automations.id = $1 AND webhook_digest IS NOT NULL AND is_active",
        );
        match row.bind(automation_id).fetch_optional(&backend.db).await? {
            Some((user_id, status, digest)) if digest.ct_eq(&offered).into() => {
                Ok(Self { automation_id, user_id, status })
            }
            _ => Err(Error::Unauthorized("Invalid webhook credentials".into())),
        }
    }

    /// Returns the run's id. Unlike the owner's Run now, it does not pass a pause.
    pub async fn fire(self, backend: &Backend, key: Option<&str>, payload: Option<Payload>) -> Result<Uuid> {
        if self.status == Status::Paused {
            return Err(Error::Conflict("The automation is paused".into()));
        }
        run::fire(backend, self.user_id, self.automation_id, Request { source: Source::Webhook, key, payload }).await
    }
}

async fn store(backend: &Backend, user_id: Uuid, id: Uuid, digest: Option<&[u8]>) -> Result<()> {
    let store = sqlx::query(
        "UPDATE automations SET webhook_digest = $3, updated_at = now() WHERE id = $1 AND user_id = $2 RETURNING id",
    );
    store.bind(id).bind(user_id).bind(digest).fetch_optional(&backend.db).await?.map(drop).ok_or(NOT_FOUND)
}
