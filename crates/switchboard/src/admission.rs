//! Lets events in from the queue only as fast as the worker deals with them, so that a backlog stays in JetStream.
//!
//! A batch takes room until it is done, or until it has plainly come to wait for something other than the worker. So a
//! slow destination cannot use up the room, and its own events overflow into PostgreSQL.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_queue::{Batch, Reader};
use tokio::sync::{Semaphore, mpsc, oneshot};

/// About 750 ordinary events, over all of a worker's partitions.
const ROOM_BYTES: usize = 512 << 10;
const COUNTS_FOR: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Admission(Arc<Semaphore>);

/// Dropping it gives the batch's room back.
pub struct Pass {
    _done: oneshot::Sender<()>,
}

impl Admission {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(ROOM_BYTES)))
    }

    /// Passes on the reader's batches, and last its error.
    pub async fn feed(self, mut reader: Reader, batches: mpsc::Sender<Result<(Batch, Pass)>>) {
        let error = loop {
            match reader.next().await {
                Ok(batch) => {
                    let pass = self.admit(batch.bytes).await;
                    if batches.send(Ok((batch, pass))).await.is_err() {
                        return;
                    }
                }
                Err(error) => break error,
            }
        };
        batches.send(Err(error)).await.ok();
    }

    async fn admit(&self, bytes: usize) -> Pass {
        let room = self.0.clone().acquire_many_owned(bytes.min(ROOM_BYTES) as u32).await;
        let (_done, is_done) = oneshot::channel();
        tokio::spawn(async move {
            tokio::time::timeout(COUNTS_FOR, is_done).await.ok();
            drop(room);
        });
        Pass { _done }
    }
}
