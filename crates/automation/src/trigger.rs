//! Triggers as users write them.

use std::ops::RangeInclusive;

use baton_error::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::deliver_to::account_id;
use crate::event::EventKind;
use crate::schedule::Pattern;

const MAX_TRIGGERS: usize = 5;
/// The latest instant that JavaScript can hold.
const MAX_INSTANT: i64 = 8_640_000_000_000_000;

/// Times are on the wall clock of the automation's zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Trigger {
    /// `at` is in epoch milliseconds.
    Once { at: i64 },
    #[serde(rename_all = "camelCase")]
    Hourly {
        #[schema(maximum = 59)]
        minute: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false, maximum = 23)]
        start_hour: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false, maximum = 23)]
        end_hour: Option<u8>,
    },
    Daily {
        #[schema(maximum = 23)]
        hour: u8,
        #[schema(maximum = 59)]
        minute: u8,
    },
    /// Day 0 is Sunday.
    #[serde(rename_all = "camelCase")]
    Weekly {
        #[schema(maximum = 6)]
        day_of_week: u8,
        #[schema(maximum = 23)]
        hour: u8,
        #[schema(maximum = 59)]
        minute: u8,
    },
    /// A day that the month lacks means its last.
    #[serde(rename_all = "camelCase")]
    Monthly {
        #[schema(minimum = 1, maximum = 31)]
        day_of_month: u8,
        #[schema(maximum = 23)]
        hour: u8,
        #[schema(maximum = 59)]
        minute: u8,
    },
    #[serde(rename_all = "camelCase")]
    Yearly {
        #[schema(minimum = 1, maximum = 12)]
        month: u8,
        #[schema(minimum = 1, maximum = 31)]
        day_of_month: u8,
        #[schema(maximum = 23)]
        hour: u8,
        #[schema(maximum = 59)]
        minute: u8,
    },
    /// The five fields of a crontab line.
    Cron { expression: String },
    /// Without `lineOaId`, it is for all of the owner's accounts.
    #[serde(rename_all = "camelCase")]
    Event {
        event: EventKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        line_oa_id: Option<i64>,
    },
    /// Never fires: only a webhook or Run now starts the automation.
    // A stored kind that only a newer release knows reads as this, so that it cannot stop the tick.
    #[serde(other)]
    Manual,
}

impl Trigger {
    /// Reads a request's `triggers`. An error names the entry and its field.
    pub fn parse_all(triggers: &Value) -> Result<Vec<Self>> {
        let Some(entries) = triggers.as_array().filter(|entries| (1..=MAX_TRIGGERS).contains(&entries.len())) else {
            return Err(Error::invalid("triggers", format!("must be a list of 1 to {MAX_TRIGGERS} triggers")));
        };
        entries.iter().enumerate().map(|(index, fields)| Entry { index, fields }.parse()).collect()
    }
}

struct Entry<'a> {
    index: usize,
    fields: &'a Value,
}

