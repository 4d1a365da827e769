//! Reads one partition in order.
//!
//! JetStream redelivers out of order, so the reader never lets it. A new reader makes the consumer anew, which starts
//! at the oldest message that was not acknowledged, and a reader fails as soon as a message may have gone astray.

use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use async_nats::Subject;
use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::stream::{RawMessageErrorKind, Stream};
use futures::StreamExt;

use crate::{Entry, Frame, Nats, STREAM};

const NEVER: Duration = Duration::from_secs(365 * 24 * 3600);
const QUIET_CHECK: Duration = Duration::from_secs(2);

pub struct Reader {
    nats: Nats,
    stream: Stream,
    consumer: PullConsumer,
    messages: pull::Stream,
    delivered: u64,
    connects: u64,
}

pub struct Batch {
    pub entries: Vec<Entry>,
    pub ack: Ack,
}

/// Removes a batch from the stream.
pub struct Ack {
    subject: Subject,
    parts: Vec<u64>,
}

impl Reader {
    /// For the holder of the partition's lease.
    pub async fn take_over(nats: &Nats, partition: u8) -> Result<Self> {
        let connects = connects(nats);
        let (stream, name) = (nats.event_stream().await?, format!("partition-{partition}"));
        // If this fails for a consumer that exists, the first message's number gives it away.
        stream.delete_consumer(&name).await.ok();
        let config = pull::Config {
            durable_name: Some(name),
            filter_subject: format!("{STREAM}.{partition}"),
            ack_wait: NEVER,
            max_ack_pending: 50_000,
            ..Default::default()
        };
        let consumer = stream.create_consumer(config).await?;
        let pulls = consumer.stream().max_messages_per_batch(256).max_bytes_per_batch(2 << 20);
        let messages = pulls.expires(Duration::from_secs(10)).messages().await?;
        Ok(Self { nats: nats.clone(), stream, consumer, messages, delivered: 0, connects })
    }

    /// After an error, finish what is in hand and take over again.
    pub async fn next(&mut self) -> Result<Batch> {
        loop {
            let message = self.receive().await?;
            let info = message.info().map_err(|error| anyhow!(error))?;
            self.delivered += 1;
            ensure!(info.consumer_sequence == self.delivered, "a message went astray");
            let (bytes, parts) = match Frame::decode(&message.payload) {
                Ok(Frame::Entries(entries)) => return Self::batch(&message, entries, vec![]),
                Ok(Frame::Parts(parts)) => (self.join(&parts).await?, parts),
                Err(_) => (message.payload.to_vec(), vec![]),
            };
            match Frame::decode(&bytes) {
                Ok(Frame::Entries(entries)) => return Self::batch(&message, entries, parts),
                _ => tracing::error!(info.stream_sequence, "a message is unreadable, and stays in the stream"),
            }
        }
    }

    async fn receive(&mut self) -> Result<async_nats::jetstream::Message> {
        let mut sent = 0;
        loop {
            ensure!(connects(&self.nats) == self.connects, "the link to NATS was lost");
            match tokio::time::timeout(QUIET_CHECK, self.messages.next()).await {
                Ok(message) => return Ok(message.context("the consumer closed")??),
                Err(_) if sent > self.delivered => bail!("the last message went astray"),
                Err(_) => sent = self.consumer.info().await?.delivered.consumer_sequence,
            }
        }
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

    fn batch(message: &async_nats::Message, entries: Vec<Entry>, parts: Vec<u64>) -> Result<Batch> {
        let subject = message.reply.clone().context("a message cannot be acknowledged")?;
        Ok(Batch { entries, ack: Ack { subject, parts } })
    }
}

impl Ack {
    pub async fn send(self, nats: &Nats) -> Result<()> {
        if self.parts.is_empty() {
            return Ok(nats.client.publish(self.subject, "".into()).await?);
        }
        // The parts may go only once the message that points at them surely has.
        nats.client.request(self.subject, "".into()).await?;
        let stream = nats.jetstream.get_stream_no_info(STREAM).await?;
        for sequence in self.parts {
            stream.delete_message(sequence).await?;
        }
        Ok(())
    }
}

fn connects(nats: &Nats) -> u64 {
    nats.client.statistics().connects.load(Ordering::Relaxed)
}
