//! One task for each destination, so that a slow or dead one delays nobody else.

mod task;

use std::sync::Arc;
use std::time::Duration;

use baton_backend::Backend;
use baton_lease::Lease;
use task::Task;
use tokio::sync::{mpsc, oneshot};

use crate::{Address, Carrier, Delivery};

#[derive(Clone, Copy)]
pub struct Policy {
    pub retry_window: Duration,
    pub alert_after: Duration,
}

/// Once every clone is dropped, the task lets what is under way finish, parks the rest, and ends.
#[derive(Clone)]
pub struct Courier(mpsc::Sender<Signal>);

enum Signal {
    Deliver(Delivery),
    Wake,
    Park(Arc<str>, oneshot::Sender<()>),
    ParkUser(Arc<str>, oneshot::Sender<bool>),
}

impl Courier {
    pub fn new(
        backend: &Backend,
        lease: &Lease,
        policy: Policy,
        carrier: Arc<impl Carrier>,
        address: Address,
    ) -> (Self, impl Future<Output = ()> + Send + 'static) {
        let (sender, inbox) = mpsc::channel(512);
        let task = Task::new(backend, lease, policy, carrier, address);
        (Self(sender), task.run(inbox))
    }

    pub async fn send(&self, delivery: Delivery) {
        self.0.send(Signal::Deliver(delivery)).await.ok();
    }

    /// Has the courier look for parked deliveries that someone else made due.
    pub async fn wake(&self) {
        self.0.send(Signal::Wake).await.ok();
    }

    /// Returns once nothing of `chat`'s is in memory alone.
    pub async fn park(&self, chat: Arc<str>) {
        let (done, parked) = oneshot::channel();
        self.0.send(Signal::Park(chat, done)).await.ok();
        parked.await.ok();
    }

    /// [`Courier::park`], for whatever is in the user's chat or mentions them. Says whether any of that is under way.
    pub async fn park_user(&self, user_id: Arc<str>) -> bool {
        let (done, is_under_way) = oneshot::channel();
        self.0.send(Signal::ParkUser(user_id, done)).await.ok();
        is_under_way.await.unwrap_or_default()
    }
}
