//! Verifies, routes and stores webhooks. It knows Redis and NATS, and nothing of PostgreSQL.
//!
//! Requests that arrive together share one Redis call and one JetStream message for each partition. Each still waits
//! for its own acknowledgement, and none waits on a timer.

mod accounts;
mod answer;
mod batcher;
mod bodies;
mod chatwoot;
mod line;
mod seats;
mod server;
mod strangers;

use std::sync::Arc;
use std::time::Duration;

use accounts::Accounts;
use answer::Answer;
use batcher::Batcher;
use baton_cache::{Cache, ModeKey};
use baton_queue::{Entry, Nats, Packed};
pub use server::serve;
use strangers::Strangers;

/// LINE gives up after two seconds.
const DEADLINE: Duration = Duration::from_millis(1800);

pub struct Gateway {
    cache: Cache,
    accounts: Accounts,
    strangers: Strangers,
    /// For each request's keys, which exist.
    modes: Batcher<Vec<(ModeKey, bool)>, Vec<bool>>,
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

/// If Redis fails, no request gets an answer.
async fn touch_modes(cache: Cache, requests: Vec<Vec<(ModeKey, bool)>>) -> Vec<Vec<bool>> {
    let counts: Vec<usize> = requests.iter().map(Vec::len).collect();
    let keys = requests.into_iter().flatten().collect();
    let Ok(found) = cache.touch_modes(keys, chrono::Utc::now().timestamp_millis()).await else { return vec![] };
    let mut found = found.into_iter();
    counts.into_iter().map(|count| found.by_ref().take(count).collect()).collect()
}

async fn store(nats: Nats, entries: Vec<Packed>) -> Vec<bool> {
    // Past the deadline nobody waits for this batch, and those behind it may still be in time.
    tokio::time::timeout(DEADLINE, nats.store_all(&entries)).await.unwrap_or_default()
}
