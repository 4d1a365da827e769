//! Removes finished messages from the stream, oldest first.
//!
//! A consumer's acknowledgement would do that too, but it gets no answer, each copy of the stream acts on it at a time
//! of its own, and it needs a replicated consumer, whose election would delay every takeover. A deletion takes its place
//! in the stream's own replicated log.
//!
//! A finished message waits for those before it, and the newest of those that go together goes last. Once a subject's
//! newest message has gone ahead of older ones, NATS 2.9 can hide one of those from the next consumer.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use async_nats::jetstream::ErrorCode;
use async_nats::jetstream::response::Response;
use baton_service::persist;
use futures::StreamExt;
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::IgnoredAny;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Nats, STREAM};

/// A reader waits while this many of its messages are unfinished.
const MOST_IN_HAND: usize = 50_000;
/// NATS drops requests to its API that pile up.
const MOST_AT_ONCE: usize = 64;
/// A message that is unfinished for this long was mislaid, and would keep all later ones in the stream.
const LONGEST_IN_HAND: Duration = Duration::from_secs(15 * 60);

/// To be run once all that came of a message is delivered or parked.
pub struct Removal {
    remover: Arc<Remover>,
    sequence: u64,
    _room: OwnedSemaphorePermit,
}

/// What one reader's removals share.
pub(crate) struct Remover {
    nats: Nats,
    connects: u64,
    in_hand: Mutex<InHand>,
    room: Arc<Semaphore>,
}

#[derive(Default)]
struct InHand {
    messages: BTreeMap<u64, Message>,
    is_removing: bool,
}

struct Message {
    parts: Vec<u64>,
    unfinished_since: Option<Instant>,
}

#[derive(Serialize)]
struct Deletion {
    seq: u64,
    no_erase: bool,
}

impl Removal {
    /// Outlasts an election. One caller at a time does the removing, for all that finish meanwhile too.
    pub async fn run(self) {
        let remover = &*self.remover;
        if !remover.in_hand.lock().finish(self.sequence) {
            return;
        }
        loop {
            let mut older = remover.in_hand.lock().take_finished();
            let Some(newest) = older.pop() else { return };
            futures::stream::iter(older).for_each_concurrent(MOST_AT_ONCE, |whole| remover.remove_whole(whole)).await;
            remover.remove_whole(newest).await;
        }
    }
}

impl Remover {
    pub fn new(nats: &Nats) -> Arc<Self> {
        let room = Arc::new(Semaphore::new(MOST_IN_HAND));
        Arc::new(Self { nats: nats.clone(), connects: nats.connections_made(), in_hand: Mutex::default(), room })
    }

    pub async fn hold(self: &Arc<Self>, sequence: u64, parts: Vec<u64>) -> Result<Removal> {
        let _room = self.room.clone().acquire_owned().await?;
        self.in_hand.lock().messages.insert(sequence, Message { parts, unfinished_since: Some(Instant::now()) });
        Ok(Removal { remover: self.clone(), sequence, _room })
    }

    /// Fails if the reader must start over for its messages to be removed.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.has_lost_link(), "the link to NATS was lost");
        let oldest = self.in_hand.lock().messages.values().next().and_then(|message| message.unfinished_since);
        ensure!(oldest.is_none_or(|since| since.elapsed() < LONGEST_IN_HAND), "a message was never finished");
        Ok(())
    }

    pub fn holds(&self, sequence: u64) -> bool {
        self.in_hand.lock().messages.contains_key(&sequence)
    }

    fn has_lost_link(&self) -> bool {
        self.nats.connections_made() != self.connects
    }

    /// The parts may go only once nothing points at them.
    async fn remove_whole(&self, (sequence, parts): (u64, Vec<u64>)) {
        for sequence in [sequence].into_iter().chain(parts) {
            persist("remove a finished message", || self.remove(sequence)).await;
        }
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

impl InHand {
    /// True if nobody is removing, which makes that the caller's task.
    fn finish(&mut self, sequence: u64) -> bool {
        self.messages.entry(sequence).and_modify(|message| message.unfinished_since = None);
        !std::mem::replace(&mut self.is_removing, true)
    }

    /// The messages that may go now, each with its parts. If there are none, the caller's task is over.
    fn take_finished(&mut self) -> Vec<(u64, Vec<u64>)> {
        let mut finished = Vec::new();
        while let Some(oldest) = self.messages.first_entry().filter(|oldest| oldest.get().unfinished_since.is_none()) {
            finished.push((*oldest.key(), oldest.remove().parts));
        }
        self.is_removing = !finished.is_empty();
        finished
    }
}
