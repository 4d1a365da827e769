//! How much one run may do before it stops to ask. What it has spent is read from its steps, so a crash resets nothing.

use std::time::Duration;

use baton_config::WorkSettings;

use crate::transcript::{Kind, Role, Step};

/// All that a run's tools may return, in bytes.
const OUTPUT_BYTES: usize = 4 << 20;

#[derive(Clone, Copy)]
pub struct Budget {
    pub rounds: usize,
    pub calls: usize,
    pub time: Duration,
}

impl Budget {
    pub fn new(settings: &WorkSettings) -> Self {
        let rounds = settings.work_rounds.get() as usize;
        Self { rounds, calls: (8 * rounds).max(128), time: settings.work_run_time }
    }

    /// Which budget forbids another round, if one does.
    pub fn spent_for_round(&self, steps: &[Step], elapsed: Duration) -> Option<&'static str> {
        let rounds = steps.windows(2).filter(|pair| pair[0].role != Role::Assistant && pair[1].role == Role::Assistant);
        (rounds.count() >= self.rounds).then_some("rounds").or(self.spent_for_call(steps, elapsed))
    }

    /// Which budget forbids another tool call, if one does.
    pub fn spent_for_call(&self, steps: &[Step], elapsed: Duration) -> Option<&'static str> {
        let results = steps.iter().filter(|step| step.kind == Kind::ToolResult);
        let (calls, bytes) = results.fold((0, 0), |(calls, bytes), step| (calls + 1, bytes + step.content.len()));
        let budgets =
            [(calls >= self.calls, "tool calls"), (bytes >= OUTPUT_BYTES, "output"), (elapsed >= self.time, "time")];
        budgets.into_iter().find_map(|(is_spent, name)| is_spent.then_some(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A run with so many calls in each round, each of which returned `bytes`.
    fn steps(rounds: &[usize], bytes: usize) -> Vec<Step> {
        let call = Step::call("id".into(), "tool".into(), "{}".into());
        let result = Step::result(call.metadata.as_ref().unwrap(), Ok("x".repeat(bytes)));
        let rounds = rounds.iter().flat_map(|&calls| [vec![call.clone(); calls], vec![result.clone(); calls]].concat());
        [Step::said(Role::User, "go")].into_iter().chain(rounds).collect()
    }

    #[test]
    fn each_budget_ends_a_run() {
        let budget = Budget { rounds: 2, calls: 4, time: Duration::from_secs(60) };
        let spent =
            |rounds, bytes, seconds| budget.spent_for_round(&steps(rounds, bytes), Duration::from_secs(seconds));
        assert_eq!(spent(&[3], 1, 59), None);
        assert_eq!(spent(&[1, 1], 1, 0), Some("rounds"));
        assert_eq!(spent(&[4], 1, 0), Some("tool calls"));
        assert_eq!(spent(&[1], OUTPUT_BYTES, 0), Some("output"));
        assert_eq!(spent(&[], 0, 60), Some("time"));
    }
}
