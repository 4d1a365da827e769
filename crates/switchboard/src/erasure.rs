//! Erases a user, or what is left of an account, from each feature that keeps something.

use anyhow::Result;
use baton_account::Account;
use sqlx::PgConnection;

use crate::ChatKey;
use crate::shift::Shift;

impl Shift {
    /// Removes all that Baton holds about a user of one account. Their session has ended by now.
    pub async fn erase(&self, account: &Account, key: &ChatKey) -> Result<()> {
        self.assistant.forget(key);
        for courier in self.couriers_of(&key.webhook_id) {
            courier.park(key.user_id.clone()).await;
        }
        self.history.forget(account, &key.user_id).await;
        let mut transaction = self.lease.begin(&self.backend.db).await?;
        erase_rows(&mut transaction, &key.webhook_id, Some(&key.user_id)).await?;
        transaction.commit().await?;
        Ok(baton_automation::erasure::erase(&self.backend, account.routing.line_oa_id, &key.user_id).await?)
    }
}

/// With no `user_id`, all of the account's.
pub async fn erase_rows(db: &mut PgConnection, webhook_id: &str, user_id: Option<&str>) -> Result<()> {
    baton_delivery::letters::erase(db, webhook_id, user_id).await?;
    baton_handoff::store::erase(db, webhook_id, user_id).await?;
    Ok(baton_responder::erase(db, webhook_id, user_id).await?)
}
