//! What a shift was handling when it crashed. The next shift goes round it, so that one bad event blocks nothing.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, resume_unwind};
use std::sync::Arc;

use futures::FutureExt;
use parking_lot::Mutex;

use crate::now;

const SUSPECTED_FOR_MILLIS: i64 = 600_000;

/// For each account and name, until when it is suspected.
#[derive(Default)]
pub struct Suspects(Mutex<HashMap<(Arc<str>, String), i64>>);

#[derive(Clone, Copy)]
pub struct Suspect<'a> {
    pub webhook_id: &'a Arc<str>,
    /// The event's id, or the command's. Work that has none, such as a deadline, goes by its chat's.
    pub name: &'a str,
}

impl Suspects {
    /// A panic still ends the shift, since nobody knows what it left half done.
    pub async fn watch<T>(&self, suspect: Suspect<'_>, work: impl Future<Output = T>) -> T {
        AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|panic| {
            tracing::error!(webhook_id = &**suspect.webhook_id, event_id = suspect.name, "crashed on an event");
            let mut suspects = self.0.lock();
            suspects.retain(|_, until| *until > now());
            suspects.insert(suspect.key(), now() + SUSPECTED_FOR_MILLIS);
            resume_unwind(panic)
        })
    }

    /// `None` if it is not suspected.
    pub fn until(&self, suspect: Suspect) -> Option<i64> {
        let suspects = self.0.lock();
        if suspects.is_empty() { None } else { suspects.get(&suspect.key()).copied().filter(|until| *until > now()) }
    }

    pub fn pardon(&self, suspect: Suspect) {
        self.0.lock().remove(&suspect.key());
    }
}

impl Suspect<'_> {
    fn key(self) -> (Arc<str>, String) {
        (self.webhook_id.clone(), self.name.into())
    }
}
