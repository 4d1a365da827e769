use baton_zone::Zone;
use chrono::NaiveDate;
use serde_json::{Value, json};

use super::*;

fn utc(text: &str) -> DateTime<Utc> {
    let read = |format| NaiveDateTime::parse_from_str(text, format);
    read("%F %T").or_else(|_| read("%F %R")).unwrap().and_utc()
}

fn schedule(zone: &str, triggers: &[Value]) -> Schedule {
    Schedule::new(&Trigger::parse_all(&json!(triggers)).unwrap(), Zone::named(zone).unwrap())
}

#[track_caller]
fn check(zone: &str, trigger: Value, cursor: &str, expected: &[&str]) {
    let found: Vec<_> = schedule(zone, &[trigger]).after(utc(cursor)).take(expected.len()).collect();
    assert_eq!(found, expected.iter().copied().map(utc).collect::<Vec<_>>());
}

fn hourly(minute: u8) -> Value {
    json!({"kind": "hourly", "minute": minute})
}

fn daily(hour: u8, minute: u8) -> Value {
    json!({"kind": "daily", "hour": hour, "minute": minute})
}

fn cron(expression: &str) -> Value {
    json!({"kind": "cron", "expression": expression})
}

const NEW_YORK: &str = "America/New_York";

#[test]
fn fixed_times_follow_the_zone() {
    check("Asia/Bangkok", daily(8, 0), "2030-06-10 00:00", &["2030-06-10 01:00", "2030-06-11 01:00"]);
    check("America/Chicago", daily(7, 0), "2026-06-09 00:00", &["2026-06-09 12:00"]);
    let sunday = json!({"kind": "weekly", "dayOfWeek": 0, "hour": 9, "minute": 0});
    check("UTC", sunday, "2030-06-02 09:00", &["2030-06-09 09:00"]);
}

#[test]
fn short_months_clamp_without_drifting() {
    let monthly = json!({"kind": "monthly", "dayOfMonth": 31, "hour": 9, "minute": 0});
    check("UTC", monthly, "2030-01-31 09:00", &["2030-02-28 09:00", "2030-03-31 09:00", "2030-04-30 09:00"]);
    let yearly = json!({"kind": "yearly", "month": 2, "dayOfMonth": 29, "hour": 6, "minute": 0});
    check("UTC", yearly, "2030-01-01 00:00", &["2030-02-28 06:00", "2031-02-28 06:00", "2032-02-29 06:00"]);
}

#[test]
fn a_skipped_time_moves_by_the_length_of_the_gap() {
    check(NEW_YORK, daily(2, 30), "2025-03-08 12:00", &["2025-03-09 07:30", "2025-03-10 06:30"]);
    check(NEW_YORK, daily(2, 30), "2030-03-09 12:00", &["2030-03-10 07:30", "2030-03-11 06:30"]);
    check(NEW_YORK, daily(2, 0), "2025-03-09 06:30", &["2025-03-09 07:00"]);
    check(NEW_YORK, daily(2, 30), "2025-03-09 07:10", &["2025-03-09 07:30"]);
    check("Australia/Lord_Howe", daily(2, 15), "2030-10-05 00:00", &["2030-10-05 15:45", "2030-10-06 15:15"]);
    check(NEW_YORK, hourly(0), "2030-03-10 04:00:20", &["2030-03-10 05:00"]);
    check(NEW_YORK, hourly(30), "2030-03-10 06:00", &["2030-03-10 06:30", "2030-03-10 07:30", "2030-03-10 08:30"]);
}

#[test]
fn a_repeated_time_fires_once_unless_it_is_hourly() {
    check("Europe/Berlin", daily(2, 0), "2023-10-28 12:00", &["2023-10-29 00:00", "2023-10-30 01:00"]);
    check(NEW_YORK, daily(1, 30), "2030-11-02 12:00", &["2030-11-03 05:30", "2030-11-04 06:30"]);
    check(NEW_YORK, cron("30 1 * * *"), "2030-11-03 06:10", &["2030-11-04 06:30"]);
    check(NEW_YORK, hourly(30), "2030-11-03 05:00", &["2030-11-03 05:30", "2030-11-03 06:30", "2030-11-03 07:30"]);
    check(NEW_YORK, cron("*/30 * * * *"), "2030-11-03 05:10", &["2030-11-03 05:30", "2030-11-03 06:00"]);
    let every_hour = ["2025-10-26 00:00", "2025-10-26 01:00", "2025-10-26 02:00"];
    check("Europe/London", hourly(0), "2025-10-25 23:30", &every_hour);
    let midnight = json!({"kind": "hourly", "minute": 0, "startHour": 0, "endHour": 0});
    check(NEW_YORK, midnight, "2030-11-03 04:00:20", &["2030-11-04 05:00"]);
}

