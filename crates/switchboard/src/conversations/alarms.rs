//! The index of the conversations' deadlines, in epoch milliseconds.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use tokio::time::Instant;

use super::progress::Progress;
use crate::{ChatKey, now};

/// Alarms that may be dealt with at once, which leaves PostgreSQL's connections to the rest.
const MAX_RINGING: usize = 8;

#[derive(Default)]
pub struct Alarms {
    pub progress: Progress,
    by_time: BTreeSet<(i64, ChatKey)>,
    by_chat: HashMap<ChatKey, i64>,
    ringing: usize,
}

impl Alarms {
    pub fn set(&mut self, key: &ChatKey, deadline: Option<i64>) {
        if let Some(old) = self.by_chat.remove(key) {
            self.by_time.remove(&(old, key.clone()));
        }
        if let Some(deadline) = deadline {
            self.by_chat.insert(key.clone(), deadline);
            self.by_time.insert((deadline, key.clone()));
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
        Some((self.progress.reaches(*deadline), key))
    }
}
