//! A partition's round trip to Redis, and the mending of a Redis that was flushed.

use std::sync::atomic::Ordering;

use baton_cache::{Findings, Mark, ModeKey};
use baton_delivery::Receipt;
use baton_service::persist;

use super::Partition;
use crate::shift::Shift;

impl Partition {
    /// Writes the marks of what is done, and asks about what is new. A flush shows here first, and is mended here.
    pub async fn exchange(&mut self, asked: &[Mark], modes: &[ModeKey]) -> Findings {
        let (marks, receipts): (Vec<Vec<Mark>>, Vec<Receipt>) = self.done.drain(..).unzip();
        let marks: Vec<Mark> = marks.into_iter().flatten().collect();
        let (cache, number) = (&self.shift.backend.cache, self.shift.lease.partition);
        let findings = persist("reach Redis", || cache.exchange(number, &marks, asked, modes)).await;
        marks.iter().for_each(|mark| _ = self.in_hand.remove(mark));
        receipts.into_iter().for_each(Receipt::settle);
        self.mark_by = None;
        if !self.shift.is_redis_whole(findings.has_marker) {
            Box::pin(self.restore()).await;
        }
        findings
    }

    pub(super) async fn restore(&mut self) {
        let modes = self.conversations.modes_to_restore();
        let shift = &self.shift;
        let (cache, number) = (&shift.backend.cache, shift.lease.partition);
        persist("restore Redis", || async {
            let connection = cache.connections_made();
            cache.begin_restoring(number).await?;
            shift.lease.guard().await;
            cache.write_modes(&modes).await?;
            if !cache.has_marker(number).await? {
                shift.directory.restore(number).await?;
            }
            cache.finish_restoring(number).await?;
            shift.restored_on.store(connection, Ordering::Relaxed);
            anyhow::Ok(())
        })
        .await;
    }
}

impl Shift {
    /// Whether a key that is missing now was deleted on purpose.
    pub fn is_redis_whole(&self, has_marker: bool) -> bool {
        has_marker && self.restored_on.load(Ordering::Relaxed) == self.backend.cache.connections_made()
    }
}
