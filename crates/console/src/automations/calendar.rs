//! A month of what is to come, and one day of it in full.

use askama::Template;
use axum::routing::get;
use baton_automation::{Automation, Schedule, Status};
use baton_error::Error;
use chrono::{DateTime, Datelike, Days, Months, NaiveDate, TimeDelta, Utc};
use serde::Deserialize;

use crate::frame::{Locale, Query, Reply, Routes, Viewer, render};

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
    today: NaiveDate,
    chosen: NaiveDate,
    previous: NaiveDate,
    next: NaiveDate,
    cells: Vec<Cell<'a>>,
    agenda: Vec<Entry<'a>>,
}

struct Cell<'a> {
    day: NaiveDate,
    is_in_month: bool,
    /// Each automation that fires, at its first time.
    firings: Vec<(DateTime<Utc>, &'a Automation)>,
}

/// An automation that fires on the chosen day.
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
    let today = v.today();
    let chosen = day.unwrap_or(today);
    if !(1970..=9999).contains(&chosen.year()) {
        return Err(Error::invalid("day", "must be from 1970 to 9999").into());
    }
    let automations = baton_automation::list(&v.backend, v.user.id).await?;
    let active = automations.iter().filter(|automation| automation.status == Status::Active);
    let schedules = Vec::from_iter(active.map(|automation| (automation, automation.schedule(&v.backend))));

    let first = chosen - Days::new(chosen.day0().into());
    let (cells, agenda) = (month(&v, &schedules, first), agenda(&v, &schedules, chosen));
    render(Calendar { v, today, chosen, previous: first - Months::new(1), next: first + Months::new(1), cells, agenda })
}

/// The whole weeks around the month that starts on `first`.
fn month<'a>(v: &Locale, schedules: &[(&'a Automation, Schedule)], first: NaiveDate) -> Vec<Cell<'a>> {
    let lead = first.weekday().num_days_from_sunday() as usize;
    let days = (first - Days::new(lead as u64)).iter_days();
    let length = (lead + usize::from(first.num_days_in_month())).next_multiple_of(7);
    let eves = Vec::from_iter(days.take(length + 1).map(|day| eve(v, day)));
    let cell = |day: NaiveDate| Cell { day, is_in_month: day.month() == first.month(), firings: Vec::new() };
    let mut cells = Vec::from_iter(days.take(length).map(cell));
    // A schedule is asked once for each day on which it fires, however often it does.
    for (automation, schedule) in schedules {
        let mut next = 0;
        while let Some(at) = schedule.next_after(eves[next]) {
            next = eves.partition_point(|&eve| eve < at);
            let Some(cell) = cells.get_mut(next - 1) else { break };
            cell.firings.push((at, *automation));
        }
    }
    cells.iter_mut().for_each(|cell| cell.firings.sort_by_key(|(at, _)| *at));
    cells
}

fn agenda<'a>(v: &Locale, schedules: &[(&'a Automation, Schedule)], day: NaiveDate) -> Vec<Entry<'a>> {
    let (from, to) = (eve(v, day), eve(v, day + Days::new(1)));
    let mut entries = Vec::from_iter(schedules.iter().filter_map(|(automation, schedule)| {
        let mut all = schedule.after(from).take_while(|&at| at <= to).fuse();
        let times = Vec::from_iter(all.by_ref().take(TIMES_SHOWN));
        (!times.is_empty()).then(|| Entry { automation, times, has_more: all.next().is_some() })
    }));
    entries.sort_by_key(|entry| entry.times[0]);
    entries
}

/// The last instant before what is yet to come of `day`.
fn eve(v: &Locale, day: NaiveDate) -> DateTime<Utc> {
    Utc::now().max(v.start_of(day) - TimeDelta::milliseconds(1))
}
