//! A simulator of one Chatwoot account: its LINE inboxes, its API, its webhooks and its agents.

mod api;
mod desk;
mod inbound;
mod inbox;
mod liquid;
mod view;
mod webhook;

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{any, post};
use desk::Desk;
pub use desk::{Conversation, Kind, Message};
pub use inbox::Inbox;
use parking_lot::Mutex;
pub use webhook::{Webhooks, sign};

use crate::Simulator;
use crate::line::Channel;

pub struct Chatwoot {
    simulator: Simulator,
    desk: Shared,
}

type Shared = Arc<Mutex<Desk>>;

/// How the installation behaves. Change them with [`Chatwoot::configure`].
#[derive(Default)]
pub struct Options {
    /// A proxy in front drops header names with underscores, as nginx does.
    pub drops_underscore_headers: bool,
    /// Requests a minute, over all paths. Production's is 3000.
    pub rate_limit: Option<usize>,
    /// LINE bodies get their 200, and go nowhere.
    pub drops_messages: bool,
    /// How long a LINE body waits for its background job.
    pub job_delay: Duration,
    pub lock_to_single_conversation: bool,
    /// An agent bot on the inboxes makes new and reopened conversations `pending`.
    pub has_agent_bot: bool,
    /// The token is an agent's, who may not list webhooks.
    pub token_is_an_agents: bool,
    /// The token's agent was taken out of the inboxes.
    pub hides_inboxes: bool,
    /// `CONVERSATION_RESULTS_PER_PAGE`, which is 25 unless it is set.
    pub page_size: Option<usize>,
    /// As up to version 4.11.
    pub unsigned_webhooks: bool,
    /// As up to version 4.11.1.
    pub files_under_oldest: bool,
    pub webhooks: Webhooks,
}

impl Chatwoot {
    pub const ACCOUNT_ID: u64 = 1;
    pub const TOKEN: &str = "simulated-chatwoot-token";
    /// The token's owner, who is also the agent that replies, as in a one-person shop.
    pub const AGENT_ID: u64 = 5;
    pub const TEAMS: [(u64, &str); 3] = [(7, "billing"), (8, "sales"), (9, "support")];

    pub fn start() -> Self {
        let desk = Shared::default();
        let router = Router::new()
            .route("/webhooks/line/{channel_id}", post(inbound::receive))
            .route("/api", axum::routing::get(api::about))
            .route("/api/v1/accounts/{account_id}/{*path}", any(api::serve))
            .layer(from_fn_with_state(desk.clone(), api::throttle));
        Self { simulator: Simulator::serve(router.with_state(desk.clone())), desk }
    }

    /// `chatwoot.configure(|options| options.drops_messages = true)`. Webhooks that are no longer held go out.
    pub fn configure(&self, change: impl FnOnce(&mut Options)) {
        let mut desk = self.desk.lock();
        change(&mut desk.options);
        desk.flush_webhooks();
    }

    /// Connects a LINE channel.
    pub fn inbox(&self, channel: &Channel) -> Inbox {
        let id = self.desk.lock().add_inbox(channel);
        Inbox { id, line_webhook_url: format!("{}/webhooks/line/{}", self.url(), channel.id), desk: self.desk.clone() }
    }

    /// Registers an account webhook, which hears of every inbox.
    pub fn add_webhook(&self, url: &str, secret: &str) {
        self.desk.lock().subscribers.push((url.into(), secret.into()));
    }

    pub(crate) fn signs_webhooks(&self) -> bool {
        !self.desk.lock().options.unsigned_webhooks
    }

    pub fn remove_webhooks(&self) {
        self.desk.lock().subscribers.clear();
    }
}

impl Deref for Chatwoot {
    type Target = Simulator;

    fn deref(&self) -> &Simulator {
        &self.simulator
    }
}
