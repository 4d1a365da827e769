//! A courier's loop: admit what arrives, start what may go, land what returns, and keep PostgreSQL in step.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use baton_backend::Backend;
use baton_lease::Lease;
use baton_service::persist;
use chrono::Utc;
use tokio::sync::mpsc;
use tokio::task::{Id, JoinError, JoinSet};
use tokio::time::{Instant, sleep_until, timeout_at};
use uuid::Uuid;

use super::{Policy, Signal};
use crate::health::{Health, Record};
use crate::lanes::Lanes;
use crate::parking::{Changes, Parked, Parking, Setback};
use crate::{Address, Carrier, Delivery, Outcome, Parcel, Receipt};

/// Writes gather for this long, so that an outage costs PostgreSQL few transactions.
const SYNC_SPACING: Duration = Duration::from_millis(20);
const HOLD_FOR: Duration = Duration::from_secs(1);
/// A full destination is waited for if it makes this much room this soon, and so is only busy. Otherwise it overflows.
const PATIENCE: (usize, Duration) = (64, Duration::from_millis(50));
const LAST_CALL: Duration = Duration::from_secs(5);

pub(super) struct Task<C> {
    carrier: Arc<C>,
    lease: Lease,
    policy: Policy,
    parking: Parking,
    health: Health,
    lanes: Lanes,
    is_overflowing: bool,
    /// Chats that have parked deliveries.
    behind: HashSet<Arc<str>>,
    requests: JoinSet<(Outcome, Parcel)>,
    flights: HashMap<Id, Flight>,
    /// How many of the flights came from PostgreSQL.
    retries: usize,
    busy: HashMap<Arc<str>, Id>,
    changes: Changes,
    /// When a parked delivery may next be due.
    due: Option<Instant>,
    synced_at: Instant,
    /// What the carrier last heard: whether the destination stays down.
    reported: Option<bool>,
    last_error: String,
}

struct Flight {
    parcel: Parcel,
    home: Home,
    is_retry: bool,
}

enum Home {
    Memory(Receipt),
    Parked(Uuid, Record),
}

impl<C: Carrier> Task<C> {
    pub fn new(backend: &Backend, lease: &Lease, policy: Policy, carrier: Arc<C>, address: Address) -> Self {
        Self {
            carrier,
            lease: lease.clone(),
            policy,
            parking: Parking::new(backend.clone(), lease.clone(), address),
            health: Health::new(),
            lanes: Lanes::default(),
            is_overflowing: false,
            behind: HashSet::new(),
            requests: JoinSet::new(),
            flights: HashMap::new(),
            retries: 0,
            busy: HashMap::new(),
            changes: Changes::default(),
            due: None,
            synced_at: Instant::now() - SYNC_SPACING,
            reported: None,
            last_error: String::new(),
        }
    }

    pub async fn run(mut self, mut inbox: mpsc::Receiver<Signal>) {
        self.behind = persist("read the parked deliveries", || self.parking.chats_behind()).await;
        self.due = (!self.behind.is_empty()).then(Instant::now);
        let mut arrivals = Vec::new();
        loop {
            let sync_at = self.next_sync();
            tokio::select! {
                count = inbox.recv_many(&mut arrivals, 256) => if count == 0 { break },
                Some(landing) = self.requests.join_next_with_id() => self.land(landing),
                () = async { sleep_until(sync_at.unwrap_or_else(Instant::now)).await }, if sync_at.is_some() => {}
            }
            while let Some(landing) = self.requests.try_join_next_with_id() {
                self.land(landing);
            }
            for arrival in arrivals.drain(..) {
                match arrival {
                    Signal::Deliver(delivery) => self.admit(delivery).await,
                    Signal::Wake => self.due = Some(Instant::now()),
                    Signal::Park(chat, done) => {
                        self.park_now(&chat).await;
                        done.send(()).ok();
                    }
                }
            }
            self.start_waiting();
            if self.next_sync().is_some_and(|at| at <= Instant::now()) {
                self.save().await;
                self.start_parked().await;
            }
            self.report().await;
        }
        self.close().await;
    }

