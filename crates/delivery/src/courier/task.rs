//! A courier's loop: admit what arrives, start what may go, land what returns, and keep PostgreSQL in step.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use baton_backend::Backend;
use baton_lease::Lease;
use baton_service::persist;
use chrono::Utc;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::{Policy, Signal};
use crate::changes::{Changes, Setback};
use crate::flights::{Flight, Flights, Home};
use crate::health::{Health, Record};
use crate::lanes::Lanes;
use crate::parking::{Parked, Parking};
use crate::{Address, Carrier, Delivery, Outcome, Parcel};

/// Writes gather for this long, so that an outage costs PostgreSQL few transactions.
const SYNC_SPACING: Duration = Duration::from_millis(20);
const HOLD_FOR: Duration = Duration::from_secs(1);
/// A full destination is waited for if it makes this much room this soon, and so is only busy. Otherwise it overflows.
const ROOM_TO_MAKE: usize = 64;
const PATIENCE: Duration = Duration::from_millis(50);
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
    flights: Flights,
    changes: Changes,
    /// When a parked delivery may next be due.
    due: Option<Instant>,
    synced_at: Instant,
    /// What the carrier last heard: whether the destination stays down.
    reported: Option<bool>,
    last_error: String,
    delivered: metrics::Counter,
}

impl<C: Carrier> Task<C> {
    pub fn new(backend: &Backend, lease: &Lease, policy: Policy, carrier: Arc<C>, address: Address) -> Self {
        Self {
            carrier,
            lease: lease.clone(),
            policy,
            delivered: counter(address.destination.as_str(), "delivered"),
            parking: Parking::new(backend.clone(), lease.clone(), address, C::MENTIONS),
            health: Health::new(),
            lanes: Lanes::default(),
            is_overflowing: false,
            behind: HashSet::new(),
            flights: Flights::default(),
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
                Some(landing) = self.flights.next_landing() => self.land(landing),
                () = async { sleep_until(sync_at.unwrap_or_else(Instant::now)).await }, if sync_at.is_some() => {}
            }
            while let Some(landing) = self.flights.try_next_landing() {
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
                    Signal::ParkUser(user_id, done) => _ = done.send(self.park_user(&user_id).await),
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
        let parcel = &delivery.parcel;
        let must_park = parcel.can_wait
            || parcel.chats.len() > 1
            || self.behind.contains(parcel.chat())
            || self.lanes.is_full()
            || self.health.is_down();
        if must_park {
            parcel.chats.iter().for_each(|chat| self.spill(chat));
            self.changes.park(delivery);
        } else {
            self.lanes.push(delivery);
        }
    }

    async fn park_now(&mut self, chat: &Arc<str>) {
        if self.flights.has(chat) || self.lanes.has(chat) {
            self.spill(chat);
        }
        if self.behind.contains(chat) {
            self.save().await;
        }
    }

    async fn park_user(&mut self, user_id: &Arc<str>) -> bool {
        let destination = self.parking.address.destination;
        let is_theirs = |parcel: &&Parcel| {
            parcel.chats.contains(user_id)
                || (C::MENTIONS)(destination, &parcel.payload).iter().any(|id| **id == **user_id)
        };
        let is_under_way = self.flights.parcels().any(|parcel| is_theirs(&parcel));
        let theirs = self.flights.parcels().chain(self.lanes.parcels()).filter(is_theirs);
        for chat in Vec::from_iter(theirs.map(|parcel| parcel.chat().clone())) {
            self.spill(&chat);
        }
        self.save().await;
        is_under_way
    }

    async fn make_room(&mut self) -> bool {
        let goal = self.lanes.len().saturating_sub(ROOM_TO_MAKE);
        let deadline = Instant::now() + PATIENCE;
        while self.lanes.len() > goal {
            self.start_waiting();
            let Ok(Some(landing)) = timeout_at(deadline, self.flights.next_landing()).await else { break };
            self.land(landing);
        }
        self.lanes.len() <= goal
    }

    /// Parks all that `chat` has in memory, even a delivery that is under way, so that its order lives in one place.
    fn spill(&mut self, chat: &Arc<str>) {
        if let Some(flight) = self.flights.of(chat) {
            flight.park(&mut self.changes);
        }
        for delivery in self.lanes.remove(chat) {
            self.changes.park(delivery);
        }
        self.behind.insert(chat.clone());
    }

    fn spill_all(&mut self) {
        self.lanes.chats().iter().for_each(|chat| self.spill(chat));
    }

    fn start_waiting(&mut self) {
        while self.flights.first_tries() < self.health.window()
            && let Some(Delivery { parcel, receipt }) = self.lanes.start()
        {
            self.start(Flight::new(parcel, Home::Memory(receipt)));
        }
    }

    async fn start_parked(&mut self) {
        let room = self.room_for_parked();
        if room == 0 || !self.health.pause(Utc::now()).is_zero() {
            return;
        }
        let busy = self.flights.chats();
        let room_to_wait = self.health.window().div_ceil(4).saturating_sub(self.flights.that_can_wait());
        let (parked, wait) = persist("read what is due", || self.parking.due(room, room_to_wait, &busy)).await;
        self.due = wait.map(|wait| Instant::now() + wait);
        for Parked { id, parcel, record } in parked {
            // Only a replay can put two deliveries of one chat at the front.
            if !parcel.chats.iter().any(|chat| self.flights.has(chat)) {
                parcel.chats.iter().for_each(|chat| self.spill(chat));
                self.start(Flight::new(parcel, Home::Parked(id, record)));
            }
        }
    }

    /// A backlog gets what is left of the window, and half a window at least, so that neither it nor what is happening
    /// now can starve the other.
    fn room_for_parked(&self) -> usize {
        let window = self.health.window();
        let left = window.saturating_sub(self.flights.first_tries());
        left.max(window.div_ceil(2)).saturating_sub(self.flights.retries())
    }

    fn start(&mut self, flight: Flight) {
        let (carrier, lease, to) = (self.carrier.clone(), self.lease.clone(), self.parking.address.clone());
        let mut parcel = flight.parcel.clone();
        let was_parked = flight.is_retry;
        self.flights.start(flight, async move {
            lease.guard().await;
            (carrier.carry(&to, &mut parcel, was_parked).await, parcel)
        });
    }

    fn land(&mut self, (flight, outcome): (Flight, Outcome)) {
        match outcome {
            Outcome::Delivered => self.succeed(flight),
            outcome => self.set_back(flight, outcome),
        }
    }

    fn succeed(&mut self, Flight { parcel, home, .. }: Flight) {
        let destination = self.parking.address.destination.as_str();
        tracing::info!(target: "baton_trail", destination, event_id = parcel.event_id.as_deref(), "delivered");
        self.delivered.increment(1);
        self.health.succeed(Utc::now());
        match home {
            Home::Memory(receipt) => receipt.settle(),
            Home::Parked(id, _) => self.changes.delivered.push(id),
        }
        self.lanes.advance(parcel.chat());
    }

    fn set_back(&mut self, mut flight: Flight, outcome: Outcome) {
        let was_in_memory = matches!(flight.home, Home::Memory(_));
        let (id, mut record) = flight.park(&mut self.changes);
        let Flight { parcel, is_altered, .. } = flight;
        self.spill(parcel.chat());
        let (error, retry_in) = match outcome {
            Outcome::Failed(error) => (Some(error), self.health.fail(parcel.chat(), &mut record, Utc::now())),
            Outcome::Refused(error) => {
                record = Record { attempts: record.attempts + 1, failed_at: Some(Utc::now()), ..record };
                (Some(error), None)
            }
            Outcome::Held => (None, Some(HOLD_FOR)),
            Outcome::Begun | Outcome::Delivered => (None, Some(Duration::ZERO)),
        };

        let destination = self.parking.address.destination.as_str();
        let event_id = parcel.event_id.as_deref();
        if let Some(error) = &error {
            let webhook_id = &*self.parking.address.webhook_id;
            let outcome = if retry_in.is_some() { "failed" } else { "dead" };
            tracing::info!(webhook_id, destination, event_id, outcome, "not delivered: {error}");
            counter(destination, outcome).increment(1);
            self.last_error.clone_from(error);
        } else if was_in_memory {
            tracing::info!(target: "baton_trail", destination, event_id, "held while an agent has the chat");
        }
        let payload = is_altered.then_some(parcel.payload);
        self.changes.setbacks.push(Setback { id, payload, record, error, retry_in });
        if self.health.is_down() {
            self.spill_all();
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
        let stays_down = !self.health.is_working();
        if stays_down && self.health.failing_for(Utc::now()) < self.policy.alert_after {
            return;
        }
        if self.reported.replace(stays_down) != Some(stays_down) {
            self.carrier.report(&self.parking.address, stays_down.then_some(&self.last_error)).await;
        }
    }

    async fn close(mut self) {
        let deadline = Instant::now() + LAST_CALL;
        while let Ok(Some(landing)) = timeout_at(deadline, self.flights.next_landing()).await {
            self.land(landing);
        }
        self.spill_all();
        self.save().await;
    }
}

fn counter(destination: &'static str, outcome: &'static str) -> metrics::Counter {
    metrics::counter!("baton_deliveries_total", "destination" => destination, "outcome" => outcome)
}
