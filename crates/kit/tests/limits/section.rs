//! Trying the rows of one section, each within a deadline and a cap on the binaries' memory.

use std::cell::RefCell;
use std::ops::Deref;
use std::time::{Duration, Instant};

use baton_kit::{Binary, Replica, Reply, Stack};

use crate::page::{self, Row};

const DEADLINE: Duration = Duration::from_secs(120);
const MEMORY_CAP_KB: usize = 400_000;
/// What a setting is lowered to.
const LOW: usize = 3;

pub struct Section {
    stack: Stack,
    untried: RefCell<Vec<Row>>,
}

#[derive(Debug)]
pub enum Outcome {
    Taken,
    Refused(u16, String),
    /// It was cut, dropped or the like.
    NotKept,
}

impl Section {
    pub fn new(title: &str, stack: Stack) -> Self {
        let rows = page::rows().into_iter().filter(|row| row.section == title);
        Self { stack, untried: RefCell::new(rows.collect()) }
    }

    /// `attempt` tries an input of the size that it is given.
    pub async fn size<O: Into<Outcome>>(&self, what: &str, mut attempt: impl AsyncFnMut(usize) -> O) {
        self.case(what, async |row| {
            row.expect_taken(attempt(row.figures[0]).await.into());
            row.expect_past(attempt(row.figures[0] + 1).await.into());
        })
        .await;
    }

    /// `add` adds one more, and is told how many that makes.
    pub async fn count<O: Into<Outcome>>(&self, what: &str, mut add: impl AsyncFnMut(usize) -> O) {
        self.case(what, async |row| {
            for number in 1..=row.figures[0] {
                row.expect_taken(add(number).await.into());
            }
            row.expect_past(add(row.figures[0] + 1).await.into());
        })
        .await;
    }

    /// For an allowance that fills up again. `spend` uses `portion` of it, until that is refused.
    pub async fn allowance<O: Into<Outcome>>(&self, what: &str, portion: usize, mut spend: impl AsyncFnMut() -> O) {
        self.case(what, async |row| {
            let (start, mut spent, (burst, rate)) = (Instant::now(), 0, (row.figures[0], row.figures[1]));
            loop {
                match spend().await.into() {
                    Outcome::Taken => spent += portion,
                    refusal => break row.expect_past(refusal),
                }
            }
            let most = burst + (rate as f64 * start.elapsed().as_secs_f64()) as usize;
            assert!((burst..=most).contains(&spent), "{what}: {spent} were taken, and not {burst} to {most}");
        })
        .await;
    }

    /// Starts a replica on which the row's setting is low, and has the row's case expect that.
    pub async fn lowered(&self, what: &str, binary: Binary, env: &[(&str, &str)]) -> Replica {
        let row = self.take(what);
        let (setting, low) = (row.setting.expect("the row names no setting"), LOW.to_string());
        self.untried.borrow_mut().push(Row { figures: vec![LOW], ..row });
        self.replica(binary, &[env, &[(setting, &low)]].concat()).await
    }

    pub fn finish(&self) {
        let untried = Vec::from_iter(self.untried.borrow().iter().map(|row| row.what));
        assert!(untried.is_empty(), "these rows have no case: {untried:?}");
    }

    /// For a row that the methods above do not fit.
    pub async fn case(&self, what: &str, case: impl AsyncFnOnce(&Row)) {
        let finished = tokio::time::timeout(DEADLINE, case(&self.take(what))).await;
        assert!(finished.is_ok(), "{what}: it took over {DEADLINE:?}");
        for replica in [&self.gateway, &self.worker, &self.scheduler].into_iter().filter(|it| it.is_running()) {
            let peak = replica.peak_memory_kb();
            assert!(peak < Some(MEMORY_CAP_KB), "{what}: {} reached {peak:?} kB", replica.name());
        }
    }

    fn take(&self, what: &str) -> Row {
        let mut rows = self.untried.borrow_mut();
        let at = rows.iter().position(|row| row.what == what);
        rows.remove(at.unwrap_or_else(|| panic!("the page has no row {what:?} in this section")))
    }
}

impl Deref for Section {
    type Target = Stack;

    fn deref(&self) -> &Stack {
        &self.stack
    }
}

impl Row {
    pub fn expect_taken(&self, outcome: Outcome) {
        assert!(matches!(outcome, Outcome::Taken), "{}: within the limit, got {outcome:?}", self.what);
    }

    pub fn expect_past(&self, outcome: Outcome) {
        match (outcome, self.status) {
            (Outcome::Refused(status, text), expected) => assert_eq!(Some(status), expected, "{}: {text}", self.what),
            (Outcome::NotKept, None) => {}
            (outcome, _) => panic!("{}: past the limit, got {outcome:?}", self.what),
        }
    }
}

impl Outcome {
    /// For a request that fails for another reason, with `status`, once it has passed the limit's check.
    pub fn or_taken_as(self, status: u16) -> Self {
        if matches!(self, Self::Refused(got, _) if got == status) { Self::Taken } else { self }
    }
}

impl From<u16> for Outcome {
    fn from(status: u16) -> Self {
        if status / 100 == 2 { Self::Taken } else { Self::Refused(status, String::new()) }
    }
}

impl From<Reply> for Outcome {
    fn from(reply: Reply) -> Self {
        if reply.status / 100 == 2 { Self::Taken } else { Self::Refused(reply.status, reply.text) }
    }
}

impl From<bool> for Outcome {
    fn from(is_kept: bool) -> Self {
        if is_kept { Self::Taken } else { Self::NotKept }
    }
}
