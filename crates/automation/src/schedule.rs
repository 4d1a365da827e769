//! When triggers fire. Pure: the tick, an edit and `/occurrences` all ask [`Schedule::next_after`].
//!
//! A recurring trigger is a [`Pattern`] on the wall clock, and one rule turns its times into instants. A time that a
//! clock change skips moves later by the length of the gap. A time that comes twice fires on its first pass, and an
//! hourly pattern on both.

mod crontab;
mod pattern;
#[cfg(test)]
mod tests;

use baton_zone::Zone;
use chrono::offset::MappedLocalTime;
use chrono::{DateTime, Datelike, FixedOffset, NaiveDateTime, Offset, TimeDelta, TimeZone, Utc};
pub(crate) use pattern::Pattern;

use crate::Trigger;

/// Nothing fires after this year, which keeps all arithmetic far from the ends of the calendar.
const LAST_YEAR: i32 = 200_000;
const DAY: TimeDelta = TimeDelta::days(1);

pub struct Schedule {
    zone: Zone,
    instants: Vec<DateTime<Utc>>,
    patterns: Vec<Pattern>,
}

impl Schedule {
    pub fn new(triggers: &[Trigger], zone: Zone) -> Self {
        let instants = triggers.iter().filter_map(|trigger| match trigger {
            Trigger::Once { at } => DateTime::from_timestamp_millis(*at),
            _ => None,
        });
        Self { zone, instants: instants.collect(), patterns: triggers.iter().filter_map(Pattern::of).collect() }
    }

    /// The earliest occurrence that is later than `cursor`.
    pub fn next_after(&self, cursor: DateTime<Utc>) -> Option<DateTime<Utc>> {
        if cursor.year() > LAST_YEAR {
            return None;
        }
        let once = self.instants.iter().copied().filter(|&at| at > cursor);
        once.chain(self.patterns.iter().filter_map(|pattern| self.next_of(pattern, cursor))).min()
    }

    /// The occurrences that are later than `cursor`, in order.
    pub fn after(&self, cursor: DateTime<Utc>) -> impl Iterator<Item = DateTime<Utc>> {
        std::iter::successors(self.next_after(cursor), |&previous| self.next_after(previous))
    }

    /// Given that `due` has come by `now`: the newest occurrence that has, and the one after it.
    pub fn catch_up(&self, due: DateTime<Utc>, now: DateTime<Utc>) -> (DateTime<Utc>, Option<DateTime<Utc>>) {
        // None lies in (`bound`, `now`]. Halving makes a year of downtime cost little more than an hour.
        let (mut newest, mut bound) = (due, now);
        loop {
            match self.next_after(newest) {
                Some(next) if next <= now => newest = next,
                next => return (newest, next),
            }
            let middle = newest + (bound - newest) / 2;
            match self.next_after(middle) {
                Some(next) if next <= now => newest = next,
                _ => bound = middle,
            }
        }
    }

    fn next_of(&self, pattern: &Pattern, cursor: DateTime<Utc>) -> Option<DateTime<Utc>> {
        // Near a clock change, a wall time before the cursor's own can still be ahead of it.
        let utc = cursor.naive_utc();
        let start = [utc - DAY, utc, utc + DAY].into_iter().map(|near| utc + self.offset_at(near)).min()?;
        let mut candidates = Vec::new();
        for wall in pattern.after(start) {
            let (first, second) = match self.zone.from_local_datetime(&wall) {
                MappedLocalTime::Single(only) => (only.to_utc(), None),
                MappedLocalTime::Ambiguous(first, second) => (first.to_utc(), Some(second.to_utc())),
                MappedLocalTime::None => {
                    // A moved time can pass the next wall time, so the search goes on.
                    candidates.push(self.moved_past_gap(wall));
                    continue;
                }
            };
            candidates.push(first);
            candidates.extend(second.filter(|_| pattern.is_hourly));
            if first > cursor {
                break;
            }
        }
        candidates.into_iter().filter(|&candidate| candidate > cursor).min()
    }

    /// Where the clock would have shown `wall`, had it not jumped.
    fn moved_past_gap(&self, wall: NaiveDateTime) -> DateTime<Utc> {
        (wall - self.offset_at(wall - DAY)).and_utc()
    }

    fn offset_at(&self, utc: NaiveDateTime) -> FixedOffset {
        self.zone.offset_from_utc_datetime(&utc).fix()
    }
}
