//! One unbroken spell of work on a partition. All that it holds in memory is dropped with it, and the next shift reads
//! everything afresh from the queue and from PostgreSQL.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use baton_account::fault::Faults;
use baton_cache::Mark;
use baton_delivery::{Address, Courier, Delivery, Destination, Parcel, Policy, Receipt};
use baton_lease::Lease;
use baton_queue::Removal;
use baton_responder::History;
use baton_service::Stop;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use crate::bot_mode::Assistant;
use crate::carrier::Pace;
use crate::conversations::Job;
use crate::intake::Pass;
use crate::presence::Presence;
use crate::{ChatKey, Switchboard};

pub(crate) struct Shift {
    switchboard: Arc<Switchboard>,
    pub lease: Lease,
    pub presence: Presence,
    pub faults: Faults,
    /// The accounts that may have bodies parked for want of a secret.
    pub awaiting_secret: Mutex<HashSet<Arc<str>>>,
    /// The rows of those bodies that were taken in, and are not yet removed.
    pub released: Mutex<HashSet<Uuid>>,
    /// For the looks at Chatwoot that come just before a timeout.
    pub last_looks: Semaphore,
    pub history: History,
    pub assistant: Assistant,
    pub pace: Pace,
    pub meters: Meters,
    /// The count of Redis connections when the keys were last restored.
    pub restored_on: AtomicU64,
    /// Cancelled when the shift is over, which ends its tasks at once.
    pub over: Stop,
    reports: mpsc::UnboundedSender<Report>,
    /// `None` once they are told to finish.
    couriers: Mutex<Option<HashMap<Address, Courier>>>,
    courier_tasks: TaskTracker,
}

pub struct Meters {
    pub events: metrics::Counter,
    pub repeats: metrics::Counter,
    pub refused: metrics::Counter,
    pub lag: metrics::Histogram,
}

/// What a shift's tasks tell its loop.
pub enum Report {
    /// These events are dealt with. The receipt is settled once their marks are written.
    Done(Vec<Mark>, Receipt),
    Finished(Removal, Pass),
    /// All that this row of the outbox owed is handed over.
    Settled(Uuid),
    Job(ChatKey, Job),
    /// A job that must not overtake the events that were queued by that time.
    JobAfter(i64, ChatKey, Job),
}

impl Shift {
    pub fn start(switchboard: &Arc<Switchboard>, lease: &Lease) -> (Arc<Self>, mpsc::UnboundedReceiver<Report>) {
        let (reports, inbox) = mpsc::unbounded_channel();
        let (history, writer) = History::new(&switchboard.backend);
        let shift = Arc::new(Self {
            switchboard: switchboard.clone(),
            lease: lease.clone(),
            presence: Presence::default(),
            faults: Faults::new(switchboard.backend.clone()),
            awaiting_secret: Mutex::default(),
            released: Mutex::default(),
            last_looks: Semaphore::new(2),
            history,
            assistant: Assistant::default(),
            pace: Pace::default(),
            meters: Meters {
                events: metrics::counter!("baton_events_total", "outcome" => "taken"),
                repeats: metrics::counter!("baton_events_total", "outcome" => "repeat"),
                refused: metrics::counter!("baton_unverified_bodies_dropped_total"),
                lag: metrics::histogram!("baton_queue_lag_seconds"),
            },
            restored_on: AtomicU64::new(0),
            over: Stop::new(),
            reports,
            couriers: Mutex::new(Some(HashMap::new())),
            courier_tasks: TaskTracker::new(),
        });
        shift.spawn(writer);
        (shift, inbox)
    }

    /// A task that panics ends the shift, so that nothing it held is left waiting for ever.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let over = self.over.clone();
        tokio::spawn(async move {
            let on_panic = over.drop_guard_ref();
            over.run_until_cancelled(task).await;
            on_panic.disarm();
        });
    }

    pub fn report(&self, report: Report) {
        self.reports.send(report).ok();
    }

    /// A receipt that makes this report once it is settled.
    pub fn receipt(&self, report: Report) -> Receipt {
        let reports = self.reports.clone();
        Receipt::new(move || _ = reports.send(report))
    }

    pub async fn send(
        self: &Arc<Self>,
        webhook_id: &Arc<str>,
        destination: Destination,
        parcel: Parcel,
        receipt: Receipt,
    ) {
        if let Some(courier) = self.courier(Address::new(webhook_id.clone(), destination)) {
            courier.send(Delivery { parcel, receipt }).await;
        }
    }

    pub fn courier(self: &Arc<Self>, address: Address) -> Option<Courier> {
        let mut couriers = self.couriers.lock();
        let courier = couriers.as_mut()?.entry(address).or_insert_with_key(|address| {
            let policy = Policy {
                retry_window: self.settings.delivery_retry_window,
                alert_after: self.settings.delivery_alert_after,
            };
            let (courier, task) = Courier::new(&self.backend, &self.lease, policy, self.clone(), address.clone());
            self.spawn(self.courier_tasks.track_future(task));
            courier
        });
        Some(courier.clone())
    }

    /// Returns once nothing of this chat's for `destination` is in memory alone.
    pub async fn park(self: &Arc<Self>, key: &ChatKey, destination: Destination) {
        if let Some(courier) = self.courier(Address::new(key.webhook_id.clone(), destination)) {
            courier.park(key.user_id.clone()).await;
        }
    }

    pub fn couriers_of(&self, webhook_id: &str) -> Vec<Courier> {
        let couriers = self.couriers.lock();
        let its_own = couriers.iter().flatten().filter(|(address, _)| &*address.webhook_id == webhook_id);
        its_own.map(|(_, courier)| courier.clone()).collect()
    }

    /// Returns once each courier has delivered or parked all that it was given.
    pub async fn dismiss_couriers(&self) {
        self.couriers.lock().take();
        self.courier_tasks.close();
        self.courier_tasks.wait().await;
    }
}

impl Deref for Shift {
    type Target = Switchboard;

    fn deref(&self) -> &Switchboard {
        &self.switchboard
    }
}
