//! The loop between the model and the tools.
//!
//! A call is stored before it is made, and its result after. A worker that takes over from a dead one finds calls with
//! no result, cannot know how far they got, and so tells the model rather than make them again.

use std::time::Duration;

use baton_backend::Backend;
use baton_database::in_time;
use baton_job::{Attempt, Failure, Transaction};
use baton_model::{Completion, Message, Model};
use chrono::{DateTime, Utc};

use super::tools::{self, Tools};
use super::{Budget, conversation};
use crate::run::{self, RunJob};
use crate::transcript::{Role, Step};
use crate::{access, storage};

const INTERRUPTED: &str = "The worker was interrupted, so this call may have run in part, in full or not at all. \
    It was not made again: check before you repeat it";

pub struct Rounds<'a> {
    pub job: &'a RunJob,
    pub attempt: &'a Attempt,
    pub backend: &'a Backend,
    pub tools: Tools<'a>,
    pub model: Model,
    pub budget: Budget,
    pub started_at: DateTime<Utc>,
    /// What was said in the task before this run.
    pub earlier: Vec<Message>,
    /// This run's, as they are stored.
    pub steps: Vec<Step>,
}

/// Why a run that did not fail has ended, with its summary.
pub enum Ending {
    Completed(String),
    Question(String),
    CutShort(String),
    Spent(&'static str),
}

impl Rounds<'_> {
    pub async fn go(&mut self) -> Result<Ending, Failure> {
        for call in conversation::unanswered(&self.steps) {
            self.store(vec![Step::result(&call, Err(INTERRUPTED.into()))]).await?;
        }
        loop {
            if let Some(spent) = self.budget.spent_for_round(&self.steps, since(self.started_at)) {
                return Ok(Ending::Spent(spent));
            }
            let Completion { text, tool_calls, finish_reason, .. } = self.ask().await?;
            if tool_calls.is_empty() {
                let text = text.trim().to_owned();
                return Ok(match finish_reason.as_deref() {
                    Some("length") if text.is_empty() => Ending::Spent("tokens"),
                    Some("length") => Ending::CutShort(text),
                    _ if conversation::is_question(&text) => Ending::Question(text),
                    _ => Ending::Completed(text),
                });
            }
            // Nothing of this round is stored yet, so the next worker simply asks again.
            if self.attempt.is_stopping() {
                return Err(Failure::postponed(Duration::ZERO));
            }
            let said = Some(Step::said(Role::Assistant, text)).filter(|step| !step.content.trim().is_empty());
            let calls = tool_calls.iter().cloned().map(|call| Step::call(call.id, call.name, call.arguments));
            self.store(said.into_iter().chain(calls).collect()).await?;

            for (call, made) in conversation::unanswered(&self.steps).into_iter().zip(tool_calls) {
                let outcome = match self.budget.spent_for_call(&self.steps, since(self.started_at)) {
                    Some(spent) => Err(format!("This call was not made: the run has spent its budget of {spent}")),
                    None => self.tools.call(&made.name, &made.arguments).await,
                };
                self.store(vec![Step::result(&call, outcome)]).await?;
            }
            storage::measure(self.backend, self.job.task_id, self.tools.workspace).await?;
        }
    }

    /// A conversation that is too long loses its earlier runs first, and then this run's oldest rounds.
    async fn ask(&self) -> Result<Completion, Failure> {
        let limits = self.tools.task.policy.limits();
        let system = Message::System(conversation::system_prompt(&limits, self.model.system_prompt.as_deref()));
        let first_request = self.earlier.iter().position(|message| matches!(message, Message::User(_)));
        let mut earlier = first_request.map_or(&[][..], |first| &self.earlier[first..]);
        let mut own = conversation::messages(&self.steps);
        loop {
            let messages = [std::slice::from_ref(&system), earlier, &own].concat();
            match self.model.complete_trimmed(self.backend, &messages, &*tools::DEFINITIONS, |_| {}).await {
                Err(baton_model::Error::ContextTooLong) if conversation::shorten(&mut own) => earlier = &[],
                answer => return Ok(answer?),
            }
        }
    }

    async fn store(&mut self, steps: Vec<Step>) -> Result<(), Failure> {
        let store = async {
            let mut tx = Transaction::begin(self.backend).await?;
            self.attempt.fence(&mut tx).await?;
            write(&mut tx, self.job, &steps).await?;
            tx.commit().await.map_err(Failure::from)
        };
        in_time(store).await?;
        self.steps.extend(steps);
        Ok(())
    }
}

/// Fails if the run has been ended from outside, or its owner may no longer use Work.
pub async fn write(tx: &mut Transaction, job: &RunJob, steps: &[Step]) -> Result<(), Failure> {
    if !run::hold(tx, job).await? {
        return Err(Failure::cancelled());
    }
    access::require(&mut **tx, job.user_id).await?;
    run::record(tx, job, steps).await?;
    Ok(())
}

pub fn since(time: DateTime<Utc>) -> Duration {
    (Utc::now() - time).to_std().unwrap_or_default()
}
