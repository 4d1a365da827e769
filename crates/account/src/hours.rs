//! When agents are in: `{"timezone":"Asia/Bangkok","ranges":[{"days":[1,2,3,4,5],"from":"09:00","to":"18:00"}]}`.

use baton_zone::Zone;
use chrono::{DateTime, Datelike, Timelike};
use serde::Deserialize;

use crate::settings::Whole;

const DAY: u32 = 24 * 60;
const WEEK: u32 = 7 * DAY;

pub struct Hours {
    zone: Zone,
    /// Each as its first minute of the week, counted from Sunday, and its length.
    spans: Vec<(u32, u32)>,
}

#[derive(Deserialize)]
struct Wire {
    timezone: String,
    ranges: Vec<Range>,
}

/// A range that ends before it starts runs past midnight.
#[derive(Deserialize)]
struct Range {
    /// 0 and 7 are Sunday.
    days: Vec<Whole>,
    from: String,
    to: String,
}

impl Hours {
    pub fn parse(json: &str) -> Result<Self, String> {
        let example = r#"{"timezone":"Asia/Bangkok","ranges":[{"days":[1,2,3,4,5],"from":"09:00","to":"18:00"}]}"#;
        let Wire { timezone, ranges } =
            serde_json::from_str(json).map_err(|error| format!("must be like {example}: {error}"))?;
        let zone = Zone::named(&timezone)
            .ok_or_else(|| format!("has {timezone:?}, which is not a zone's name such as Asia/Bangkok"))?;
        let mut spans = Vec::new();
        for Range { days, from, to } in ranges {
            let (from, to) = (minute(&from)?, minute(&to)?);
            if from == to || days.iter().any(|Whole(day)| !(0..=7).contains(day)) {
                return Err(
                    "needs days from 0 (Sunday) to 6, and two different times; all day is 00:00 to 24:00".into()
                );
            }
            let length = if from < to { to - from } else { to + DAY - from };
            spans.extend(days.iter().map(|&Whole(day)| (day as u32 * DAY + from, length)));
        }
        if spans.len() > 100 { Err("must have 100 ranges a week or fewer".into()) } else { Ok(Self { zone, spans }) }
    }

    pub fn contains(&self, epoch_millis: i64) -> bool {
        let local = DateTime::from_timestamp_millis(epoch_millis).unwrap_or_default().with_timezone(&self.zone);
        let now = local.weekday().num_days_from_sunday() * DAY + local.hour() * 60 + local.minute();
        self.spans.iter().any(|&(start, length)| (now + 2 * WEEK - start) % WEEK < length)
    }
}

fn minute(time: &str) -> Result<u32, String> {
    let parts = time.trim().split_once([':', '.']).filter(|(_, minute)| minute.len() == 2);
    let parts = parts.and_then(|(hour, minute)| Some((hour.parse::<u8>().ok()?, minute.parse::<u8>().ok()?)));
    let minute =
        parts.filter(|&(_, minute)| minute < 60).map(|(hour, minute)| u32::from(hour) * 60 + u32::from(minute));
    minute.filter(|&minute| minute <= DAY).ok_or_else(|| format!("has {time:?}, which is not a time such as 09:00"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_local_and_may_run_past_midnight() {
        let ranges = r#"[{"days":[1],"from":"9:00","to":"18.00"},{"days":[6],"from":"22:00","to":"02:00"}]"#;
        let hours = Hours::parse(&format!(r#"{{"timezone":"asia/bangkok","ranges":{ranges}}}"#)).unwrap();
        // 2030-06-03 is a Monday.
        for (local, expected) in [
            ("03T08:59", false),
            ("03T09:00", true),
            ("03T18:00", false),
            ("04T12:00", false),
            ("08T23:00", true),
            ("09T01:59", true),
            ("09T02:00", false),
        ] {
            let instant = DateTime::parse_from_rfc3339(&format!("2030-06-{local}:00+07:00")).unwrap();
            assert_eq!(hours.contains(instant.timestamp_millis()), expected, "{local}");
        }
    }
}