    async fn admit(&mut self, delivery: Delivery) {
        if self.lanes.is_full() && !self.is_overflowing {
            self.is_overflowing = !self.make_room().await;
        }
        self.is_overflowing &= self.lanes.len() > 0;
        let chats = &delivery.parcel.chats;
        let must_park =
            chats.len() > 1 || self.behind.contains(&chats[0]) || self.lanes.is_full() || self.health.is_down();
        if must_park || delivery.parcel.can_wait {
            chats.iter().for_each(|chat| self.spill(chat));
            self.changes.park(delivery.parcel, delivery.receipt);
        } else {
            self.lanes.push(delivery);
        }
    }

    async fn park_now(&mut self, chat: &Arc<str>) {
        if self.busy.contains_key(chat) || self.lanes.has(chat) {
            self.spill(chat);
        }
        if self.behind.contains(chat) {
            self.save().await;
        }
    }

    async fn make_room(&mut self) -> bool {
        let (goal, deadline) = (self.lanes.len().saturating_sub(PATIENCE.0), Instant::now() + PATIENCE.1);
        while self.lanes.len() > goal {
            self.start_waiting();
            let Ok(Some(landing)) = timeout_at(deadline, self.requests.join_next_with_id()).await else { break };
            self.land(landing);
        }
        self.lanes.len() <= goal
    }

    /// Parks all that `chat` has in memory, even a delivery that is under way, so that its order lives in one place.
    fn spill(&mut self, chat: &Arc<str>) {
        if let Some(flight) = self.busy.get(chat).and_then(|request| self.flights.get_mut(request)) {
            flight.park(&mut self.changes);
        }
        for delivery in self.lanes.remove(chat) {
            self.changes.park(delivery.parcel, delivery.receipt);
        }
        self.behind.insert(chat.clone());
    }

    fn start_waiting(&mut self) {
        while self.flights.len() - self.retries < self.health.window()
            && let Some(Delivery { parcel, receipt }) = self.lanes.start()
        {
            self.start(Flight { parcel, home: Home::Memory(receipt), is_retry: false });
        }
    }

    async fn start_parked(&mut self) {
        let room = self.room_for_parked();
        if room == 0 || !self.health.pause(Utc::now()).is_zero() {
            return;
        }
        let busy: Vec<&str> = self.busy.keys().map(|chat| &**chat).collect();
        let can_wait = self.flights.values().filter(|flight| flight.parcel.can_wait).count();
        let room_to_wait = self.health.window().div_ceil(4).saturating_sub(can_wait);
        let (parked, wait) = persist("read what is due", || self.parking.due(room, room_to_wait, &busy)).await;
        self.due = wait.map(|wait| Instant::now() + wait);
        for Parked { id, parcel, record } in parked {
            // Only a replay can put two deliveries of one chat at the front.
            if !parcel.chats.iter().any(|chat| self.busy.contains_key(chat)) {
                parcel.chats.iter().for_each(|chat| self.spill(chat));
                self.start(Flight { parcel, home: Home::Parked(id, record), is_retry: true });
            }
        }
    }

    /// A backlog gets what is left of the window, and half a window at least, so that neither it nor what is happening
    /// now can starve the other.
    fn room_for_parked(&self) -> usize {
        let (window, fresh) = (self.health.window(), self.flights.len() - self.retries);
        window.saturating_sub(fresh).max(window.div_ceil(2)).saturating_sub(self.retries)
    }

    fn start(&mut self, flight: Flight) {
        let (carrier, lease, to) = (self.carrier.clone(), self.lease.clone(), self.parking.address.clone());
        let (mut parcel, was_parked) = (flight.parcel.clone(), flight.is_retry);
        self.retries += usize::from(was_parked);
        let request = self.requests.spawn(async move {
            lease.guard().await;
            (carrier.carry(&to, &mut parcel, was_parked).await, parcel)
        });
        self.busy.extend(flight.parcel.chats.iter().map(|chat| (chat.clone(), request.id())));
        self.flights.insert(request.id(), flight);
    }

