//! A month of what is to come, and one day of it in full.

use askama::Template;
use axum::routing::get;
use baton_automation::{Automation, Schedule, Status};
use baton_error::Error;
use chrono::{DateTime, Datelike, Days, Months, NaiveDate, TimeDelta, Utc};
use serde::Deserialize;

use super::triggers;
use crate::frame::{Query, Reply, Routes, Viewer, render};

/// A day's cell names this many automations, and counts the rest.
const PER_CELL: usize = 3;
const TIMES_SHOWN: usize = 24;

pub fn routes() -> Routes {
    Routes::new().route("/automations/calendar", get(page))
}

#[derive(Template)]
#[template(path = "automations/calendar.html")]
struct Calendar<'a> {
    v: Viewer,
    chosen: NaiveDate,
    previous: NaiveDate,
    next: NaiveDate,
    cells: Vec<Cell<'a>>,
    /// The chosen day.
    agenda: Vec<Entry<'a>>,
}

struct Cell<'a> {
    day: NaiveDate,
    is_in_month: bool,
    entries: Vec<Entry<'a>>,
    more: usize,
}

/// An automation that fires on a day.
struct Entry<'a> {
    automation: &'a Automation,
    /// Never empty.
    times: Vec<DateTime<Utc>>,
    has_more: bool,
}

#[derive(Deserialize)]
struct Wanted {
    day: Option<NaiveDate>,
}

async fn page(v: Viewer, Query(Wanted { day }): Query<Wanted>) -> Reply {
    let chosen = day.unwrap_or_else(|| v.today());
    if !(1970..=9999).contains(&chosen.year()) {
        return Err(Error::invalid("day", "must be from 1970 to 9999").into());
    }
    let automations = baton_automation::list(&v.backend, v.user.id).await?;
    let active = automations.iter().filter(|automation| automation.status == Status::Active);
    let zone = |automation: &Automation| triggers::zone(&v.backend, automation.timezone.as_deref());
    let schedules = Vec::from_iter(active.map(|it| (it, Schedule::new(&it.triggers, zone(it)))));

    let first = chosen - Days::new(chosen.day0().into());
    let lead = first.weekday().num_days_from_sunday();
    let days = (first - Days::new(lead.into())).iter_days();
    let cells = days.take((lead as usize + usize::from(first.num_days_in_month())).next_multiple_of(7)).map(|day| {
        let mut entries = entries(&v, &schedules, day, 1);
        let more = entries.drain(PER_CELL.min(entries.len())..).len();
        Cell { day, is_in_month: day.month() == first.month(), entries, more }
    });
    let (cells, agenda) = (cells.collect(), entries(&v, &schedules, chosen, TIMES_SHOWN));
    render(Calendar { v, chosen, previous: first - Months::new(1), next: first + Months::new(1), cells, agenda })
}

/// What has yet to fire on `day`, each with its first `limit` times.
fn entries<'a>(v: &Viewer, schedules: &[(&'a Automation, Schedule)], day: NaiveDate, limit: usize) -> Vec<Entry<'a>> {
    let (from, to) = (Utc::now().max(v.start_of(day) - TimeDelta::milliseconds(1)), v.start_of(day + Days::new(1)));
    let mut entries = Vec::from_iter(schedules.iter().filter(|_| from < to).filter_map(|(automation, schedule)| {
        let mut all = schedule.after(from).take_while(|&at| at < to);
        let times = Vec::from_iter(all.by_ref().take(limit));
        (!times.is_empty()).then(|| Entry {
            automation,
            has_more: times.len() == TIMES_SHOWN && all.next().is_some(),
            times,
        })
    }));
    entries.sort_by_key(|entry| entry.times[0]);
    entries
}
