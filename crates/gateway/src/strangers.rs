//! Limits on what is not verified, so that it cannot crowd out what is. Verified traffic never comes here.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use baton_cache::Cache;
use baton_queue::{Content, Entry, Nats};
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::Mutex;

use crate::Answer;

const BAD_SIGNATURES_A_MINUTE: u32 = 60;
/// After this many in ten minutes, the account's owner is told.
const BAD_SIGNATURES_TO_TELL: u32 = 5;
const MAX_TRACKED_IDS: usize = 10_000;

pub struct Strangers {
    cache: Cache,
    nats: Nats,
    /// Both count KiB.
    per_id: DefaultKeyedRateLimiter<String>,
    in_all: DefaultDirectRateLimiter,
    /// Whether the stream was under half full, and when.
    has_room: Mutex<Option<(bool, Instant)>>,
}

impl Strangers {
    pub fn new(cache: Cache, nats: Nats) -> Self {
        let quota = |per_second, burst| Quota::per_second(nonzero(per_second)).allow_burst(nonzero(burst));
        let (per_id, in_all) = (RateLimiter::keyed(quota(256, 4096)), RateLimiter::direct(quota(1024, 16_384)));
        Self { cache, nats, per_id, in_all, has_room: Mutex::default() }
    }

    /// Lets a body that cannot be verified here be stored, within a budget.
    pub async fn admit(&self, webhook_id: &str, bytes: usize) -> Result<(), Answer> {
        if self.per_id.len() >= MAX_TRACKED_IDS {
            self.per_id.retain_recent();
        }
        let kib = nonzero(bytes.div_ceil(1024) as u32);
        // An id that floods spends its own budget, and not everyone's.
        let is_within_budget = matches!(self.per_id.check_key_n(&webhook_id.into(), kib), Ok(Ok(())))
            && matches!(self.in_all.check_n(kib), Ok(Ok(())));
        if is_within_budget && self.stream_has_room().await? { Ok(()) } else { Err(Answer::Throttled) }
    }

    /// The answer to a signature that the account's secret does not verify.
    pub async fn refuse_line(&self, webhook_id: &str) -> Answer {
        let count =
            async |name, limit, window| self.cache.throttle(&format!("{name}:{webhook_id}"), 1, limit, window).await;
        let minute = Duration::from_secs(60);
        if count("signature", BAD_SIGNATURES_A_MINUTE, minute).await.is_ok_and(|allowance| !allowance.granted) {
            return Answer::Throttled;
        }
        let streak = count("signature-streak", BAD_SIGNATURES_TO_TELL, minute * 10).await;
        if streak.is_ok_and(|allowance| allowance.granted && allowance.remaining == 0) {
            let (nats, entry) = (self.nats.clone(), Entry::new(webhook_id, Content::BadSignatures));
            tokio::spawn(async move { nats.store(&entry).await });
        }
        Answer::BadSignature
    }

    /// The upper half of the stream is kept for verified events, however long the workers are away.
    async fn stream_has_room(&self) -> Result<bool, Answer> {
        let mut last = self.has_room.lock().await;
        if let Some((has_room, _)) = last.filter(|(_, read_at)| read_at.elapsed() < Duration::from_secs(1)) {
            return Ok(has_room);
        }
        let stream = self.nats.event_stream().await.map_err(|_| Answer::NotStored)?;
        let info = stream.cached_info();
        let has_room = u64::try_from(info.config.max_bytes).map_or(true, |limit| info.state.bytes < limit / 2);
        *last = Some((has_room, Instant::now()));
        Ok(has_room)
    }
}

fn nonzero(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN)
}
