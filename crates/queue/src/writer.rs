//! Stores entries. Only JetStream's acknowledgement counts as stored.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use async_nats::jetstream::context::{PublishError, PublishErrorKind};
use backon::{ConstantBuilder, Retryable};
use bytes::Bytes;
use futures::TryStreamExt;
use futures::future::join_all;

use crate::frame::{self, Filling, Packed, encode_parts};
use crate::{Entry, Nats, STREAM};

/// Half of NATS's default limit on a message.
const MAX_MESSAGE_BYTES: usize = 512 << 10;
const STORE_LIMIT: Duration = Duration::from_secs(4);

/// What another try would not mend, or might store twice.
#[derive(Debug, thiserror::Error)]
enum Final {
    #[error("the stream is full")]
    Full,
    #[error(transparent)]
    Unacknowledged(PublishError),
}

impl Nats {
    pub async fn store(&self, entry: &Entry) -> Result<()> {
        self.store_frame(Filling::with(&entry.pack())).await
    }

    /// Stores entries in as few messages as they fit, and says of each whether it was stored.
    pub async fn store_all(&self, entries: &[Packed]) -> Vec<bool> {
        let (frames, places) = frame::gather(entries, MAX_MESSAGE_BYTES);
        let outcomes = join_all(frames.into_iter().map(|frame| self.store_frame(frame))).await;
        if let Some(error) = outcomes.iter().find_map(|outcome| outcome.as_ref().err()) {
            tracing::warn!("JetStream did not store a batch: {error:#}");
        }
        places.into_iter().map(|frame| outcomes[frame].is_ok()).collect()
    }

    /// Removes the parts up to `sequence` if nothing else is queued, and so nothing points at them: a store that failed
    /// halfway left them. Gives the `sequence` for the next sweep, which should come well after any store has ended.
    pub async fn sweep_parts(&self, sequence: u64) -> Result<u64> {
        let (stream, parts) = (self.event_stream().await?, format!("{STREAM}.parts"));
        let subjects: Vec<_> = stream.info_with_subjects(format!("{STREAM}.*")).await?.try_collect().await?;
        if sequence > 0 && matches!(&subjects[..], [(only, _)] if *only == parts) {
            stream.purge().filter(parts).sequence(sequence + 1).await?;
        }
        Ok(stream.cached_info().state.last_sequence)
    }

    async fn store_frame(&self, Filling { partition, bytes }: Filling) -> Result<()> {
        let mut message = Bytes::from(bytes);
        let most = MAX_MESSAGE_BYTES.min(self.client.max_payload());
        if message.len() > most {
            let mut sequences = Vec::new();
            for part in message.chunks(most) {
                sequences.push(self.publish(format!("{STREAM}.parts"), message.slice_ref(part)).await?);
            }
            message = encode_parts(&sequences)?.into();
        }
        self.publish(format!("{STREAM}.{partition}"), message).await?;
        Ok(())
    }

    /// Rides out a reconnection or an election, in which nobody has heard the message.
    async fn publish(&self, subject: String, message: Bytes) -> Result<u64> {
        let patience = ConstantBuilder::new().with_delay(Duration::from_millis(50)).with_max_times(30);
        let attempt = || self.publish_once(subject.clone(), message.clone());
        let retries = attempt.retry(patience).when(|error| !error.is::<Final>());
        tokio::time::timeout(STORE_LIMIT, retries).await.context("JetStream is slow to answer")?
    }

    async fn publish_once(&self, subject: String, message: Bytes) -> Result<u64> {
        // async-nats would hold the message through an outage, and send it long after its sender had given up.
        self.check()?;
        ensure!(self.take_room(message.len()).await?, Final::Full);
        match self.jetstream.publish(subject, message).await?.await {
            Ok(ack) => Ok(ack.sequence),
            Err(error) if error.kind() == PublishErrorKind::StreamNotFound => {
                // NATS may have come back without its data.
                Box::pin(self.event_stream()).await?;
                Err(error.into())
            }
            Err(error) => Err(Final::Unacknowledged(error).into()),
        }
    }
}
