//! A simulator of LINE: the Messaging API, and the users whose events it posts to a webhook.

mod api;
mod channel;
pub mod event;
mod limits;
mod state;
mod user;

use std::ops::Deref;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
pub use channel::{Channel, Sent};
use hmac::{Hmac, KeyInit, Mac};
use parking_lot::Mutex;
use sha2::Sha256;
pub use state::{Received, Via};
pub use user::LineUser;

use crate::Simulator;

pub struct Line {
    simulator: Simulator,
    channels: Channels,
}

type Channels = Arc<Mutex<Vec<Channel>>>;

impl Line {
    pub fn start() -> Self {
        let channels = Channels::default();
        Self { simulator: Simulator::serve(api::router(channels.clone())), channels }
    }

    /// Opens a new Official Account.
    pub fn channel(&self) -> Channel {
        let channel = Channel::new();
        self.channels.lock().push(channel.clone());
        channel
    }
}

impl Deref for Line {
    type Target = Simulator;

    fn deref(&self) -> &Simulator {
        &self.simulator
    }
}

/// The value of `x-line-signature`.
pub fn sign(secret: &str, body: &[u8]) -> String {
    BASE64_STANDARD.encode(hmac_sha256(secret, body))
}

pub(crate) fn hmac_sha256(secret: &str, data: &[u8]) -> [u8; 32] {
    Hmac::<Sha256>::new_from_slice(secret.as_bytes()).unwrap().chain_update(data).finalize().into_bytes().into()
}
