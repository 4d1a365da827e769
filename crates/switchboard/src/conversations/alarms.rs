//! The index of the conversations' deadlines, in epoch milliseconds.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use tokio::time::Instant;

use crate::{ChatKey, now};

/// Alarms that may be dealt with at once, which leaves PostgreSQL's connections to the rest.
const MAX_RINGING: usize = 8;
const CATCH_UP_MILLIS: i64 = 1000;

pub struct Alarms {
    by_time: BTreeSet<(i64, ChatKey)>,
    by_chat: HashMap<ChatKey, i64>,
    ringing: usize,
    /// How far the queue has been read while it is behind.
    read_up_to: i64,
    behind_until: i64,
}

impl Alarms {
    pub fn new() -> Self {
        Self {
            by_time: BTreeSet::new(),
            by_chat: HashMap::new(),
            ringing: 0,
            read_up_to: 0,
            behind_until: now() + CATCH_UP_MILLIS,
        }
    }

    pub fn set(&mut self, key: &ChatKey, deadline: Option<i64>) {
        if let Some(old) = self.by_chat.remove(key) {
            self.by_time.remove(&(old, key.clone()));
        }
        if let Some(deadline) = deadline {
            self.by_chat.insert(key.clone(), deadline);
            self.by_time.insert((deadline, key.clone()));
        }
    }

    /// Notes that the queue is read up to `accepted_at`. If that is well in the past, no later deadline counts yet: the
    /// message that would put it off may still be in the backlog.
    pub fn catch_up(&mut self, accepted_at: i64) {
        let now = now();
        if now - accepted_at > CATCH_UP_MILLIS {
            self.read_up_to = accepted_at;
            self.behind_until = now + CATCH_UP_MILLIS;
        }
    }

    pub fn next_at(&self) -> Option<Instant> {
        let (at, _) = self.next()?;
        let wait = (at - now()).clamp(0, 60_000);
        Some(Instant::now() + Duration::from_millis(wait.unsigned_abs()))
    }

    /// A chat whose deadline has come. Its alarm counts as ringing until [`Alarms::silence_one`].
    pub fn ring(&mut self) -> Option<ChatKey> {
        let (_, key) = self.next().filter(|(at, _)| *at <= now())?;
        let key = key.clone();
        self.set(&key, None);
        self.ringing += 1;
        Some(key)
    }

    pub fn silence_one(&mut self) {
        self.ringing -= 1;
    }

    fn next(&self) -> Option<(i64, &ChatKey)> {
        let (deadline, key) = self.by_time.first().filter(|_| self.ringing < MAX_RINGING)?;
        let is_ahead_of_queue = *deadline > self.read_up_to;
        Some((if is_ahead_of_queue { self.behind_until.max(*deadline) } else { *deadline }, key))
    }
}
