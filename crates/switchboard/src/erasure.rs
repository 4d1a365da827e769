//! Erases a user, or what is left of an account, from each feature that keeps something.

mod bodies;

use std::time::Duration;

use anyhow::Result;
use baton_account::{Account, purge};
use baton_delivery::erasure::Eraser;
use tokio::time::{Instant, sleep};

pub use self::bodies::mentions;
use crate::ChatKey;
use crate::shift::Shift;

const LANDING_PAUSE: Duration = Duration::from_millis(100);
/// The rows that a purge takes from each table in one transaction.
const BATCH: i64 = 200;

impl Shift {
    /// Removes all that Baton holds about a user of one account. Their session has ended by now.
    ///
    /// Each step can still add to what the next removes: the AI reply makes deliveries, and those make turns and runs.
    pub async fn erase(&self, account: &Account, key: &ChatKey) -> Result<()> {
        let ChatKey { webhook_id, user_id } = key;
        self.assistant.forget(key).await;
        self.erase_deliveries(account, key).await?;
        self.history.forget(account, user_id).await?;
        baton_handoff::store::erase(&self.backend, &self.lease, webhook_id, user_id).await?;
        Ok(baton_automation::erasure::erase(&self.backend, account.routing.line_oa_id, user_id).await?)
    }

    /// A request that is under way can store things as it ends, so this goes round until none is and nothing is left.
    async fn erase_deliveries(&self, account: &Account, ChatKey { webhook_id, user_id }: &ChatKey) -> Result<()> {
        let secret = account.routing.secret.as_ref();
        let without_user = |destination, parcel| bodies::without(user_id, secret, destination, parcel);
        let eraser = Eraser { backend: &self.backend, lease: &self.lease, webhook_id, user_id, mentions, without_user };
        loop {
            let couriers = self.couriers_of(webhook_id);
            let mut is_under_way = false;
            for courier in &couriers {
                is_under_way |= courier.park_user(user_id.clone()).await;
            }
            if eraser.run().await? {
                for courier in &couriers {
                    courier.wake().await;
                }
            } else if is_under_way {
                sleep(LANDING_PAUSE).await;
            } else {
                return Ok(());
            }
        }
    }

    /// Removes the accounts whose time is up. It rests for as long as each batch took.
    pub async fn purge_accounts(&self) {
        loop {
            let started = Instant::now();
            if !baton_service::persist("purge an account", || self.purge_batch()).await {
                return;
            }
            sleep(started.elapsed()).await;
        }
    }

    /// Says whether there was anything to do. An account's own row goes last, so a purge that is cut short goes on later.
    async fn purge_batch(&self) -> Result<bool> {
        let mut transaction = self.lease.begin(&self.backend.db).await?;
        let next = purge::next(&mut transaction, self.lease.partition).await?;
        if let Some(webhook_id) = &next {
            let mut removed = baton_delivery::erasure::purge(&mut transaction, webhook_id, BATCH).await?;
            for statement in baton_handoff::retention::PURGE.into_iter().chain(baton_responder::retention::PURGE) {
                let batch = sqlx::query(statement).persistent(false).bind(webhook_id).bind(BATCH);
                removed += batch.execute(&mut *transaction).await?.rows_affected();
            }
            if removed == 0 {
                purge::finish(&mut transaction, webhook_id).await?;
            }
        }
        transaction.commit().await?;
        Ok(next.is_some())
    }
}
