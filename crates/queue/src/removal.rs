//! Removes a finished message from the stream.
//!
//! A consumer's acknowledgement would do that too, but it gets no answer, each copy of the stream acts on it at a time
//! of its own, and it needs a replicated consumer, whose election would delay every takeover. A deletion takes its place
//! in the stream's own replicated log.

use std::sync::Arc;

use anyhow::Result;
use async_nats::jetstream::ErrorCode;
use async_nats::jetstream::response::Response;
use baton_service::persist;
use serde::Serialize;
use serde::de::IgnoredAny;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Nats, STREAM};

/// A reader waits while this many of its messages are not removed yet.
const MOST_IN_HAND: usize = 50_000;
/// NATS drops requests to its API that pile up.
const MOST_AT_ONCE: usize = 64;

pub struct Ack {
    remover: Arc<Remover>,
    /// The message, and then its parts, which may go only once nothing points at them.
    sequences: Vec<u64>,
    _room: OwnedSemaphorePermit,
}

/// What one reader's acknowledgements share.
pub(crate) struct Remover {
    nats: Nats,
    connects: u64,
    room: Arc<Semaphore>,
    turns: Semaphore,
}

#[derive(Serialize)]
struct Deletion {
    seq: u64,
    no_erase: bool,
}

impl Ack {
    /// Outlasts an election.
    pub async fn send(self) {
        let _turn = self.remover.turns.acquire().await;
        for &sequence in &self.sequences {
            persist("remove a finished message", || self.remover.remove(sequence)).await;
        }
    }
}

impl Remover {
    pub fn new(nats: &Nats) -> Arc<Self> {
        let (room, turns) = (Arc::new(Semaphore::new(MOST_IN_HAND)), Semaphore::new(MOST_AT_ONCE));
        Arc::new(Self { nats: nats.clone(), connects: nats.connections_made(), room, turns })
    }

    pub async fn ack(self: &Arc<Self>, sequence: u64, parts: Vec<u64>) -> Result<Ack> {
        let _room = self.room.clone().acquire_owned().await?;
        Ok(Ack { remover: self.clone(), sequences: [sequence].into_iter().chain(parts).collect(), _room })
    }

    pub fn has_lost_link(&self) -> bool {
        self.nats.connections_made() != self.connects
    }

    async fn remove(&self, sequence: u64) -> Result<()> {
        // NATS may be back without its data, and the number another message's. If not, the next reader finds it again.
        if self.has_lost_link() {
            return Ok(());
        }
        self.nats.check()?;
        let (subject, deletion) = (format!("STREAM.MSG.DELETE.{STREAM}"), Deletion { seq: sequence, no_erase: true });
        let gone =
            [ErrorCode::SEQUENCE_NOT_FOUND, ErrorCode::STREAM_MESSAGE_DELETE_FAILED, ErrorCode::STREAM_NOT_FOUND];
        match self.nats.jetstream.request(subject, &deletion).await? {
            Response::<IgnoredAny>::Err { error } if !gone.contains(&error.error_code()) => Err(error.into()),
            _ => Ok(()),
        }
    }
}
