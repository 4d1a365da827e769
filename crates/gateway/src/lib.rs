//! Verifies, routes and stores webhooks. It knows Redis and NATS, and nothing of PostgreSQL.
//!
//! Requests that arrive together share one Redis call and one JetStream message for each partition. Each still waits
//! for its own acknowledgement, and none waits on a timer.

mod accounts;
mod answer;
mod batcher;
mod chatwoot;
mod line;
mod seats;
mod server;
mod strangers;

use std::sync::Arc;

use accounts::Accounts;
use answer::Answer;
use batcher::Batcher;
use baton_cache::{Cache, ModeKey};
use baton_queue::{Entry, Nats, Packed};
pub use server::serve;
use strangers::Strangers;

pub struct Gateway {
    cache: Cache,
    accounts: Accounts,
    strangers: Strangers,
    /// For each request's keys, which exist; `None` if Redis did not say.
    modes: Batcher<Vec<(ModeKey, bool)>, Option<Vec<bool>>>,
    entries: Batcher<Packed, bool>,
}

impl Gateway {
    pub fn new(cache: Cache, nats: Nats) -> Arc<Self> {
        let (redis, stream) = (cache.clone(), nats.clone());
        Arc::new(Self {
            accounts: Accounts::new(cache.clone()),
            strangers: Strangers::new(cache.clone(), nats),
            modes: Batcher::spawn(move |requests| touch_modes(redis.clone(), requests)),
            entries: Batcher::spawn(move |entries| store(stream.clone(), entries)),
            cache,
        })
    }

    async fn store(&self, entry: Entry) -> Answer {
        if self.entries.call(entry.pack()).await == Some(true) { Answer::Stored } else { Answer::NotStored }
    }
}

async fn touch_modes(cache: Cache, requests: Vec<Vec<(ModeKey, bool)>>) -> Vec<Option<Vec<bool>>> {
    let counts: Vec<usize> = requests.iter().map(Vec::len).collect();
    let found =
        cache.touch_modes(requests.into_iter().flatten().collect(), chrono::Utc::now().timestamp_millis()).await;
    let mut found = found.ok().map(Vec::into_iter);
    counts.into_iter().map(|count| Some(found.as_mut()?.take(count).collect())).collect()
}

async fn store(nats: Nats, entries: Vec<Packed>) -> Vec<bool> {
    // Past the deadline nobody waits for this batch, and those behind it may still be in time.
    tokio::time::timeout(server::DEADLINE, nats.store_all(&entries)).await.unwrap_or_default()
}
