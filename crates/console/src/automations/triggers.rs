//! Triggers as people read and enter them. The form has a `time` where the API has an hour and a minute, and a
//! `moment` on the automation's wall clock where the API has epoch milliseconds.

use baton_automation::{Automation, zone};
use baton_backend::Backend;
use baton_error::{Error, Result};
use chrono::{DateTime, NaiveDateTime, NaiveTime, Timelike};
use serde_json::{Value, json};

use crate::frame::Locale;

const MOMENT: &str = "%Y-%m-%dT%H:%M";

/// Such as "Every Friday at 16:00".
pub fn describe(v: &Locale, backend: &Backend, automation: &Automation) -> String {
    let triggers = Vec::from_iter(automation.triggers.iter().map(|trigger| json!(trigger)));
    let words = Vec::from_iter(triggers.iter().map(|trigger| describe_one(v, trigger))).join(" · ");
    let zone = zone(backend, automation.timezone.as_deref());
    let is_on_a_clock = |trigger: &Value| trigger.get("minute").or(trigger.get("expression")).is_some();
    if zone != v.zone && triggers.iter().any(is_on_a_clock) { format!("{words} ({zone})") } else { words }
}

fn describe_one(v: &Locale, trigger: &Value) -> String {
    let (kind, time, day) = (v.word(&trigger["kind"]), time(trigger), v.word(&trigger["dayOfMonth"]));
    let two_digits = |name: &str, default| format!("{:02}", trigger[name].as_u64().unwrap_or(default));
    let say = |values: &[&str]| v.with_all(&format!("trigger.{kind}"), values);
    match &*kind {
        "once" => say(&[&v.moment(trigger["at"].as_i64().unwrap_or_default())]),
        "hourly" if trigger.get("startHour").or(trigger.get("endHour")).is_some() => {
            let at = |hour: &str, default| format!("{}:{}", two_digits(hour, default), two_digits("minute", 0));
            v.with_all("trigger.hourly-between", &[&at("startHour", 0), &at("endHour", 23)])
        }
        "hourly" => say(&[&two_digits("minute", 0)]),
        "daily" => say(&[&time]),
        "weekly" => say(&[&v.name("weekday", &trigger["dayOfWeek"]), &time]),
        "monthly" => say(&[&day, &time]),
        "yearly" => say(&[&day, &v.name("month", &trigger["month"]), &time]),
        "cron" => say(&[&v.word(&trigger["expression"])]),
        "event" => v.name("event", &trigger["event"]),
        _ => say(&[]),
    }
}

pub fn to_form(backend: &Backend, automation: &mut Value) {
    let zone = zone(backend, automation["timezone"].as_str());
    for trigger in automation["triggers"].as_array_mut().into_iter().flatten() {
        if trigger["hour"].is_number() {
            trigger["time"] = time(trigger).into();
        }
        if let Some(at) = trigger["at"].as_i64().and_then(DateTime::from_timestamp_millis) {
            trigger["moment"] = at.with_timezone(&zone).format(MOMENT).to_string().into();
        }
    }
}

pub fn from_form(backend: &Backend, form: &mut Value) -> Result<()> {
    let zone = zone(backend, form["timezone"].as_str());
    for (index, trigger) in form["triggers"].as_array_mut().into_iter().flatten().enumerate() {
        let invalid = |name: &str, problem: &str| Error::invalid(format!("triggers[{index}].{name}"), problem);
        if let Some(time) = trigger["time"].as_str() {
            let time = NaiveTime::parse_from_str(time, "%H:%M").map_err(|_| invalid("time", "is required"))?;
            (trigger["hour"], trigger["minute"]) = (time.hour().into(), time.minute().into());
        }
        if let Some(moment) = trigger["moment"].as_str() {
            let moment = NaiveDateTime::parse_from_str(moment, MOMENT).map_err(|_| invalid("moment", "is required"))?;
            let at = moment.and_local_timezone(zone).earliest();
            trigger["at"] =
                at.ok_or_else(|| invalid("moment", "is skipped by a clock change"))?.timestamp_millis().into();
        }
    }
    Ok(())
}

fn time(trigger: &Value) -> String {
    let [hour, minute] = ["hour", "minute"].map(|name| trigger[name].as_u64().unwrap_or_default());
    format!("{hour:02}:{minute:02}")
}
