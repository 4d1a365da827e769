//! Counts the work that one thing has fanned out into, and calls back when all of it is safe.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

/// A receipt that is dropped unsettled never calls back, so a crash or a takeover leaves the event in the queue.
#[must_use]
pub struct Receipt(Arc<Shared>);

struct Shared {
    unsettled: AtomicUsize,
    callback: Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Receipt {
    pub fn new(callback: impl FnOnce() + Send + 'static) -> Self {
        Self(Arc::new(Shared { unsettled: AtomicUsize::new(1), callback: Mutex::new(Some(Box::new(callback))) }))
    }

    /// Another receipt, which must be settled too.
    pub fn share(&self) -> Self {
        self.0.unsettled.fetch_add(1, Ordering::Relaxed);
        Self(self.0.clone())
    }

    pub fn settle(self) {
        if self.0.unsettled.fetch_sub(1, Ordering::AcqRel) == 1
            && let Some(callback) = self.0.callback.lock().ok().and_then(|mut callback| callback.take())
        {
            callback();
        }
    }
}
