//! Lets events in from the queue only as fast as the worker deals with them, so that a backlog stays in JetStream.
//!
//! A batch takes room until it is done, or until it has plainly come to wait for something other than the worker. So a
//! slow destination cannot use up the room, and its own events overflow into PostgreSQL. Most of the room is shared, and
//! each partition has a little of its own, so that it never stands in line behind another's backlog.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_queue::{Batch, Reader};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

/// About 750 ordinary events, over all of a worker's partitions.
const SHARED_BYTES: usize = 512 << 10;
const OWN_BYTES: usize = 16 << 10;
const COUNTS_FOR: Duration = Duration::from_millis(100);
/// What may wait for a partition's loop while that is held up.
const UNTAKEN_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub struct Admission {
    shared: Room,
}

/// Dropping it gives the batch's room back.
pub struct Pass {
    _done: oneshot::Sender<()>,
}

#[derive(Clone)]
struct Room {
    bytes: usize,
    free: Arc<Semaphore>,
}

impl Admission {
    pub fn new() -> Self {
        Self { shared: Room::new(SHARED_BYTES) }
    }

    /// Passes on the reader's batches, and last its error.
    pub async fn feed(self, mut reader: Reader, batches: mpsc::Sender<Result<(Batch, Pass)>>) {
        let own = Room::new(OWN_BYTES);
        let mut maybe_untaken = 0;
        let error = loop {
            let batch = match reader.next().await {
                Ok(batch) => batch,
                Err(error) => break error,
            };
            maybe_untaken += batch.bytes;
            if maybe_untaken > UNTAKEN_BYTES {
                // Every place is free only once the loop has taken all that was sent.
                drop(batches.reserve_many(batches.max_capacity()).await);
                maybe_untaken = batch.bytes;
            }
            let pass = self.admit(&own, batch.bytes).await;
            if batches.send(Ok((batch, pass))).await.is_err() {
                return;
            }
        };
        batches.send(Err(error)).await.ok();
    }

    async fn admit(&self, own: &Room, bytes: usize) -> Pass {
        let room = tokio::select! {
            biased;
            room = self.shared.take(bytes) => room,
            room = own.take(bytes) => room,
        };
        let (_done, is_done) = oneshot::channel();
        tokio::spawn(async move {
            tokio::time::timeout(COUNTS_FOR, is_done).await.ok();
            drop(room);
        });
        Pass { _done }
    }
}

impl Room {
    fn new(bytes: usize) -> Self {
        Self { bytes, free: Arc::new(Semaphore::new(bytes)) }
    }

    /// What is larger than the room takes all of it.
    async fn take(&self, bytes: usize) -> OwnedSemaphorePermit {
        let permits = bytes.min(self.bytes) as u32;
        self.free.clone().acquire_many_owned(permits).await.expect("a room is never closed")
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_backlog_waits_for_room_and_no_other_partition_waits_behind_it() {
        let admission = Admission::new();
        let (busy, quiet) = (Room::new(OWN_BYTES), Room::new(OWN_BYTES));
        let _in_hand = [admission.admit(&busy, SHARED_BYTES).await, admission.admit(&busy, SHARED_BYTES).await];

        let mut backlog = std::pin::pin!(admission.admit(&busy, SHARED_BYTES));
        assert!((&mut backlog).now_or_never().is_none());
        assert!(admission.admit(&quiet, 700).now_or_never().is_some());
    }
}
