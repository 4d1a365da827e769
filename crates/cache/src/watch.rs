//! Finds a link that is open but useless: half-open, or to a primary that a failover has demoted.
//!
//! fred counts silence from its last write, so under traffic it never notices the first, and it takes the second's
//! `READONLY` for an ordinary answer.

use std::time::Duration;

use fred::prelude::{Client, ClientLike, KeysInterface};

const EVERY: Duration = Duration::from_secs(1);
const FAILURES_TO_RECONNECT: u8 = 3;

/// Deleting `absent_key` is a write, which a replica refuses, and one that a full Redis still takes.
pub async fn run(client: Client, absent_key: String) {
    let mut failures = 0;
    loop {
        tokio::time::sleep(EVERY).await;
        let is_useless = client.is_connected() && client.del::<(), _>(&absent_key).await.is_err();
        failures = if is_useless { failures + 1 } else { 0 };
        if failures == FAILURES_TO_RECONNECT {
            failures = 0;
            tokio::time::timeout(EVERY * 3, client.force_reconnection()).await.ok();
        }
    }
}
