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

/// A message whose acknowledgement was lost comes again after this, while its events are still marked as seen.
const ACK_WAIT: Duration = Duration::from_secs(600);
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
    /// As stored.
    pub bytes: usize,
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
            ack_wait: ACK_WAIT,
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
            let (mut frame, mut bytes, mut parts) = (Frame::decode(&message.payload), message.payload.len(), vec![]);
            if let Ok(Frame::Parts(sequences)) = frame {
                let whole = self.join(&sequences).await?;
                (frame, bytes, parts) = (Frame::decode(&whole), whole.len(), sequences);
            }
            if let Ok(Frame::Entries(entries)) = frame {
                ensure!(info.delivered == 1, "an acknowledgement went astray");
                let subject = message.reply.clone().context("a message cannot be acknowledged")?;
                return Ok(Batch { entries, bytes, ack: Ack { subject, parts } });
            }
            tracing::error!(info.stream_sequence, "a message is unreadable, and stays in the stream");
        }
    }

    /// A change of leader can lose a message or a pull with no error, so each quiet spell is looked into.
    async fn receive(&mut self) -> Result<async_nats::jetstream::Message> {
        let mut is_owed = false;
        loop {
            ensure!(connects(&self.nats) == self.connects, "the link to NATS was lost");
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
