//! The verdict, and how it reads.

use std::collections::BTreeMap;
use std::fmt::{Display, Formatter, Result};

use super::Evidence;

const EXAMPLES: usize = 12;

pub struct Verdict {
    /// Empty if every promise was kept.
    pub findings: BTreeMap<Breach, Vec<String>>,
    pub(super) repeats: Repeats,
    pub(super) occurrences: usize,
    figures: Vec<(&'static str, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breach {
    Lost,
    OutOfOrder,
    RunDropped,
    RunTwice,
    RunFailed,
    StuckSession,
    SlowResumption,
    Stalled,
    LeftOver,
}

/// A crash may cause these, so they are counted and break no promise.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Repeats {
    pub events: usize,
    /// Came to the bot though they were for the agent, or the other way round. Their own reader got them too, or they
    /// would count as lost.
    pub strays: usize,
    pub forwards: usize,
    pub notices: usize,
}

const BREACHES: [(Breach, &str); 9] = [
    (Breach::Lost, "Lost"),
    (Breach::OutOfOrder, "Out of order"),
    (Breach::RunDropped, "Occurrences dropped"),
    (Breach::RunTwice, "Occurrences run twice"),
    (Breach::RunFailed, "Runs that did not succeed"),
    (Breach::StuckSession, "Sessions stuck"),
    (Breach::SlowResumption, "Slow resumptions"),
    (Breach::Stalled, "Stalls"),
    (Breach::LeftOver, "Kinds of thing left over"),
];

impl Verdict {
    pub(super) fn about(evidence: &Evidence) -> Self {
        let Evidence { chats, timetables, .. } = evidence;
        let occurrences: usize = timetables.iter().map(|timetable| timetable.slots.len()).sum();
        let figures = vec![
            ("Time", format!("{:.0?}", evidence.took)),
            ("Faults", evidence.faults.to_string()),
            ("Events acknowledged", chats.iter().map(|chat| chat.sent.len()).sum::<usize>().to_string()),
            ("Requests sent again", evidence.refused.to_string()),
            ("Handoffs asked for", chats.iter().filter(|chat| !chat.owed.is_empty()).count().to_string()),
            ("Handoffs turned away", chats.iter().filter(|chat| chat.was_turned_away).count().to_string()),
            ("Occurrences", occurrences.to_string()),
            ("Answers pushed to LINE", timetables.iter().filter_map(|it| it.pushes).sum::<usize>().to_string()),
            ("Resumed after a death", format!("{:.1?}", evidence.resumptions)),
            ("Repeated model requests", evidence.model_requests.saturating_sub(occurrences).to_string()),
        ];
        Self { findings: BTreeMap::new(), repeats: Repeats::default(), occurrences, figures }
    }

    pub(super) fn find(&mut self, breach: Breach, detail: String) {
        self.findings.entry(breach).or_default().push(detail);
    }
}

impl Display for Verdict {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Repeats { events, strays, forwards, notices } = self.repeats;
        self.figures.iter().try_for_each(|(name, figure)| writeln!(out, "{name}: {figure}"))?;
        writeln!(out, "Repeated events: {events}\nRepeated to the other reader: {strays}")?;
        writeln!(out, "Repeated forwards: {forwards}\nRepeated greetings and farewells: {notices}\n")?;
        for (breach, name) in BREACHES {
            let details = self.findings.get(&breach).map_or(&[][..], Vec::as_slice);
            writeln!(out, "{name}: {}", details.len())?;
            details.iter().take(EXAMPLES).try_for_each(|detail| writeln!(out, "    {detail}"))?;
        }
        writeln!(
            out,
            "\n{}",
            if self.findings.is_empty() { "Every promise was kept." } else { "A promise was broken." }
        )
    }
}
