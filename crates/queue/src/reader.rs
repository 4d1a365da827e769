//! Reads one partition in order.
//!
//! The stream holds everything from the oldest unfinished message on, so a consumer needs no memory: each reader makes
//! one of its own, which starts at the oldest message and never redelivers. A reader fails as soon as a message may have
//! gone astray, and the next one finds it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::stream::{RawMessageErrorKind, Stream};
use futures::StreamExt;

use crate::removal::Remover;
use crate::{Entry, Frame, Nats, Removal, STREAM};

const QUIET_CHECK: Duration = Duration::from_secs(2);
const LOOK_BEHIND_EVERY: Duration = Duration::from_secs(5);
/// NATS removes a consumer that nobody has pulled from for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(30);

pub struct Reader {
    stream: Stream,
    consumer: PullConsumer,
    messages: pull::Stream,
    delivered: u64,
    remover: Arc<Remover>,
    looked_behind_at: Instant,
    /// The partition's oldest message at the last look, if it was not in hand.
    stray: Option<u64>,
    /// Unreadable messages stay in the stream, so looks begin after the last of them.
    look_from: u64,
}

pub struct Batch {
    pub entries: Vec<Entry>,
    /// As stored.
    pub bytes: usize,
    pub removal: Removal,
}

impl Reader {
    /// For the holder of the partition's lease.
    pub async fn take_over(nats: &Nats, partition: u8) -> Result<Self> {
        let (remover, stream) = (Remover::new(nats), nats.event_stream().await?);
        let config = pull::Config {
            description: Some(format!("The reader of partition {partition}")),
            filter_subject: format!("{STREAM}.{partition}"),
            ack_policy: AckPolicy::None,
            inactive_threshold: ABANDONED_AFTER,
            num_replicas: 1,
            memory_storage: true,
            ..Default::default()
        };
        let consumer = stream.create_consumer(config).await?;
        let pulls = consumer.stream().max_messages_per_batch(256).max_bytes_per_batch(2 << 20);
        let messages = pulls.expires(Duration::from_secs(10)).messages().await?;
        let looked_behind_at = Instant::now();
        Ok(Self { stream, consumer, messages, delivered: 0, remover, looked_behind_at, stray: None, look_from: 1 })
    }

    /// After an error, finish what is in hand and take over again.
    pub async fn next(&mut self) -> Result<Batch> {
        loop {
            let message = self.receive().await?;
            let info = message.info().map_err(|error| anyhow!(error))?;
            self.delivered += 1;
            ensure!(info.consumer_sequence == self.delivered, "a message went astray");
            let (mut frame, mut bytes, mut parts) = (Frame::decode(&message.payload), message.payload.len(), vec![]);
            if let Ok(Frame::Parts(sequences)) = frame {
                let whole = self.join(&sequences).await?;
                (frame, bytes, parts) = (Frame::decode(&whole), whole.len(), sequences);
            }
            if let Ok(Frame::Entries(entries)) = frame {
                return Ok(Batch { entries, bytes, removal: self.remover.hold(info.stream_sequence, parts).await? });
            }
            tracing::error!(info.stream_sequence, "a message is unreadable, and stays in the stream");
            self.look_from = info.stream_sequence + 1;
        }
    }

    /// A change of leader can lose a message or a pull with no error, so each quiet spell is looked into.
    async fn receive(&mut self) -> Result<async_nats::jetstream::Message> {
        let mut is_owed = false;
        loop {
            self.remover.check()?;
            if self.looked_behind_at.elapsed() > LOOK_BEHIND_EVERY {
                Box::pin(self.look_behind()).await?;
            }
            match tokio::time::timeout(QUIET_CHECK, self.messages.next()).await {
                Ok(message) => return Ok(message.context("the consumer closed")??),
                Err(_) if is_owed => bail!("a message that was waiting never came"),
                Err(_) => {
                    let info = self.consumer.info().await?;
                    let is_stalled = info.num_pending > 0 && info.num_waiting == 0;
                    is_owed = is_stalled || info.delivered.consumer_sequence > self.delivered;
                }
            }
        }
    }

    /// A consumer can skip a message, and a new leader can still have one that was removed. Either stays the oldest.
    async fn look_behind(&mut self) -> Result<()> {
        let subject = &self.consumer.cached_info().config.filter_subject;
        let oldest = self.stream.get_first_raw_message_by_subject(subject, self.look_from).await.ok();
        let stray = oldest.map(|message| message.sequence).filter(|&sequence| !self.remover.holds(sequence));
        ensure!(stray.is_none() || stray != self.stray, "a message was left behind");
        (self.stray, self.looked_behind_at) = (stray, Instant::now());
        Ok(())
    }

    /// Empty, and so unreadable, if a part is gone.
    async fn join(&self, parts: &[u64]) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for &sequence in parts {
            match self.stream.get_raw_message(sequence).await {
                Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => return Ok(vec![]),
                part => bytes.extend_from_slice(&part?.payload),
            }
        }
        Ok(bytes)
    }
}
