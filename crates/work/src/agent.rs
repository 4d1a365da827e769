//! The job that carries out a run: ask the model, make its calls, and ask again.

mod budget;
mod conversation;
mod rounds;
mod tools;

use std::sync::Arc;
use std::time::Duration;

use baton_backend::Backend;
use baton_database::in_time;
use baton_error::Error;
use baton_job::{Attempt, Failure, Handler, Job, Transaction};
pub(crate) use budget::Budget;
pub(crate) use tools::{COMMAND_LIMIT, COMMAND_TIMEOUT, LONGEST_COMMAND};

use self::rounds::{Ending, Rounds, since, write};
use self::tools::Tools;
use crate::automated::Usher;
use crate::capacity::{self, Count};
use crate::run::{self, Outcome, RunJob, Status};
use crate::transcript;
use crate::worker::Host;
use crate::{storage, task};

/// How many steps of earlier runs the model is reminded of.
const MEMORY: i64 = 200;

pub(crate) struct Agent {
    pub host: Arc<Host>,
    pub usher: Usher,
}

impl Handler for Agent {
    type Job = RunJob;
    type Output = (Status, Outcome);

    async fn run(&self, job: &RunJob, attempt: &Attempt) -> Result<Self::Output, Failure> {
        let (host, backend) = (&self.host, &self.host.backend);
        let sandbox = host.sandbox.as_ref().map_err(|reason| Failure::permanent("work-unavailable", reason))?;
        let run = in_time(begin(backend, job, attempt, self.usher)).await?;
        let task = in_time(task::Stored::find(&backend.db, job.user_id, job.task_id)).await?;
        let workspace = storage::workspace(backend, &task)?;
        let started_at = run.started_at.unwrap_or(run.created_at);

        let steps = |messages: Vec<transcript::Message>| messages.into_iter().map(|message| message.step).collect();
        let earlier: Vec<_> = steps(in_time(transcript::before(backend, task.id, run.first_message, MEMORY)).await?);
        let mut rounds = Rounds {
            job,
            attempt,
            backend,
            tools: Tools { host, sandbox, task: &task, workspace: &workspace },
            model: in_time(run.model.resolve(backend, job.user_id)).await?,
            budget: Budget::new(&backend.settings.work),
            started_at,
            earlier: conversation::messages(&earlier),
            steps: steps(in_time(transcript::of_run(backend, task.id, job.run_id, run.first_message)).await?),
        };
        let (status, exit_state, summary) = match rounds.go().await? {
            Ending::Completed(summary) => (Status::Completed, "completed", summary),
            Ending::Question(question) => (Status::NeedsInput, "question", question),
            Ending::CutShort(text) => (Status::NeedsInput, "budget", text),
            Ending::Spent(what) => (
                Status::NeedsInput,
                "budget",
                format!("This run has spent its budget of {what}. Send a message to go on."),
            ),
        };
        let outcome = Outcome {
            summary: Some(summary),
            error: None,
            changed_files: Some(workspace.changed_since(started_at.into()).await?),
            exit_state: Some(exit_state.into()),
        };
        Ok((status, outcome))
    }

    async fn succeeded(
        &self,
        tx: &mut Transaction,
        job: &RunJob,
        output: Self::Output,
    ) -> Result<Option<String>, Failure> {
        let (status, outcome) = output;
        let summary = outcome.summary.clone();
        if run::finish(tx, job, status, outcome).await? { Ok(summary) } else { Err(Failure::cancelled()) }
    }

    async fn failed(&self, tx: &mut Transaction, job: &RunJob, failure: &Failure) -> anyhow::Result<()> {
        let status = if failure.is_cancelled() { Status::Cancelled } else { Status::Failed };
        let error = (status == Status::Failed).then(|| failure.detail.clone());
        let outcome = Outcome { error, exit_state: Some(failure.code.clone()), ..Outcome::default() };
        run::finish(tx, job, status, outcome).await?;
        // A command that was killed may have left files that nobody has counted.
        let (backend, user_id, task_id) = (tx.backend().clone(), job.user_id, job.task_id);
        tx.after_commit(async move { drop(storage::measure_again(&backend, user_id, task_id).await) });
        Ok(())
    }
}

/// Takes a sandbox for the run, unless an earlier attempt has. With none free, the job steps back in the queue.
async fn begin(backend: &Backend, job: &RunJob, attempt: &Attempt, usher: Usher) -> Result<run::Row, Failure> {
    let mut tx = Transaction::begin(backend).await?;
    attempt.fence(&mut tx).await?;
    capacity::lock(&mut tx).await?;
    let run = sqlx::query_as::<_, run::Row>("SELECT * FROM work_runs WHERE id = $1").bind(job.run_id);
    let run = run.fetch_optional(&mut *tx).await?.ok_or_else(Failure::cancelled)?;
    let step_back = || Failure::postponed(Duration::from_secs(5).min(since(run.created_at) / 4));
    if run.started_at.is_none() {
        match capacity::check(&mut tx, &backend.settings.work, job.user_id, job.task_id, Count::Live).await {
            Err(Error::TooMany(_)) => return Err(step_back()),
            room => room?,
        }
    }
    write(&mut tx, job, &[]).await?;
    if run.started_at.is_none() && !usher(&mut tx, job.id()).await? {
        return Err(step_back());
    }
    let begin = sqlx::query_as(
        "UPDATE work_runs SET status = 'running', started_at = coalesce(started_at, now()) WHERE id = $1 RETURNING *",
    );
    let run = begin.bind(job.run_id).fetch_one(&mut *tx).await?;
    tx.commit().await?;
    Ok(run)
}
