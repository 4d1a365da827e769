//! What each kind of destination does with a parcel.

mod signed;
mod speech;
pub mod trigger;

use std::time::Duration;

use anyhow::Context;
use baton_account::Account;
use baton_account::fault::Fault;
use baton_delivery::{Address, Carrier, Destination, Mentions, Outcome, Parcel};
use baton_line::Signature;
use baton_outbound::{Method, header, read_body};
use baton_service::persist;
use bytes::Bytes;
use url::Url;

pub use self::signed::Signed;
pub use self::speech::Pace;
use crate::shift::Shift;

/// An answer is read to its end only so that its connection can be used again.
const MAX_ANSWER_BYTES: usize = 64 << 10;

impl Carrier for Shift {
    const MENTIONS: Mentions = crate::erasure::mentions;

    async fn carry(self: &std::sync::Arc<Self>, to: &Address, parcel: &mut Parcel, was_parked: bool) -> Outcome {
        let account = self.account(&to.webhook_id).await;
        let (settings, timeout) = (&account.settings, self.settings.delivery_timeout);
        let sent = match to.destination {
            Destination::Bot if self.is_with_agent(&account, parcel.chat(), was_parked).await => {
                return Outcome::Held;
            }
            Destination::Bot => {
                let body = Signed::when_sent(parcel.payload.clone());
                self.post(&account, ("botWebhookUrl", &settings.bot_url), body, timeout).await.map(drop)
            }
            Destination::Forward => {
                let url = ("forwardWebhookUrl", &settings.forward_url);
                self.post(&account, url, Signed::unpack(&parcel.payload), timeout).await.map(drop)
            }
            Destination::Chatwoot | Destination::Context => Box::pin(self.run_errand(&account, parcel)).await,
            Destination::Notice | Destination::Answer => {
                return Box::pin(self.speak(&account, to.destination, parcel, was_parked)).await;
            }
            Destination::Trigger => Box::pin(self.fire(&account, parcel)).await,
            Destination::Unverified => match Box::pin(self.carry_unverified(&account, parcel)).await {
                Ok(outcome) => return outcome,
                Err(error) => Err(error),
            },
        };
        sent.map_or_else(|error| Outcome::Failed(error.to_string()), |()| Outcome::Delivered)
    }

    async fn report(&self, to: &Address, trouble: Option<&str>) {
        let fault = match to.destination {
            Destination::Bot => Fault::BotDown,
            Destination::Forward => Fault::ForwardDown,
            Destination::Chatwoot => Fault::ChatwootDown,
            Destination::Notice | Destination::Answer => Fault::LineDown,
            Destination::Context | Destination::Trigger | Destination::Unverified => return,
        };
        let detail = trouble
            .map(|error| format!("Deliveries are parked, and will go out once it is back. The last error: {error}"));
        self.faults.set(&*self.account(&to.webhook_id).await, fault, detail.as_deref()).await;
    }
}

impl Shift {
    /// What has waited also asks Redis, since another system may have written the key meanwhile.
    pub async fn is_with_agent(&self, account: &Account, chat: &str, was_parked: bool) -> bool {
        let cache = &self.backend.cache;
        let has_foreign_key = async {
            let key = cache.mode_key(account.routing.line_oa_id, chat);
            let (mode, _) = persist("read agent_mode", || cache.mode(&key, self.lease.partition)).await;
            mode.is_some_and(|mode| mode.session_id.is_none())
        };
        was_parked && Box::pin(has_foreign_key).await || self.presence.has(&account.webhook_id, chat)
    }

    /// Gives the start of the answer.
    pub async fn post(
        &self,
        account: &Account,
        (field, url): (&str, &Option<Url>),
        Signed { signature, body }: Signed,
        timeout: Duration,
    ) -> anyhow::Result<Bytes> {
        let url = url.clone().with_context(|| format!("the account has no {field}"))?;
        let signature = match signature {
            Signed::WHEN_SENT => {
                account.routing.secret.as_ref().context("the account has no channelSecret")?.sign(&body)
            }
            lines_own => lines_own,
        };
        let request = self.backend.outbound.request(Method::POST, url)?.timeout(timeout).body(body);
        let request = request
            .header(header::CONTENT_TYPE, "application/json; charset=utf-8")
            .header(Signature::HEADER, signature.to_string());
        self.lease.guard().await;
        let mut response = request.send().await.map_err(baton_outbound::Error::from)?;
        let (status, mut start) = (response.status(), None);
        let read = async {
            start = response.chunk().await?;
            read_body(response, MAX_ANSWER_BYTES).await
        };
        tokio::time::timeout(Duration::from_secs(1), read).await.ok();
        anyhow::ensure!(status.is_success(), "{field} answered {status}");
        Ok(start.unwrap_or_default())
    }
}
