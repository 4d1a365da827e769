//! Crontab lines. The `cron` crate reads the fields, but does not search: it numbers weekdays from 1, needs both day
//! fields to match, and steps backwards in a repeated hour.

use chrono::DateTime;
use cron::TimeUnitSpec;

use super::pattern::{Days, Pattern, Set};

const MAX_LENGTH: usize = 200;
const WEEKDAYS: [&str; 7] = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

impl Pattern {
    /// The error continues a sentence that starts with the line's name.
    pub fn from_crontab(line: &str) -> Result<Self, String> {
        if line.len() > MAX_LENGTH {
            return Err(format!("must be at most {MAX_LENGTH} characters long"));
        }
        let line = line.to_lowercase();
        let fields: Vec<_> = without_nickname(&line).split_whitespace().collect();
        let [minute, hour, day, month, weekday] = fields[..] else {
            return Err("must have five fields: minute, hour, day of the month, month and day of the week".into());
        };
        // The weekdays go in the place of the seconds, where numbers start at 0 as they do in crontab.
        let read = |weekday, minute, hour, day, month| {
            format!("{weekday} {minute} {hour} {day} {month} *").parse::<cron::Schedule>().ok()
        };
        let numbered = numbered_weekdays(weekday).ok_or("has a bad day of the week (0 to 7, or sun to sat)")?;
        let Some(sets) = read(numbered.as_str(), minute, hour, day, month) else {
            let alone = [
                ("minute (0 to 59)", read("*", minute, "*", "*", "*")),
                ("hour (0 to 23)", read("*", "*", hour, "*", "*")),
                ("day of the month (1 to 31)", read("*", "*", "*", day, "*")),
                ("month (1 to 12, or jan to dec)", read("*", "*", "*", "*", month)),
            ];
            let culprit = alone.iter().find(|(_, sets)| sets.is_none());
            return Err(format!("has a bad {}", culprit.map_or("day of the week", |(name, _)| name)));
        };
        let days = Days::Crontab {
            months: Set::of(sets.months().iter()),
            days: Set::of(sets.days_of_month().iter()),
            weekdays: Set::of(sets.seconds().iter().filter(|&day| day <= 7).map(|day| day % 7)),
            needs_both: [day, weekday].iter().any(|field| field.starts_with(['*', '?'])),
        };
        let (hours, minutes) = (Set::of(sets.hours().iter()), Set::of(sets.minutes().iter()));
        let pattern = Self { days, hours, minutes, is_hourly: sets.hours().is_all() };
        let fires = pattern.after(DateTime::UNIX_EPOCH.naive_utc()).next().is_some();
        if fires { Ok(pattern) } else { Err("names a day that never comes".into()) }
    }
}

fn without_nickname(line: &str) -> &str {
    match line {
        "@hourly" => "0 * * * *",
        "@daily" | "@midnight" => "0 0 * * *",
        "@weekly" => "0 0 * * 0",
        "@monthly" => "0 0 1 * *",
        "@yearly" | "@annually" => "0 0 1 1 *",
        line => line,
    }
}

/// The field with numbers for names, and 7 for a Sunday that ends a range. Nothing if it names no such day.
fn numbered_weekdays(field: &str) -> Option<String> {
    let number = |day: &str| match day.parse::<usize>() {
        Ok(number) => (number <= 7).then_some(number),
        Err(_) => WEEKDAYS.iter().position(|name| day.len() >= 3 && name.starts_with(day)),
    };
    let items = field.split(',').map(|item| {
        let (range, step) = item.split_at(item.find('/').unwrap_or(item.len()));
        Some(match range.split_once('-') {
            None if matches!(range, "*" | "?") => format!("*{step}"),
            None => format!("{}{step}", number(range)?),
            Some((first, last)) => match (number(first)?, number(last)?) {
                (first @ 1.., 0) => format!("{first}-7{step}"),
                (first, last) => format!("{first}-{last}{step}"),
            },
        })
    });
    Some(items.collect::<Option<Vec<_>>>()?.join(","))
}
