//! Refuses what would overfill the stream, before NATS has to.
//!
//! In a cluster, a message that NATS refuses is still in the replicated log. A NATS 2.9 node that replays that log may
//! take it after all, and then numbers the messages differently from the others, which loses events. So writers stop
//! an eighth short of the limit. Each takes a small slice of the room at a time, and eight slices fit in that margin.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::Nats;

const MARGINS: u64 = 8;
const SLICES: u64 = MARGINS * 8;
/// What NATS stores beside a message's payload.
const OVERHEAD_BYTES: u64 = 64;
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(50);

/// What this process may write before it looks at the stream again.
#[derive(Default)]
pub(crate) struct Room {
    bytes: u64,
    found_full_at: Option<Instant>,
}

impl Nats {
    /// False if the stream is too full for a message of this size.
    pub(crate) async fn take_room(&self, payload_bytes: usize) -> Result<bool> {
        let (mut room, needed) = (self.room.lock().await, payload_bytes as u64 + OVERHEAD_BYTES);
        if room.bytes < needed && room.found_full_at.is_none_or(|at| at.elapsed() > LOOK_AGAIN_AFTER) {
            let stream = Box::pin(self.event_stream()).await?;
            let (config, state) = (&stream.cached_info().config, &stream.cached_info().state);
            room.bytes = slice(config.max_bytes.try_into().unwrap_or(u64::MAX), state.bytes, needed);
            room.found_full_at = (room.bytes < needed).then(Instant::now);
        }
        Ok(room.bytes.checked_sub(needed).map(|rest| room.bytes = rest).is_some())
    }
}

fn slice(limit: u64, used: u64, needed: u64) -> u64 {
    (limit - limit / MARGINS).saturating_sub(used).min(needed.max(limit / SLICES))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_is_small_unless_one_message_needs_more_and_never_reaches_into_the_margin() {
        let cases = [(0, 10, 100), (0, 900, 900), (5550, 10, 50), (5550, 900, 50), (5600, 10, 0), (6400, 10, 0)];
        for (used, needed, expected) in cases {
            assert_eq!(slice(6400, used, needed), expected, "{used} used, {needed} needed");
        }
    }
}
