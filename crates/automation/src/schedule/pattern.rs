//! Recurring times on a wall clock that knows no zone: some days, and the same hours and minutes on each.

use chrono::{Datelike, NaiveDate, NaiveDateTime, Timelike};

use crate::Trigger;

/// The rarest day that a pattern can name, 29 February on a given weekday, comes at least every 40 years.
const LONGEST_WAIT_DAYS: usize = 41 * 366;

pub(crate) struct Pattern {
    pub(super) days: Days,
    pub(super) hours: Set,
    pub(super) minutes: Set,
    /// Follows real time, so it fires in both passes of a repeated hour.
    pub(super) is_hourly: bool,
}

pub(super) enum Days {
    Every,
    Weekday(u8),
    /// A day that the month lacks means its last.
    OfMonth {
        day: u8,
        months: Set,
    },
    Crontab {
        months: Set,
        days: Set,
        weekdays: Set,
        needs_both: bool,
    },
}

/// Numbers under 64.
#[derive(Clone, Copy)]
pub(super) struct Set(u64);

impl Pattern {
    /// Nothing for a trigger that does not recur.
    pub fn of(trigger: &Trigger) -> Option<Self> {
        let (days, hour, minute) = match *trigger {
            Trigger::Once { .. } | Trigger::Event { .. } | Trigger::Manual => return None,
            Trigger::Cron { ref expression } => return Self::from_crontab(expression).ok(),
            Trigger::Hourly { minute, start_hour, end_hour } => {
                let hours = Set::of(start_hour.unwrap_or(0)..=end_hour.unwrap_or(23));
                return Some(Self { days: Days::Every, hours, minutes: Set::of([minute]), is_hourly: true });
            }
            Trigger::Daily { hour, minute } => (Days::Every, hour, minute),
            Trigger::Weekly { day_of_week, hour, minute } => (Days::Weekday(day_of_week), hour, minute),
            Trigger::Monthly { day_of_month: day, hour, minute } => {
                (Days::OfMonth { day, months: Set::of(1..=12_u8) }, hour, minute)
            }
            Trigger::Yearly { month, day_of_month: day, hour, minute } => {
                (Days::OfMonth { day, months: Set::of([month]) }, hour, minute)
            }
        };
        Some(Self { days, hours: Set::of([hour]), minutes: Set::of([minute]), is_hourly: false })
    }

    /// The pattern's times that are later than `start`, in order.
    pub(super) fn after(&self, start: NaiveDateTime) -> impl Iterator<Item = NaiveDateTime> {
        let dates = start.date().iter_days().take(LONGEST_WAIT_DAYS).filter(|&date| self.days.include(date));
        let hours = dates.flat_map(move |date| {
            self.hours.iter().filter(move |&hour| date > start.date() || hour >= start.hour()).map(move |h| (date, h))
        });
        let times =
            hours.flat_map(|(date, hour)| self.minutes.iter().filter_map(move |m| date.and_hms_opt(hour, m, 0)));
        times.filter(move |&time| time > start)
    }
}

impl Days {
    fn include(&self, date: NaiveDate) -> bool {
        let weekday = date.weekday().num_days_from_sunday();
        match *self {
            Self::Every => true,
            Self::Weekday(day) => weekday == u32::from(day),
            Self::OfMonth { day, months } => {
                months.has(date.month()) && date.day() == u32::from(day.min(date.num_days_in_month()))
            }
            Self::Crontab { months, days, weekdays, needs_both } => {
                let (by_day, by_weekday) = (days.has(date.day()), weekdays.has(weekday));
                months.has(date.month()) && if needs_both { by_day && by_weekday } else { by_day || by_weekday }
            }
        }
    }
}

impl Set {
    pub fn of(numbers: impl IntoIterator<Item: Into<u32>>) -> Self {
        Self(numbers.into_iter().fold(0, |bits, number| bits | 1 << number.into()))
    }

    fn has(self, number: u32) -> bool {
        self.0 >> number & 1 == 1
    }

    fn iter(self) -> impl Iterator<Item = u32> {
        (self.0.trailing_zeros()..u64::BITS - self.0.leading_zeros()).filter(move |&number| self.has(number))
    }
}