#[test]
fn cron_lines_mean_what_crontab_means() {
    check("UTC", cron("0 9 * * 1"), "2030-06-01 00:00", &["2030-06-03 09:00"]);
    for sunday in ["0", "7", "SUN", "sunday", "sun-sun"] {
        check("UTC", cron(&format!("0 9 * * {sunday}")), "2030-06-01 00:00", &["2030-06-02 09:00", "2030-06-09 09:00"]);
    }
    check("UTC", cron("0 9 * * sat-sun"), "2030-06-01 10:00", &["2030-06-02 09:00", "2030-06-08 09:00"]);
    check("UTC", cron("0 9 5 * 1"), "2030-06-01 00:00", &["2030-06-03 09:00", "2030-06-05 09:00"]);
    check("UTC", cron("0 9 */2 * 1"), "2030-06-01 00:00", &["2030-06-03 09:00", "2030-06-17 09:00"]);
    check("UTC", cron("0 0 29 Feb *"), "2096-03-01 00:00", &["2104-02-29 00:00"]);
    check("UTC", cron("@daily"), "2030-06-01 00:00", &["2030-06-02 00:00"]);
}

#[test]
fn triggers_merge_and_run_out() {
    let once = |at: &str| json!({"kind": "once", "at": utc(at).timestamp_millis()});
    let both = schedule("UTC", &[once("2030-01-01 08:00"), daily(8, 0), once("2030-01-01 07:00")]);
    let found: Vec<_> = both.after(utc("2030-01-01 00:00")).take(3).collect();
    assert_eq!(found, ["2030-01-01 07:00", "2030-01-01 08:00", "2030-01-02 08:00"].map(utc));
    let spent = schedule("UTC", &[once("2030-01-01 08:00"), json!({"kind": "manual"})]);
    assert_eq!(spent.next_after(utc("2030-01-01 08:00")), None);
    assert_eq!(both.next_after(DateTime::<Utc>::MAX_UTC), None);
}

#[test]
fn catching_up_finds_the_newest_missed_slot() {
    let (due, now) = (utc("2030-01-01 00:00"), utc("2030-01-09 08:20"));
    let expected = (utc("2030-01-09 08:00"), Some(utc("2030-01-09 09:00")));
    assert_eq!(schedule("UTC", &[hourly(0)]).catch_up(due, now), expected);
    assert_eq!(schedule("UTC", &[json!({"kind": "manual"})]).catch_up(due, now), (due, None));
}

#[test]
fn every_zone_goes_forward_through_its_clock_changes() {
    let mut random = fastrand::Rng::with_seed(4);
    for zone in Zone::names().filter_map(Zone::named) {
        let offset = |at: DateTime<Utc>| zone.offset_from_utc_datetime(&at.naive_utc()).fix();
        let new_year = NaiveDate::from_ymd_opt(random.i32(2000..2040), 1, 1).unwrap().and_time(Default::default());
        let days = (0..365).map(|day| new_year.and_utc() + DAY * day);
        for eve in days.filter(|&day| offset(day) != offset(day + DAY)).chain([new_year.and_utc()]) {
            let (hour, minute) = (random.u8(..4), random.u8(..60));
            let weekly = json!({"kind": "weekly", "dayOfWeek": 0, "hour": hour, "minute": minute});
            for (trigger, longest_wait_hours) in
                [(hourly(minute), 1), (cron("*/20 * * * *"), 1), (daily(hour, minute), 24), (weekly, 7 * 24)]
            {
                let schedule = schedule(zone.name(), std::slice::from_ref(&trigger));
                let cursor = eve + TimeDelta::seconds(random.i64(0..86_400));
                let context = format!("{trigger} in {zone} after {cursor}");
                let next = schedule.next_after(cursor).expect(&context);
                // An hourly trigger slips by less than an hour, where the clock changes by a part of one.
                let slack = if longest_wait_hours == 1 { TimeDelta::minutes(45) } else { TimeDelta::hours(3) };
                assert!(next > cursor && next - cursor <= TimeDelta::hours(longest_wait_hours) + slack, "{context}");
                // A tick at any moment sees the same occurrences as a projection from two days before.
                let projected: Vec<_> = schedule.after(cursor - DAY * 2).take_while(|&at| at <= next).collect();
                assert_eq!(projected.iter().find(|&&at| at > cursor), Some(&next), "{context}");
                if let [first, .., newest, _] = projected[..] {
                    assert_eq!(schedule.catch_up(first, cursor), (newest, Some(next)), "{context}");
                }
            }
        }
    }
}
