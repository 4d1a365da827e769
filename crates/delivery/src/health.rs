//! How hard to press a destination, and when to give up on a delivery.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};

const FIRST_WINDOW: usize = 32;
const MAX_WINDOW: usize = 512;
/// One chat that keeps failing may be a bad event. This many, with no success between, are an outage.
const CHATS_FOR_OUTAGE: usize = 5;
const STRIKES_FOR_DEATH: i32 = 5;

pub struct Health {
    window: usize,
    failing: HashSet<Arc<str>>,
    failing_since: Option<DateTime<Utc>>,
    last_success: Option<DateTime<Utc>>,
    next_probe: DateTime<Utc>,
}

/// A delivery's past failures.
#[derive(Clone, Copy, Debug, Default, sqlx::FromRow)]
pub struct Record {
    pub attempts: i32,
    pub strikes: i32,
    pub failed_at: Option<DateTime<Utc>>,
}

impl Health {
    pub fn new() -> Self {
        let next_probe = DateTime::UNIX_EPOCH;
        Self { window: FIRST_WINDOW, failing: HashSet::new(), failing_since: None, last_success: None, next_probe }
    }

    /// How many requests may be under way. After an outage it doubles from one with each round trip.
    pub fn window(&self) -> usize {
        self.window
    }

    pub fn is_down(&self) -> bool {
        self.failing.len() >= CHATS_FOR_OUTAGE
    }

    pub fn is_working(&self) -> bool {
        self.last_success.is_some() && self.failing_since.is_none()
    }

    /// How long until a destination that is down may be tried again.
    pub fn pause(&self, now: DateTime<Utc>) -> Duration {
        (self.next_probe - now).to_std().unwrap_or_default()
    }

    pub fn failing_for(&self, now: DateTime<Utc>) -> Duration {
        self.failing_since.and_then(|since| (now - since).to_std().ok()).unwrap_or_default()
    }

    pub fn succeed(&mut self, now: DateTime<Utc>) {
        self.window = MAX_WINDOW.min(self.window + 1);
        self.failing.clear();
        (self.failing_since, self.last_success, self.next_probe) = (None, Some(now), DateTime::UNIX_EPOCH);
    }

    /// Adds a failure to the delivery's record. Gives the wait before its next attempt, or `None` for a dead letter.
    pub fn fail(&mut self, chat: &Arc<str>, record: &mut Record, now: DateTime<Utc>) -> Option<Duration> {
        self.failing_since.get_or_insert(now);
        if !self.is_down() {
            self.failing.insert(chat.clone());
        }
        if self.is_down() {
            let pause = (self.failing_for(now) / 10).clamp(Duration::from_secs(1), Duration::from_secs(10));
            self.next_probe = now + TimeDelta::from_std(jitter(pause)).unwrap_or_default();
            self.window = 1;
        }
        let took_others = record.failed_at.is_some() && self.last_success > record.failed_at;
        *record = Record {
            attempts: record.attempts + 1,
            strikes: record.strikes + i32::from(took_others),
            failed_at: Some(now),
        };
        let backoff = Duration::from_millis(500 << record.attempts.min(7)).min(Duration::from_secs(30));
        (record.strikes < STRIKES_FOR_DEATH).then(|| jitter(backoff))
    }
}

fn jitter(wait: Duration) -> Duration {
    wait.mul_f64(0.5 + fastrand::f64() / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(second: i64) -> DateTime<Utc> {
        DateTime::from_timestamp(second, 0).unwrap()
    }

    #[test]
    fn an_event_dies_early_only_while_others_get_through() {
        let (mut health, mut record, chat) = (Health::new(), Record::default(), "U1".into());
        for second in 0..100 {
            let wait = health.fail(&chat, &mut record, at(second)).unwrap();
            assert!((Duration::from_millis(500)..=Duration::from_secs(30)).contains(&wait));
        }
        assert!(!health.is_down());
        let lives = (100..).step_by(2).take_while(|&second| {
            health.succeed(at(second));
            health.fail(&chat, &mut record, at(second + 1)).is_some()
        });
        assert_eq!(lives.count(), 4);
    }

    #[test]
    fn an_outage_is_probed_by_one_request_and_left_slowly() {
        let mut health = Health::new();
        for chat in 0..5 {
            health.fail(&chat.to_string().into(), &mut Record::default(), at(0));
        }
        assert_eq!((health.is_down(), health.window(), health.pause(at(0)).is_zero()), (true, 1, false));
        health.succeed(at(0));
        assert_eq!((health.is_down(), health.window(), health.pause(at(0)).is_zero()), (false, 2, true));
    }
}
