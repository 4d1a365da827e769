//! The worker's LINE path: from the queue to each conversation.
//!
//! A worker holds a `shift` on each partition that the `rota` has leased to it. An event then goes one way:
//!
//! ```text
//! partition ──> intake ──┬──> bot_mode ─────────┬──> a courier ──> carrier ──> the bot, LINE, `chatwoot`
//!                        └──> conversations ────┘
//! ```
//!
//! It goes straight to `bot_mode` if nothing else is going on, and otherwise to its conversation, where a turn runs the
//! handoff's state machine. A message leaves the queue once all that came of it is delivered or parked.

mod bot_mode;
mod carrier;
mod chatwoot;
mod conversations;
mod erasure;
mod intake;
mod partition;
mod presence;
mod rota;
mod shift;
mod suspects;
mod upkeep;

use std::sync::Arc;

use baton_account::{Account, Directory};
use baton_backend::Backend;
use baton_config::DeliverySettings;
use baton_responder::Rulebooks;
use baton_service::Stop;

use crate::intake::Admission;
use crate::suspects::{Suspect, Suspects};

/// What all of a worker's shifts share.
pub(crate) struct Switchboard {
    backend: Backend,
    settings: DeliverySettings,
    directory: Directory,
    rulebooks: Rulebooks,
    admission: Admission,
    suspects: Suspects,
}

/// One user's conversation with one account.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ChatKey {
    webhook_id: Arc<str>,
    user_id: Arc<str>,
}

/// Serves this worker's share of the partitions until `stop`, and then hands them over.
pub async fn run(backend: &Backend, settings: &DeliverySettings, stop: &Stop) -> anyhow::Result<()> {
    let switchboard = Switchboard {
        backend: backend.clone(),
        settings: settings.clone(),
        directory: Directory::new(backend.clone()),
        rulebooks: Rulebooks::new(backend.clone()),
        admission: Admission::new(),
        suspects: Suspects::default(),
    };
    rota::run(Arc::new(switchboard), stop).await
}

impl Switchboard {
    /// An id that is no account gives one with no settings, on which whatever is left of it can run its course.
    async fn account(&self, webhook_id: &str) -> Arc<Account> {
        let account = self.directory.find(webhook_id).await;
        account.unwrap_or_else(|| Arc::new(Account::read(webhook_id, &Default::default()).0))
    }
}

impl ChatKey {
    fn new(account: &Account, user_id: impl Into<Arc<str>>) -> Self {
        Self { webhook_id: account.webhook_id.clone(), user_id: user_id.into() }
    }

    fn suspect<'a>(&'a self, event_id: Option<&'a str>) -> Suspect<'a> {
        Suspect { webhook_id: &self.webhook_id, name: event_id.unwrap_or(&self.user_id) }
    }
}

fn now() -> i64 {
    chrono::Utc::now().timestamp_millis()
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("payloads have only string keys")
}
