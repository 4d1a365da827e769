//! Logs go to standard error: as text on a terminal, and as JSON elsewhere.
//!
//! Lines with the target `baton_trail` follow one event or one run. They are on by default, since a message is looked
//! for only after it has gone missing, and capped, so that a flood is not slowed by its own log.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tracing::level_filters::LevelFilter;
use tracing::subscriber::Interest;
use tracing_subscriber::filter::dynamic_filter_fn;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

const DEFAULT_FILTER: &str = "warn,baton=info";
const TRAIL: &str = "baton_trail";
const TRAIL_LINES_A_SECOND: u32 = 1000;

pub fn start() {
    let given = std::env::var(EnvFilter::DEFAULT_ENV).ok().filter(|filter| !filter.trim().is_empty());
    let filter = EnvFilter::new(given.as_deref().map_or(DEFAULT_FILTER, str::trim));
    // Whoever asks for debug lines wants all of them.
    let is_capped = filter.max_level_hint().is_some_and(|level| level <= LevelFilter::INFO);

    let allowance = Mutex::new(Allowance::new(Instant::now()));
    let cap = dynamic_filter_fn(move |line, _| line.target() != TRAIL || allowance.lock().take(Instant::now()))
        .with_callsite_filter(|line| if line.target() == TRAIL { Interest::sometimes() } else { Interest::always() })
        .with_max_level_hint(LevelFilter::INFO);

    let output = fmt::layer().with_writer(std::io::stderr);
    let output = if std::io::stderr().is_terminal() {
        output.boxed()
    } else {
        output.json().flatten_event(true).with_span_list(false).boxed()
    };
    tracing_subscriber::registry().with(output).with(is_capped.then_some(cap)).with(filter).init();
}

/// The trail's lines in the current second.
struct Allowance {
    since: Instant,
    asked: u32,
}

impl Allowance {
    fn new(since: Instant) -> Self {
        Self { since, asked: 0 }
    }

    fn take(&mut self, now: Instant) -> bool {
        if now - self.since >= Duration::from_secs(1) {
            *self = Self::new(now);
        }
        self.asked += 1;
        if self.asked == TRAIL_LINES_A_SECOND + 1 {
            metrics::counter!("baton_trail_gaps_total").increment(1);
        }
        self.asked <= TRAIL_LINES_A_SECOND
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_second_has_its_own_allowance() {
        let start = Instant::now();
        let mut allowance = Allowance::new(start);
        let mut taken_at = |ms| (0..1500).filter(|_| allowance.take(start + Duration::from_millis(ms))).count();
        assert_eq!([0, 999, 1000, 5000].map(&mut taken_at), [1000, 0, 1000, 1000]);
    }
}
