//! One thing for a conversation to do, in its turn.

use std::sync::Arc;

use baton_delivery::Receipt;
use baton_handoff::Input;

pub struct Job {
    pub order: Order,
    pub receipt: Receipt,
    pub event_id: Option<Arc<str>>,
    /// The NATS subject that waits for the outcome.
    pub reply_to: Option<String>,
    /// False if a try to open a conversation in Chatwoot failed while this job waited.
    pub may_open: bool,
}

pub enum Order {
    Input(Input),
    /// A deadline has come.
    Alarm,
    /// Ask Chatwoot what has happened.
    Observe,
    /// Make Redis agree with the state.
    Mend,
    Erase,
}

impl Job {
    pub fn new(order: Order, receipt: Receipt) -> Self {
        Self { order, receipt, event_id: None, reply_to: None, may_open: true }
    }

    /// One that nothing waits for.
    pub fn unawaited(order: Order) -> Self {
        Self::new(order, Receipt::new(|| {}))
    }

    /// What tells an event or a command from the rest of its chat's work.
    pub fn name(&self) -> Option<Arc<str>> {
        self.event_id.clone().or_else(|| self.reply_to.as_deref().map(Arc::from))
    }
}
