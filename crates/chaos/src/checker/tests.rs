use Breach::*;

use super::report::Repeats;
use super::*;

/// A handoff in the middle of a chat, and an automation with two occurrences, all as it should be.
fn flawless() -> Evidence {
    let notices = vec!["Hello".to_owned(), "Bye".to_owned()];
    let chat = Chat {
        sent: vec![Reader::Bot, Reader::Bot, Reader::Agent, Reader::Agent, Reader::Nobody, Reader::Bot],
        bot: vec![0, 1, 5],
        agent: vec![2, 3],
        tap: Some((0..6).collect()),
        owed: notices.clone(),
        heard: notices,
        ..Chat::default()
    };
    let runs = [10, 20].map(|slot| Run { slot, status: "succeeded".into(), messages: 2 }).into();
    Evidence {
        chats: vec![chat],
        timetables: vec![Timetable { name: String::new(), slots: vec![10, 20], runs, pushes: Some(2) }],
        chats_made: 2,
        resumptions: vec![Duration::from_secs(10)],
        leftovers: vec![("dead letters".into(), 0)],
        ..Evidence::default()
    }
}

fn verdict(change: impl FnOnce(&mut Evidence)) -> Verdict {
    let mut evidence = flawless();
    change(&mut evidence);
    judge(&evidence, Duration::from_secs(10))
}

#[track_caller]
fn check(change: impl FnOnce(&mut Evidence), expected: &[Breach]) {
    let findings = verdict(change).findings.into_iter();
    assert_eq!(Vec::from_iter(findings.flat_map(|(breach, details)| vec![breach; details.len()])), expected);
}

#[test]
fn each_message_reaches_its_own_reader_in_order() {
    check(|_| {}, &[]);
    check(|it| it.chats[0].bot = vec![0, 5], &[Lost]);
    check(|it| it.chats[0].bot = vec![0, 1], &[Lost]);
    check(|it| it.chats[0].bot = vec![0, 0, 0], &[Lost, Lost]);
    check(|it| it.chats[0].agent = vec![3], &[Lost]);
    check(|it| it.chats[0].tap = Some(vec![0, 1, 2, 3, 5]), &[Lost]);
    check(|it| (it.chats[0].bot, it.chats[0].agent) = (vec![0, 5], vec![2, 1, 3]), &[Lost]);
    check(|it| (it.chats[0].bot, it.chats[0].agent) = (vec![0, 1, 3, 5], vec![2]), &[Lost]);
    check(|it| it.chats[0].bot = vec![1, 0, 5], &[OutOfOrder]);
    check(|it| it.chats[0].bot = vec![5, 0, 1, 5], &[OutOfOrder, OutOfOrder]);
    check(|it| it.chats[0].agent = vec![3, 2], &[OutOfOrder]);
    check(|it| it.chats[0].tap = Some(vec![0, 1, 2, 4, 3, 5]), &[OutOfOrder]);
}

#[test]
fn a_user_hears_the_greeting_and_then_the_farewell() {
    check(|it| it.chats[0].heard.truncate(1), &[Lost]);
    check(|it| it.chats[0].heard.reverse(), &[OutOfOrder]);
    check(|it| it.chats[0].is_stuck = true, &[StuckSession]);
}

#[test]
fn one_who_was_turned_away_stays_with_the_bot_and_still_loses_nothing() {
    let turned_away = |bot: Vec<usize>, agent: Vec<usize>| {
        |it: &mut Evidence| {
            it.chats[0] = Chat { bot, agent, heard: vec![], was_turned_away: true, ..it.chats[0].clone() };
        }
    };
    check(turned_away(vec![0, 1, 3, 4, 5], vec![2]), &[]);
    check(turned_away(vec![0, 1, 4, 5], vec![2]), &[Lost]);
    check(turned_away(vec![0, 1, 3, 4, 5], vec![]), &[Lost]);
    check(turned_away(vec![0, 1, 5, 3], vec![2]), &[OutOfOrder]);
}

#[test]
fn repeats_are_counted_and_allowed() {
    let verdict = verdict(|it| {
        let chat = &mut it.chats[0];
        (chat.bot, chat.agent) = (vec![0, 1, 0, 1, 3, 5], vec![2, 3, 2]);
        chat.tap.as_mut().unwrap().extend([0, 1, 2, 3]);
        chat.heard.extend(chat.owed.clone());
    });
    assert!(verdict.findings.is_empty());
    assert_eq!(verdict.repeats, Repeats { events: 3, strays: 1, forwards: 4, notices: 2 });
}

#[test]
fn each_occurrence_gives_one_run_one_answer_and_one_push() {
    check(|it| it.timetables[0].runs.truncate(1), &[RunDropped]);
    check(|it| it.timetables[0].runs.extend_from_within(..1), &[RunTwice]);
    check(|it| it.timetables[0].runs[0].slot = 20, &[RunDropped, RunTwice]);
    check(|it| it.timetables[0].runs[0].slot = 15, &[RunDropped, RunTwice]);
    check(|it| it.timetables[0].runs[0].messages = 3, &[RunTwice]);
    check(|it| it.timetables[0].runs[0].messages = 1, &[RunFailed]);
    check(|it| it.timetables[0].runs[0].status = "running".into(), &[RunFailed]);
    check(|it| it.timetables[0].pushes = Some(1), &[Lost]);
    check(|it| it.timetables[0].pushes = Some(3), &[RunTwice]);
    check(|it| it.chats_made = 3, &[RunTwice]);
}

#[test]
fn baton_recovers_in_time_and_keeps_nothing_back() {
    check(|it| it.resumptions.push(Duration::from_millis(10_001)), &[SlowResumption]);
    check(|it| it.stalls.push("worker is not ready".into()), &[Stalled]);
    check(|it| it.leftovers[0].1 = 1, &[LeftOver]);
}
