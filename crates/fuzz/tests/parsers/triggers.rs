//! Triggers, cron lines, and the occurrences that come of them.

use baton_automation::{Schedule, Trigger};
use baton_zone::Zone;
use chrono::{DateTime, Utc};

use super::*;

fn cron_line(random: &mut Rng) -> String {
    let fields = [(0, 59), (0, 23), (1, 28), (1, 12), (0, 7)].into_iter().enumerate().map(|(index, (low, high))| {
        let first = random.u8(low..high);
        let last = random.u8(first + 1..=high);
        match random.u8(..6) {
            0 => format!("{first}"),
            1 => format!("{first},{last}"),
            2 => format!("{first}-{last}"),
            3 => format!("{first}-{last}/2"),
            // Unlike crontab, croner counts a day field that starts with a star as restricted.
            4 if index != 2 && index != 4 => format!("*/{last}"),
            _ => "*".into(),
        }
    });
    fields.collect::<Vec<_>>().join(" ")
}

fn cron(line: &str) -> Value {
    json!([{"kind": "cron", "expression": line}])
}

fn zone(random: &mut Rng) -> Zone {
    Zone::named(pick(random, &Vec::from_iter(Zone::names()))).unwrap()
}

fn instant(random: &mut Rng) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(random.i64(0..4_000_000_000_000)).unwrap()
}

/// Either they are refused by name, or they can be stored and have a schedule that only goes forward.
fn are_refused_or_sound((triggers, zone, cursor): &(Value, Zone, DateTime<Utc>)) {
    let triggers = match Trigger::parse_all(triggers) {
        Ok(triggers) => triggers,
        Err(error) => return assert!(error.to_string().starts_with("triggers"), "{error}"),
    };
    assert_eq!(Trigger::parse_all(&json!(triggers)).unwrap(), triggers);
    assert_eq!(serde_json::from_value::<Vec<Trigger>>(json!(triggers)).unwrap(), triggers);

    let schedule = Schedule::new(&triggers, *zone);
    let times = Vec::from_iter([*cursor].into_iter().chain(schedule.after(*cursor).take(5)));
    assert!(times.is_sorted_by(|earlier, later| earlier < later), "{times:?}");
    let recurs = |trigger: &Trigger| !matches!(trigger, Trigger::Once { .. } | Trigger::Event { .. } | Trigger::Manual);
    assert!(times.len() == 6 || !triggers.iter().any(recurs), "it runs out after {times:?}");
    if let [_, first, .., newest, next] = times[..] {
        let between = newest + (next - newest) / 2;
        assert_eq!(schedule.next_after(between), Some(next));
        assert_eq!(schedule.catch_up(first, between), (newest, Some(next)));
    }
}

#[test]
fn any_triggers_are_refused_or_sound() {
    let trigger = |random: &mut Rng| {
        let kinds = ["once", "hourly", "daily", "weekly", "monthly", "yearly", "cron", "event", "manual"];
        json!({
            "kind": pick(random, &kinds), "at": instant(random).timestamp_millis(), "expression": cron_line(random),
            "minute": random.u8(..60), "hour": random.u8(..24), "startHour": random.u8(..12), "endHour": random.u8(9..24),
            "dayOfWeek": random.u8(..7), "dayOfMonth": random.u8(1..32), "month": random.u8(1..13),
            "event": "line-follow", "lineOaId": random.i64(..),
        })
    };
    let case = |random: &mut Rng| {
        let triggers = some(random, 3, trigger).into();
        (mutate_json(random, triggers), zone(random), instant(random))
    };
    check(case, are_refused_or_sound);
}

#[test]
fn any_cron_line_is_refused_or_sound() {
    let case = |random: &mut Rng| {
        let line = cron_line(random);
        (cron(&mutate(random, &line)), zone(random), instant(random))
    };
    check(case, are_refused_or_sound);
}

#[test]
fn cron_lines_agree_with_an_independent_parser() {
    check(
        |random| (cron_line(random), DateTime::from_timestamp(instant(random).timestamp(), 0).unwrap()),
        |(line, cursor)| {
            let ours = Schedule::new(&Trigger::parse_all(&cron(line)).unwrap(), Zone::default());
            let theirs = Vec::from_iter(line.parse::<croner::Cron>().unwrap().iter_after(*cursor).take(5));
            assert_eq!(Vec::from_iter(ours.after(*cursor).take(5)), theirs);
        },
    );
}