impl Entry<'_> {
    fn parse(&self) -> Result<Trigger> {
        let (hour, minute) = (|| self.integer("hour", 0..=23), || self.integer("minute", 0..=59));
        let day_of_month = || self.integer("dayOfMonth", 1..=31);
        Ok(match self.fields["kind"].as_str().unwrap_or_default() {
            "once" => Trigger::Once { at: self.integer("at", 0..=MAX_INSTANT)? },
            "hourly" => {
                let bound = |name, earliest| self.fields.get(name).map(|_| self.integer(name, earliest..=23));
                let start_hour: Option<u8> = bound("startHour", 0).transpose()?;
                let end_hour = bound("endHour", start_hour.unwrap_or(0).into()).transpose()?;
                Trigger::Hourly { minute: minute()?, start_hour, end_hour }
            }
            "daily" => Trigger::Daily { hour: hour()?, minute: minute()? },
            "weekly" => {
                Trigger::Weekly { day_of_week: self.integer("dayOfWeek", 0..=6)?, hour: hour()?, minute: minute()? }
            }
            "monthly" => Trigger::Monthly { day_of_month: day_of_month()?, hour: hour()?, minute: minute()? },
            "yearly" => {
                let month = self.integer("month", 1..=12)?;
                Trigger::Yearly { month, day_of_month: day_of_month()?, hour: hour()?, minute: minute()? }
            }
            "cron" => {
                let fields: Vec<_> =
                    self.fields["expression"].as_str().unwrap_or_default().split_whitespace().collect();
                let expression = fields.join(" ");
                Pattern::from_crontab(&expression).map_err(|problem| self.invalid("expression", problem))?;
                Trigger::Cron { expression }
            }
            "event" => {
                let event = EventKind::deserialize(&self.fields["event"]).map_err(|_| {
                    self.invalid("event", "must be line-handoff-started, line-handoff-ended or line-follow")
                })?;
                let line_oa_id = Some(&self.fields["lineOaId"]).filter(|id| !id.is_null());
                let line_oa_id =
                    line_oa_id.map(|id| account_id(id).ok_or_else(|| self.invalid("lineOaId", "must be an integer")));
                Trigger::Event { event, line_oa_id: line_oa_id.transpose()? }
            }
            "manual" => Trigger::Manual,
            _ => {
                return Err(
                    self.invalid("kind", "must be once, hourly, daily, weekly, monthly, yearly, cron, event or manual")
                );
            }
        })
    }

    /// JSON has one kind of number, so `8.0` is as good as `8`.
    fn integer<T: TryFrom<i64>>(&self, name: &str, range: RangeInclusive<i64>) -> Result<T> {
        let whole = self.fields[name].as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
        let value = whole.filter(|number| range.contains(number)).and_then(|number| number.try_into().ok());
        value.ok_or_else(|| self.invalid(name, format!("must be an integer from {} to {}", range.start(), range.end())))
    }

    fn invalid(&self, name: &str, problem: impl Into<String>) -> Error {
        Error::invalid(format!("triggers[{}].{name}", self.index), problem)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn extra_keys_go_and_omitted_bounds_stay_omitted() {
        let triggers =
            json!([{"kind": "hourly", "minute": 5.0, "note": 1}, {"kind": "cron", "expression": " 0\t9 * * *"}]);
        let read = json!(Trigger::parse_all(&triggers).unwrap());
        assert_eq!(read, json!([{"kind": "hourly", "minute": 5}, {"kind": "cron", "expression": "0 9 * * *"}]));
    }

    #[test]
    fn a_bad_trigger_is_refused_by_the_name_of_its_field() {
        let cron = |expression: &str| (json!({"kind": "cron", "expression": expression}), "expression");
        for (trigger, field) in [
            (json!("daily"), "kind"),
            (json!({"kind": "fortnightly"}), "kind"),
            (json!({"kind": "once", "at": -1}), "at"),
            (json!({"kind": "once", "at": 1e300}), "at"),
            (json!({"kind": "daily", "hour": "8", "minute": 0}), "hour"),
            (json!({"kind": "daily", "hour": 8, "minute": 0.5}), "minute"),
            (json!({"kind": "hourly", "minute": 0, "startHour": null}), "startHour"),
            (json!({"kind": "hourly", "minute": 0, "startHour": 22, "endHour": 6}), "endHour"),
            (json!({"kind": "weekly", "dayOfWeek": 7, "hour": 0, "minute": 0}), "dayOfWeek"),
            (json!({"kind": "yearly", "month": 0, "dayOfMonth": 1, "hour": 0, "minute": 0}), "month"),
            (json!({"kind": "event", "event": "line-message"}), "event"),
            (json!({"kind": "event", "event": "line-follow", "lineOaId": 1e300}), "lineOaId"),
            cron("0 0 9 * * 1"),
            cron("60 * * * *"),
            cron("*/0 * * * *"),
            cron("0-4000000000 * * * *"),
            cron("0 9 * * 8"),
            cron("0 9 L * *"),
            cron("0 9 30 2 *"),
            cron("0 9 * * \0"),
        ] {
            let error = Trigger::parse_all(&json!([{"kind": "manual"}, trigger])).unwrap_err().to_string();
            assert!(error.starts_with(&format!("triggers[1].{field} ")), "{trigger}: {error}");
        }
    }
}
