//! NATS JetStream: the connection that every binary shares, and `line_webhook`, the stream from the gateway to the workers.
//!
//! The stream has a subject for each partition. An account always maps to the same partition, and one
//! worker at a time reads it, so what happens to an account happens in one order. That worker removes each message once it
//! is finished.

mod connection;
mod entry;
mod frame;
mod reader;
mod removal;
mod room;
mod writer;

use async_nats::jetstream::stream;
pub use connection::Nats;
pub use entry::{Command, Content, Entry, Hint, Proof};
pub use frame::{Frame, Packed};
pub use reader::{Batch, Reader};
pub use removal::Removal;

pub const STREAM: &str = "line_webhook";
/// Part of the stored format: another number would move accounts away from their queued events.
pub const PARTITIONS: u8 = 8;

pub fn partition_of(webhook_id: &str) -> u8 {
    (crc32fast::hash(webhook_id.as_bytes()) % u32::from(PARTITIONS)) as u8
}

impl Nats {
    /// Creates the stream unless it exists. When it is full it refuses new events, and never drops old ones.
    pub async fn event_stream(&self) -> anyhow::Result<stream::Stream> {
        self.ensure_stream(stream::Config {
            name: STREAM.into(),
            subjects: vec![format!("{STREAM}.*")],
            discard: stream::DiscardPolicy::New,
            max_bytes: self.settings.queue_max_bytes.as_u64().try_into()?,
            ..Default::default()
        })
        .await
    }
}
