//! Reads requests' bodies, within a limit for each and an allowance for all.

use baton_line::MAX_BODY_BYTES;
use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::seats::Seat;
use crate::{Answer, DEADLINE};

/// What comes past this size draws on an allowance, so that large uploads cannot crowd out ordinary ones.
pub const ORDINARY_BYTES: usize = 32 << 10;
const ALLOWANCE_BYTES: usize = 64 << 20;

/// Proven connections have an allowance apart, which strangers cannot spend.
pub struct Bodies {
    proven: Semaphore,
    strangers: Semaphore,
}

impl Bodies {
    pub fn new() -> Self {
        Self { proven: Semaphore::new(ALLOWANCE_BYTES), strangers: Semaphore::new(ALLOWANCE_BYTES) }
    }

    /// The body, and what it has drawn on the allowance.
    pub async fn read(&self, mut body: Incoming, seat: &Seat) -> Result<(Bytes, SemaphorePermit<'_>), Answer> {
        let allowance = if seat.is_proven() { &self.proven } else { &self.strangers };
        let draw = |bytes: usize| allowance.try_acquire_many(bytes as u32).map_err(|_| Answer::NotStored);
        let mut drawn = draw(0)?;
        // Most bodies come in one chunk. Later ones are copied, since a tiny chunk would cost many times its size.
        let (mut first, mut rest) = (Bytes::new(), Vec::new());
        let mut size = 0;
        while let Some(frame) = body.frame().await {
            let Ok(chunk) = frame.map_err(|_| Answer::NotLine)?.into_data() else { continue };
            size += chunk.len();
            if size as u64 + body.size_hint().lower() > MAX_BODY_BYTES as u64 {
                discard(body).await;
                return Err(Answer::TooLarge);
            }
            drawn.merge(draw(size.saturating_sub(ORDINARY_BYTES) - drawn.num_permits())?);
            if first.is_empty() { first = chunk } else { rest.extend_from_slice(&chunk) }
        }
        let whole = if rest.is_empty() { first } else { [&first[..], &rest].concat().into() };
        Ok((whole, drawn))
    }
}

/// Closing on a sender that is still sending resets the connection, and it would never read the answer.
async fn discard(mut body: Incoming) {
    let drain = async { while let Some(Ok(_)) = body.frame().await {} };
    tokio::time::timeout(DEADLINE / 8, drain).await.ok();
}
