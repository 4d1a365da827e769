//! The state of the connection, and a probe for one that is open but useless: half-open, or to a primary that a
//! failover has demoted.
//!
//! fred counts silence from its last write, so under traffic it never notices the first, and it takes the second's
//! `READONLY` for an ordinary answer.

use std::future::ready;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::Duration;

use baton_service::certificate;
use fred::prelude::{Client, ClientLike, EventInterface, KeysInterface};
use parking_lot::Mutex;

const PROBE_EVERY: Duration = Duration::from_secs(1);
const FAILURES_TO_RECONNECT: u32 = 3;

#[derive(Default)]
pub struct Link {
    connections: AtomicU64,
    /// Why there is no connection.
    failure: Mutex<String>,
    /// Since the last that succeeded.
    failed_probes: AtomicU32,
}

impl Link {
    pub fn watch(client: &Client, absent_key: String) -> Arc<Self> {
        let link = Arc::<Self>::default();
        let (connected, failed) = (link.clone(), link.clone());
        client.on_reconnect(move |_| {
            connected.connections.fetch_add(1, Ordering::Relaxed);
            connected.failure.lock().clear();
            ready(Ok(()))
        });
        client.on_error(move |(error, _)| {
            let cause = certificate::explain(error).to_string();
            if std::mem::replace(&mut *failed.failure.lock(), cause.clone()) != cause {
                tracing::warn!("cannot reach Redis: {cause}");
            }
            ready(Ok(()))
        });
        tokio::spawn(link.clone().probe(client.clone(), absent_key));
        link
    }

    pub fn connections_made(&self) -> u64 {
        self.connections.load(Ordering::Relaxed)
    }

    pub fn failure(&self) -> String {
        self.failure.lock().clone()
    }

    pub fn takes_writes(&self) -> bool {
        self.failed_probes.load(Ordering::Relaxed) == 0
    }

    /// Deleting `absent_key` is a write, which a replica refuses, and one that a full Redis still takes.
    async fn probe(self: Arc<Self>, client: Client, absent_key: String) {
        loop {
            tokio::time::sleep(PROBE_EVERY).await;
            if !client.is_connected() {
                continue;
            }
            if client.del::<(), _>(&absent_key).await.is_ok() {
                self.failed_probes.store(0, Ordering::Relaxed);
            } else if (self.failed_probes.fetch_add(1, Ordering::Relaxed) + 1).is_multiple_of(FAILURES_TO_RECONNECT) {
                tokio::time::timeout(PROBE_EVERY * 3, client.force_reconnection()).await.ok();
            }
        }
    }
}
