//! A cap on connections that never turns a new one away: the oldest gives up its seat.
//!
//! A connection that has carried a signed request sits apart, so that no number of strangers can close it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use baton_service::Stop;
use parking_lot::Mutex;

const MAX_STRANGERS: usize = 2048;
const MAX_PROVEN: usize = 8192;

#[derive(Default)]
pub struct Seats(Mutex<Rows>);

#[derive(Default)]
struct Rows {
    arrivals: u64,
    strangers: Row,
    proven: Row,
}

type Row = BTreeMap<u64, Stop>;

/// Dropping it frees the seat.
pub struct Seat {
    seats: Arc<Seats>,
    number: u64,
    is_proven: AtomicBool,
    pub evicted: Stop,
}

impl Seats {
    pub fn take(self: &Arc<Self>) -> Seat {
        let rows = &mut *self.0.lock();
        let evicted = Stop::new();
        rows.arrivals += 1;
        sit(&mut rows.strangers, MAX_STRANGERS, rows.arrivals, evicted.clone());
        Seat { seats: self.clone(), number: rows.arrivals, is_proven: AtomicBool::new(false), evicted }
    }

    /// For when the process runs out of files before the seats do.
    pub fn evict_strangers(&self) {
        let strangers = &mut self.0.lock().strangers;
        trim(strangers, strangers.len() * 3 / 4);
    }
}

impl Seat {
    pub fn is_proven(&self) -> bool {
        self.is_proven.load(Ordering::Relaxed)
    }

    pub fn prove(&self) {
        if !self.is_proven.swap(true, Ordering::Relaxed) {
            let rows = &mut *self.seats.0.lock();
            rows.strangers.remove(&self.number);
            sit(&mut rows.proven, MAX_PROVEN, self.number, self.evicted.clone());
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let rows = &mut *self.seats.0.lock();
        rows.strangers.remove(&self.number);
        rows.proven.remove(&self.number);
    }
}

fn sit(row: &mut Row, most: usize, number: u64, evicted: Stop) {
    trim(row, most - 1);
    row.insert(number, evicted);
}

fn trim(row: &mut Row, most: usize) {
    while row.len() > most
        && let Some((_, evicted)) = row.pop_first()
    {
        evicted.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_of_its_own_kind_takes_a_connections_seat() {
        let seats = Arc::<Seats>::default();
        let evicted = |row: &[Seat]| Vec::from_iter((0..row.len()).filter(|&at| row[at].evicted.is_cancelled()));
        let arrivals = || std::iter::repeat_with(|| seats.take());
        let mut proven: Vec<_> = arrivals().inspect(Seat::prove).take(MAX_PROVEN).collect();
        let mut strangers: Vec<_> = arrivals().take(MAX_STRANGERS).collect();
        assert_eq!((evicted(&proven), evicted(&strangers)), (vec![], vec![]));

        strangers.push(seats.take());
        assert_eq!((evicted(&proven), evicted(&strangers)), (vec![], vec![0]));
        strangers.pop();
        proven.extend(arrivals().inspect(Seat::prove).take(1));
        assert_eq!((evicted(&proven), evicted(&strangers)), (vec![0], vec![0]));
    }
}
