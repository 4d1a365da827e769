//! How far a partition's queue has been read, in epoch milliseconds.
//!
//! Deadlines and polls come from outside the queue. They wait for it, since a message that would put the deadline off,
//! or that was meant for the agent who has just left, may still be in the backlog.

/// The queue is behind if it lags by more than this, and has caught up once it has not for as long.
const LAG_MILLIS: i64 = 1000;

#[derive(Default)]
pub struct Progress {
    read_up_to: i64,
    behind_until: i64,
}

impl Progress {
    pub fn read(&mut self, accepted_at: i64, now: i64) {
        if now - accepted_at > LAG_MILLIS {
            *self = Self { read_up_to: accepted_at, behind_until: now + LAG_MILLIS };
        }
    }

    /// Notes that the queue was not looked at `since` then.
    pub fn paused(&mut self, since: i64, now: i64) {
        let was_behind = since < self.behind_until;
        if now - since > LAG_MILLIS {
            self.read(if was_behind { self.read_up_to } else { since }, now);
        }
    }

    /// When the queue will count as read up to `time`, unless it proves to be behind.
    pub fn reaches(&self, time: i64) -> i64 {
        if time > self.read_up_to { self.behind_until.max(time) } else { time }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_waits_for_a_backlog_and_for_a_pause_but_a_pause_skips_no_backlog() {
        let mut progress = Progress::default();
        progress.read(9_500, 10_000);
        assert_eq!(progress.reaches(9_800), 9_800);

        progress.paused(10_000, 15_000);
        assert_eq!([9_800, 12_000].map(|time| progress.reaches(time)), [9_800, 16_000]);

        progress.read(11_000, 15_100);
        progress.paused(15_100, 20_000);
        assert_eq!([11_000, 12_000].map(|time| progress.reaches(time)), [11_000, 21_000]);
    }
}
