//! The bulk of the load: customers who write to the bot and never ask for an agent.

use std::time::Duration;

use fastrand::Rng;
use futures::future::join_all;
use tokio::time::{Instant, sleep_until};

use crate::checker::Reader;
use crate::shops;
use crate::trial::Trial;

const STREAMS: usize = shops::COUNT * 8;
const CUSTOMERS_EACH: usize = 32;
const MOST_EVENTS_IN_A_BODY: usize = 8;

pub async fn write(trial: &Trial<'_>) {
    let mut random = Rng::with_seed(trial.options.seed);
    join_all((0..STREAMS).map(|stream| keep_writing(trial, stream % shops::COUNT, random.fork()))).await;
}

/// One body is acknowledged before the next is sent, which gives each chat an order of acceptance to check against.
/// After an outage it hurries until it is back on schedule.
async fn keep_writing(trial: &Trial<'_>, shop: usize, mut random: Rng) {
    let customers: [_; CUSTOMERS_EACH] = std::array::from_fn(|_| trial.shops.customer(shop));
    let each_event = Duration::from_secs_f64(STREAMS as f64 / trial.options.events_a_second());
    let mut due = Instant::now() + each_event.mul_f64(random.f64());
    while !trial.is_over() {
        if due > Instant::now() {
            sleep_until(due.min(Instant::now() + Duration::from_millis(200))).await;
            continue;
        }
        let events = random.usize(1..=MOST_EVENTS_IN_A_BODY);
        let messages = Vec::from_iter((0..events).map(|_| (random.choice(&customers).unwrap(), "Hello", Reader::Bot)));
        if !trial.shops.post(&messages).await {
            return trial.give_up(format!("no gateway took shop {shop}'s events"));
        }
        due += each_event * events as u32;
    }
}
