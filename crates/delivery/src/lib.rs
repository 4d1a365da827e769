//! Ordered delivery to a destination, with parking and dead letters. It knows nothing of what it delivers.
//!
//! Each destination of each account has a [`Courier`], which sends chats side by side and each chat in order. A chat's
//! deliveries are either all in memory or all parked in PostgreSQL: when one fails, is held or finds no room, it is
//! parked with everything behind it, and so is whatever comes for that chat until its line is empty again.

mod backlog;
mod changes;
mod courier;
pub mod erasure;
mod flights;
mod health;
mod lanes;
pub mod letters;
mod lines;
mod parking;
pub mod post;
mod receipt;
pub mod retention;

use std::sync::Arc;

pub use backlog::{Waiting, addresses_with_backlog, count_waiting, read_line};
use bytes::Bytes;
pub use courier::{Courier, Policy};
pub use receipt::Receipt;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, sqlx::Type, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Destination {
    /// `botWebhookUrl`.
    Bot,
    /// `forwardWebhookUrl`.
    Forward,
    /// `mboxLineWebhookUrl`, and the calls to Chatwoot's API that must keep their order with it.
    Chatwoot,
    /// The private note that shows an agent what was said before.
    Context,
    /// What Baton tells a user about the handoff.
    Notice,
    /// Auto-responses, AI replies and automations' answers, which wait while the user is with an agent.
    Answer,
    /// What happened on LINE, for the automations that it fires.
    Trigger,
    /// Bodies that wait for their account to get a channel secret.
    Unverified,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub webhook_id: Arc<str>,
    pub destination: Destination,
}

#[derive(Clone)]
pub struct Parcel {
    /// The chats whose order it keeps. Only a whole body has more than one.
    pub chats: Vec<Arc<str>>,
    pub event_id: Option<Arc<str>>,
    pub payload: Bytes,
    /// It is parked at once and sent after the others, so that a flood of these never stands before a person's message.
    pub can_wait: bool,
}

pub struct Delivery {
    pub parcel: Parcel,
    /// Settled once the parcel is delivered or parked.
    pub receipt: Receipt,
}

#[derive(Debug)]
pub enum Outcome {
    Delivered,
    /// Not now, and through no fault of the destination.
    Held,
    /// A part went out. The payload records that, and the rest follows once it is saved.
    Begun,
    Failed(String),
    /// Trying again cannot help.
    Refused(String),
}

/// Reads which users a payload names. It is asked only when a parcel is parked or a user is erased.
pub type Mentions = fn(Destination, &[u8]) -> Vec<String>;

/// Does the sending.
pub trait Carrier: Send + Sync + 'static {
    const MENTIONS: Mentions;

    /// What it changes in the payload is kept for the next attempt.
    fn carry(
        self: &Arc<Self>,
        to: &Address,
        parcel: &mut Parcel,
        was_parked: bool,
    ) -> impl Future<Output = Outcome> + Send;

    /// Hears that a destination stays down, with the last error, or with `None` that it works.
    fn report(&self, to: &Address, trouble: Option<&str>) -> impl Future<Output = ()> + Send;
}

impl Address {
    pub fn new(webhook_id: impl Into<Arc<str>>, destination: Destination) -> Self {
        Self { webhook_id: webhook_id.into(), destination }
    }
}

impl Parcel {
    pub fn new(chat: impl Into<Arc<str>>, event_id: Option<Arc<str>>, payload: impl Into<Bytes>) -> Self {
        Self { chats: vec![chat.into()], event_id, payload: payload.into(), can_wait: false }
    }

    /// The first of its chats, which is usually the only one.
    pub fn chat(&self) -> &Arc<str> {
        &self.chats[0]
    }
}

impl Destination {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Bot => "bot",
            Self::Forward => "forward",
            Self::Chatwoot => "chatwoot",
            Self::Context => "context",
            Self::Notice => "notice",
            Self::Answer => "answer",
            Self::Trigger => "trigger",
            Self::Unverified => "unverified",
        }
    }
}
