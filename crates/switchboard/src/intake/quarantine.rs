//! Bodies that become dead letters, and go back into the queue only when someone replays them.
//!
//! One that only an earlier secret verified may be LINE's or a thief's, so whoever replays it vouches for it. An event
//! that crashed the worker takes the same way.

use std::sync::Arc;

use anyhow::Result;
use baton_account::Account;
use baton_account::fault::Fault;
use baton_delivery::{Destination, Outcome, Parcel, Receipt};
use baton_queue::{Content, Entry, Proof};
use bytes::Bytes;

use super::unverified::{NO_SECRET, wrap};
use crate::carrier::Signed;
use crate::shift::Shift;
use crate::suspects::Suspect;

/// In place of a chat, these name the lines.
pub const OLD_SECRET: &str = "old-secret";
const CRASHED: &str = "crashed";

impl Shift {
    pub async fn quarantine(self: &Arc<Self>, suspect: Suspect<'_>, body: Bytes, accepted_at: i64, receipt: Receipt) {
        let secret = &self.account(suspect.webhook_id).await.routing.secret;
        let signature = secret.as_ref().map_or(Signed::WHEN_SENT, |secret| secret.sign(&body));
        let content = Content::Webhook { body, signature, proof: Proof::Signed };
        let entry = Entry { accepted_at, ..Entry::new(&**suspect.webhook_id, content) };
        let parcel = wrap(&entry, CRASHED, Some(suspect.name.into()));
        self.send(suspect.webhook_id, Destination::Unverified, parcel, receipt).await;
    }

    pub async fn carry_unverified(&self, account: &Account, parcel: &mut Parcel) -> Result<Outcome> {
        if account.routing.secret.is_none() {
            let fix = "Add channelSecret to the account's hash. The events are kept, and are verified and delivered once it is there";
            self.faults.raise(account, Fault::NoSecret, fix).await;
            anyhow::bail!("the account has no channelSecret");
        }
        if &**parcel.chat() == NO_SECRET {
            self.awaiting_secret.lock().insert(account.webhook_id.clone());
            return Ok(Outcome::Held);
        }
        let mut entry = Entry::unpack(&parcel.payload)?;
        if let Content::Webhook { proof: proof @ Proof::Signed, .. } = &mut entry.content {
            *proof = Proof::Verified;
            parcel.payload = entry.pack().into_bytes().into();
            let cause = match &**parcel.chat() {
                CRASHED => "Baton crashed while handling it. Please report that, and replay it after an upgrade",
                _ => "It was signed with the channel secret before this one. Replay it if you trust it",
            };
            return Ok(Outcome::Refused(cause.into()));
        }
        if let Some(name) = &parcel.event_id {
            self.suspects.pardon(Suspect { webhook_id: &account.webhook_id, name });
        }
        self.backend.nats.store(&entry).await.map(|()| Outcome::Delivered)
    }
}
