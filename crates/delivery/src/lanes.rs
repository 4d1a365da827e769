//! The deliveries that a courier holds in memory: a line for each chat, of which only the front may be under way.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::{Delivery, Parcel};

const MAX_DELIVERIES: usize = 2048;
const MAX_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Lanes {
    /// A chat has an entry while one of its deliveries is waiting or under way.
    waiting: HashMap<Arc<str>, VecDeque<Delivery>>,
    /// Chats with nothing under way, oldest first.
    ready: VecDeque<Arc<str>>,
    count: usize,
    bytes: usize,
}

impl Lanes {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_full(&self) -> bool {
        self.count >= MAX_DELIVERIES || self.bytes >= MAX_BYTES
    }

    pub fn has(&self, chat: &str) -> bool {
        self.waiting.contains_key(chat)
    }

    pub fn chats(&self) -> Vec<Arc<str>> {
        self.waiting.keys().cloned().collect()
    }

    pub fn parcels(&self) -> impl Iterator<Item = &Parcel> {
        self.waiting.values().flatten().map(|delivery| &delivery.parcel)
    }

    pub fn push(&mut self, delivery: Delivery) {
        let chat = delivery.parcel.chat().clone();
        self.count += 1;
        self.bytes += delivery.parcel.payload.len();
        let lane = self.waiting.entry(chat.clone()).or_insert_with(|| {
            self.ready.push_back(chat);
            VecDeque::with_capacity(1)
        });
        lane.push_back(delivery);
    }

    /// The next delivery that may start. Its chat gives no other until [`Lanes::advance`].
    pub fn start(&mut self) -> Option<Delivery> {
        let delivery = self.waiting.get_mut(&self.ready.pop_front()?)?.pop_front()?;
        self.count -= 1;
        self.bytes -= delivery.parcel.payload.len();
        Some(delivery)
    }

    pub fn advance(&mut self, chat: &Arc<str>) {
        match self.waiting.get(chat) {
            Some(lane) if !lane.is_empty() => self.ready.push_back(chat.clone()),
            _ => _ = self.waiting.remove(chat),
        }
    }

    /// Takes out all that waits for `chat`.
    pub fn remove(&mut self, chat: &str) -> VecDeque<Delivery> {
        let lane = self.waiting.remove(chat).unwrap_or_default();
        if !lane.is_empty() {
            self.ready.retain(|ready| &**ready != chat);
        }
        self.count -= lane.len();
        self.bytes -= lane.iter().map(|delivery| delivery.parcel.payload.len()).sum::<usize>();
        lane
    }
}
