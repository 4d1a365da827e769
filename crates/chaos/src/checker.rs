//! Compares what Baton acknowledged with what the bot, Chatwoot and the users got. It does no I/O.

mod report;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::time::Duration;

pub use report::{Breach, Verdict};

#[derive(Default)]
pub struct Evidence {
    pub chats: Vec<Chat>,
    pub timetables: Vec<Timetable>,
    /// The chat sessions that runs made.
    pub chats_made: usize,
    pub model_requests: usize,
    /// For each timed death of a worker, how long until every shop had deliveries again.
    pub resumptions: Vec<Duration>,
    /// What was waited for in vain.
    pub stalls: Vec<String>,
    /// What Baton still held at the end.
    pub leftovers: Vec<(String, i64)>,
    pub faults: u64,
    pub refused: u64,
    pub took: Duration,
}

/// One LINE user's conversation. A message's number is its place in `sent`.
#[derive(Clone, Default)]
pub struct Chat {
    pub name: String,
    /// Whom each acknowledged message was for.
    pub sent: Vec<Reader>,
    /// The numbers that the bot got, in the order of their arrival.
    pub bot: Vec<usize>,
    pub agent: Vec<usize>,
    /// Likewise the forward URL, if the account has one.
    pub tap: Option<Vec<usize>>,
    /// What Baton must tell the user, in order.
    pub owed: Vec<String>,
    pub heard: Vec<String>,
    /// They asked for an agent while Chatwoot could not be reached, and were told so.
    pub was_turned_away: bool,
    pub is_stuck: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Bot,
    Agent,
    /// The exit keyword.
    Nobody,
}

/// One automation.
pub struct Timetable {
    pub name: String,
    /// Its occurrences, in epoch milliseconds.
    pub slots: Vec<i64>,
    pub runs: Vec<Run>,
    /// The messages that its recipient got, if it has one.
    pub pushes: Option<usize>,
}

#[derive(Clone)]
pub struct Run {
    pub slot: i64,
    pub status: String,
    /// In its chat, which should hold the prompt and one answer.
    pub messages: i64,
}

pub fn judge(evidence: &Evidence, resume_within: Duration) -> Verdict {
    let mut verdict = Verdict::about(evidence);
    evidence.chats.iter().for_each(|chat| verdict.judge_chat(chat));
    evidence.timetables.iter().for_each(|timetable| verdict.judge_timetable(timetable));
    if evidence.chats_made > verdict.occurrences {
        let detail = format!("{} chats for {} occurrences", evidence.chats_made, verdict.occurrences);
        verdict.find(Breach::RunTwice, detail);
    }
    for took in evidence.resumptions.iter().filter(|&&took| took > resume_within) {
        verdict.find(Breach::SlowResumption, format!("{took:.1?} after a worker's death"));
    }
    evidence.stalls.iter().for_each(|stall| verdict.find(Breach::Stalled, stall.clone()));
    for (what, count) in evidence.leftovers.iter().filter(|(_, count)| *count > 0) {
        verdict.find(Breach::LeftOver, format!("{count} {what}"));
    }
    verdict
}

impl Verdict {
    fn judge_chat(&mut self, chat: &Chat) {
        // One who was turned away stays with the bot, unless a takeover reads their request again and it then succeeds.
        let reader_of = |number: usize| match chat.sent[number] {
            Reader::Agent if chat.was_turned_away && chat.bot.contains(&number) => Reader::Bot,
            reader => reader,
        };
        let numbers = || 0..chat.sent.len();
        for (reader, name, got) in [(Reader::Bot, "the bot", &chat.bot), (Reader::Agent, "Chatwoot", &chat.agent)] {
            let due = Vec::from_iter(numbers().filter(|&number| reader_of(number) == reader));
            let (repeats, strays) = self.compare(&due, got, &format!("{name}, from {}", chat.name));
            self.repeats.events += repeats;
            self.repeats.strays += if chat.was_turned_away { 0 } else { strays };
        }
        if let Some(tap) = &chat.tap {
            let place = format!("the forward URL, from {}", chat.name);
            self.repeats.forwards += self.compare(&Vec::from_iter(numbers()), tap, &place).0;
        }
        if !chat.was_turned_away {
            self.repeats.notices += self.compare(&chat.owed, &chat.heard, &chat.name).0;
        }
        if chat.is_stuck {
            self.find(Breach::StuckSession, chat.name.clone());
        }
    }

    /// All that is `due` must be in `got`, and its first arrivals must keep that order. Gives how many of the others
    /// were repeats, and how many were not due there at all.
    fn compare<T: Eq + Hash + Debug>(&mut self, due: &[T], got: &[T], place: &str) -> (usize, usize) {
        let ranks: HashMap<&T, usize> = due.iter().zip(0..).collect();
        let (mut has_come, mut newest, mut repeats, mut strays) = (vec![false; due.len()], 0, 0, 0);
        for item in got {
            match ranks.get(item) {
                None => strays += 1,
                Some(&rank) if std::mem::replace(&mut has_come[rank], true) => repeats += 1,
                Some(&rank) if rank < newest => {
                    self.find(Breach::OutOfOrder, format!("{item:?} came after {:?} to {place}", due[newest]));
                }
                Some(&rank) => newest = rank,
            }
        }
        for (item, _) in due.iter().zip(has_come).filter(|(_, has_come)| !has_come) {
            self.find(Breach::Lost, format!("{item:?} never came to {place}"));
        }
        (repeats, strays)
    }

    fn judge_timetable(&mut self, Timetable { name, slots, runs, pushes }: &Timetable) {
        for slot in slots {
            match runs.iter().filter(|run| run.slot == *slot).count() {
                0 => self.find(Breach::RunDropped, format!("{name} has no run for {slot}")),
                1 => {}
                count => self.find(Breach::RunTwice, format!("{name} has {count} runs for {slot}")),
            }
        }
        for Run { slot, status, messages } in runs {
            if !slots.contains(slot) {
                self.find(Breach::RunTwice, format!("{name} ran for {slot}, which is not one of its times"));
            } else if *messages > 2 {
                self.find(Breach::RunTwice, format!("{name} wrote {messages} messages for {slot}"));
            } else if status != "succeeded" || *messages < 2 {
                self.find(Breach::RunFailed, format!("{name} is {status} with {messages} messages for {slot}"));
            }
        }
        if let Some(pushes) = pushes.filter(|&pushes| pushes != slots.len()) {
            let breach = if pushes < slots.len() { Breach::Lost } else { Breach::RunTwice };
            self.find(breach, format!("{name} pushed {pushes} answers for {} occurrences", slots.len()));
        }
    }
}
