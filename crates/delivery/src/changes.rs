//! What has happened to a courier's deliveries since it last saved.

use std::time::Duration;

use bytes::Bytes;
use uuid::Uuid;

use crate::health::Record;
use crate::{Delivery, Parcel, Receipt};

#[derive(Default)]
pub struct Changes {
    pub parked: Vec<(Uuid, Parcel, Receipt)>,
    pub setbacks: Vec<Setback>,
    pub delivered: Vec<Uuid>,
}

pub struct Setback {
    pub id: Uuid,
    /// `None` if the attempt left it as it was.
    pub payload: Option<Bytes>,
    pub record: Record,
    /// `None` if it did not fail.
    pub error: Option<String>,
    /// `None` makes it a dead letter.
    pub retry_in: Option<Duration>,
}

impl Changes {
    pub fn park(&mut self, Delivery { parcel, receipt }: Delivery) {
        self.parked.push((Uuid::now_v7(), parcel, receipt));
    }

    pub fn is_empty(&self) -> bool {
        self.parked.is_empty() && self.setbacks.is_empty() && self.delivered.is_empty()
    }

    /// For when they are saved.
    pub fn settle(&mut self) {
        for (_, _, receipt) in std::mem::take(self).parked {
            receipt.settle();
        }
    }
}
