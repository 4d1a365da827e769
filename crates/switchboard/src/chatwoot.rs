//! The way to Chatwoot, for errands and for the watch. It keeps all workers together inside a server's rate limit, which
//! forwarded webhooks and API calls share.

mod errand;
pub mod watch;

use std::time::Duration;

use anyhow::{Context, Result};
use baton_account::Account;
use baton_chatwoot::Desk;
use url::Url;

use crate::shift::Shift;

const WINDOW: Duration = Duration::from_secs(5);

/// The quarters of the budget that a request may use up, which leaves the rest to what is more urgent.
#[derive(Clone, Copy)]
pub enum Urgency {
    Later = 2,
    Soon = 3,
    Now = 4,
}

impl Shift {
    /// The account's Chatwoot, once there is room for this many requests.
    pub async fn desk<'a>(&'a self, account: &'a Account, urgency: Urgency, requests: u32) -> Result<Desk<'a>> {
        let desk = account
            .desk(&self.backend)
            .context("the account lacks mboxBaseUrl, mboxApiToken, mboxAccountId or mboxInboxId")?;
        self.spend(&desk.inbox.base_url, urgency, requests).await;
        Ok(desk)
    }

    pub async fn spend(&self, server: &Url, urgency: Urgency, requests: u32) {
        let per_window = u64::from(self.settings.chatwoot_rate_limit.get()) * WINDOW.as_secs() / 60;
        let limit = ((per_window * urgency as u64 / 4) as u32).max(requests);
        let name = format!("chatwoot:{}", server.origin().ascii_serialization());
        // Without Redis, a message matters more than the limit.
        while let Ok(allowance) = self.backend.cache.throttle(&name, requests, limit, WINDOW).await
            && !allowance.granted
        {
            tokio::time::sleep(allowance.resets_in + Duration::from_millis(fastrand::u64(1..50))).await;
        }
        self.lease.guard().await;
    }
}