    fn land(&mut self, landing: Result<(Id, (Outcome, Parcel)), JoinError>) {
        let request = landing.as_ref().map_or_else(JoinError::id, |(request, _)| *request);
        let Some(mut flight) = self.flights.remove(&request) else { return };
        self.retries -= usize::from(flight.is_retry);
        flight.parcel.chats.iter().for_each(|chat| _ = self.busy.remove(chat));
        let outcome =
            landing.map_or(Outcome::Refused("Baton crashed while sending it".into()), |(_, (outcome, parcel))| {
                flight.parcel = parcel;
                outcome
            });
        let (now, chat) = (Utc::now(), flight.parcel.chats[0].clone());
        let destination = self.parking.address.destination.as_str();
        let event_id = flight.parcel.event_id.clone();
        let event_id = event_id.as_deref();

        if let Outcome::Delivered = outcome {
            tracing::info!(target: "baton_trail", destination, event_id, "delivered");
            self.parking.delivered.increment(1);
            self.health.succeed(now);
            match flight.home {
                Home::Memory(receipt) => receipt.settle(),
                Home::Parked(id, _) => self.changes.delivered.push(id),
            }
            self.lanes.advance(&chat);
            return;
        }

        if let (Outcome::Held, Home::Memory(_)) = (&outcome, &flight.home) {
            tracing::info!(target: "baton_trail", destination, event_id, "held while an agent has the chat");
        }
        let (id, mut record) = flight.park(&mut self.changes);
        self.spill(&chat);
        let (error, retry_in) = match outcome {
            Outcome::Failed(error) => (Some(error), self.health.fail(&chat, &mut record, now)),
            Outcome::Refused(error) => {
                record = Record { attempts: record.attempts + 1, failed_at: Some(now), ..record };
                (Some(error), None)
            }
            Outcome::Held | Outcome::Delivered => (None, Some(HOLD_FOR)),
        };
        if let Some(error) = &error {
            let (webhook_id, outcome) = (&*self.parking.address.webhook_id, retry_in.map_or("dead", |_| "failed"));
            tracing::info!(webhook_id, destination, event_id, outcome, "not delivered: {error}");
            metrics::counter!("baton_deliveries_total", "destination" => destination, "outcome" => outcome)
                .increment(1);
            self.last_error.clone_from(error);
        }
        self.changes.setbacks.push(Setback { id, payload: flight.parcel.payload, record, error, retry_in });
        if self.health.is_down() {
            self.lanes.chats().iter().for_each(|chat| self.spill(chat));
        }
    }

    fn next_sync(&self) -> Option<Instant> {
        let earliest = self.synced_at + SYNC_SPACING;
        if !self.changes.is_empty() {
            return Some(earliest);
        }
        let due = self.due.filter(|_| self.room_for_parked() > 0)?;
        let pause = self.health.pause(Utc::now());
        Some(if pause.is_zero() { due.max(earliest) } else { due.max(Instant::now() + pause) })
    }

    async fn save(&mut self) {
        if !self.changes.is_empty() {
            let emptied =
                persist("park deliveries", || self.parking.save(&self.changes, self.policy.retry_window)).await;
            emptied.iter().for_each(|chat| _ = self.behind.remove(chat.as_str()));
            self.changes.settle();
            self.due = Some(Instant::now());
        }
        self.synced_at = Instant::now();
    }

    async fn report(&mut self) {
        let failing_for = self.health.failing_for(Utc::now());
        let stays_down = match (self.health.is_working(), failing_for >= self.policy.alert_after) {
            (true, _) => false,
            (false, true) => true,
            (false, false) => return,
        };
        if self.reported.replace(stays_down) != Some(stays_down) {
            self.carrier.report(&self.parking.address, stays_down.then_some(&self.last_error)).await;
        }
    }

    async fn close(mut self) {
        let deadline = Instant::now() + LAST_CALL;
        while let Ok(Some(landing)) = timeout_at(deadline, self.requests.join_next_with_id()).await {
            self.land(landing);
        }
        self.lanes.chats().iter().for_each(|chat| self.spill(chat));
        self.save().await;
    }
}

impl Flight {
    /// Gives the delivery a row, unless it has one.
    fn park(&mut self, changes: &mut Changes) -> (Uuid, Record) {
        let (id, record) = match self.home {
            Home::Parked(id, record) => (id, record),
            Home::Memory(_) => (Uuid::now_v7(), Record::default()),
        };
        if let Home::Memory(receipt) = std::mem::replace(&mut self.home, Home::Parked(id, record)) {
            changes.parked.push((id, self.parcel.clone(), receipt));
        }
        (id, record)
    }
}
