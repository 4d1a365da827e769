//! The deliveries that a courier has under way, each in a task of its own. A chat has one at most.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::task::{Id, JoinError, JoinSet};
use uuid::Uuid;

use crate::changes::Changes;
use crate::health::Record;
use crate::{Outcome, Parcel, Receipt};

#[derive(Default)]
pub struct Flights {
    requests: JoinSet<(Outcome, Parcel)>,
    by_request: HashMap<Id, Flight>,
    by_chat: HashMap<Arc<str>, Id>,
    retries: usize,
}

pub struct Flight {
    pub parcel: Parcel,
    pub home: Home,
    /// Whether it came from PostgreSQL. One that is parked on its way did not.
    pub is_retry: bool,
    /// Whether the carrier changed its payload.
    pub is_altered: bool,
}

pub enum Home {
    Memory(Receipt),
    Parked(Uuid, Record),
}

impl Flights {
    pub fn retries(&self) -> usize {
        self.retries
    }

    pub fn first_tries(&self) -> usize {
        self.by_request.len() - self.retries
    }

    pub fn that_can_wait(&self) -> usize {
        self.parcels().filter(|parcel| parcel.can_wait).count()
    }

    pub fn parcels(&self) -> impl Iterator<Item = &Parcel> {
        self.by_request.values().map(|flight| &flight.parcel)
    }

    pub fn has(&self, chat: &str) -> bool {
        self.by_chat.contains_key(chat)
    }

    pub fn of(&mut self, chat: &str) -> Option<&mut Flight> {
        self.by_request.get_mut(self.by_chat.get(chat)?)
    }

    pub fn chats(&self) -> Vec<&str> {
        self.by_chat.keys().map(|chat| &**chat).collect()
    }

    /// `request` gives the parcel back as the carrier left it.
    pub fn start(&mut self, flight: Flight, request: impl Future<Output = (Outcome, Parcel)> + Send + 'static) {
        let request = self.requests.spawn(request).id();
        self.retries += usize::from(flight.is_retry);
        self.by_chat.extend(flight.parcel.chats.iter().map(|chat| (chat.clone(), request)));
        self.by_request.insert(request, flight);
    }

    /// Waits for a flight to end. `None` if there is none.
    pub async fn next_landing(&mut self) -> Option<(Flight, Outcome)> {
        let ended = self.requests.join_next_with_id().await?;
        self.remove(ended)
    }

    pub fn try_next_landing(&mut self) -> Option<(Flight, Outcome)> {
        let ended = self.requests.try_join_next_with_id()?;
        self.remove(ended)
    }

    fn remove(&mut self, ended: Result<(Id, (Outcome, Parcel)), JoinError>) -> Option<(Flight, Outcome)> {
        let request = ended.as_ref().map_or_else(JoinError::id, |(request, _)| *request);
        let flight = self.by_request.remove(&request)?;
        self.retries -= usize::from(flight.is_retry);
        for chat in &flight.parcel.chats {
            self.by_chat.remove(chat);
        }
        Some(match ended {
            Ok((_, (Outcome::Delivered, _))) => (flight, Outcome::Delivered),
            Ok((_, (outcome, parcel))) => {
                (Flight { is_altered: parcel.payload != flight.parcel.payload, parcel, ..flight }, outcome)
            }
            Err(_) => (flight, Outcome::Refused("Baton crashed while sending it".into())),
        })
    }
}

impl Flight {
    pub fn new(parcel: Parcel, home: Home) -> Self {
        Self { parcel, is_retry: matches!(home, Home::Parked(..)), home, is_altered: false }
    }

    /// Gives the delivery a row, unless it has one.
    pub fn park(&mut self, changes: &mut Changes) -> (Uuid, Record) {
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
