//! The job that starts a run. It reads the automation as it stands, and hands the prompt to the target's own job.

use baton_backend::Backend;
use baton_chat::Opening;
use baton_database::in_time;
use baton_job::{Attempt, Failure, Handler, Job, Lane, Transaction};
use baton_model::Choice;
use baton_work::automated::{self, Firing};
use chrono::{DateTime, Utc};
use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::types::Json;
use uuid::Uuid;

use super::RunStatus;
use super::delivery::Recipient;
use super::settle::stalled;
use crate::automation::zone;
use crate::event::Event;
use crate::{Automation, Payload, Target};

#[derive(Serialize, Deserialize)]
pub(crate) struct StartRun {
    pub run_id: Uuid,
    pub user_id: Uuid,
    pub scheduled_for: DateTime<Utc>,
    pub payload: Option<Payload>,
    pub event: Option<Event>,
}

impl Job for StartRun {
    const KIND: &'static str = "automation.run.v1";

    /// The time tells apart two runs of one `Idempotency-Key`, where the first has left the history.
    fn key(&self) -> String {
        format!("{}/{}", self.run_id, self.scheduled_for.timestamp_millis())
    }

    fn owner(&self) -> Uuid {
        self.user_id
    }

    fn lane(&self) -> Lane {
        Lane::Scheduled
    }

    fn chain(&self) -> Option<Uuid> {
        Some(self.run_id)
    }
}

pub(crate) struct Starter(pub Backend);

/// All that a target needs to start.
pub(crate) struct Prepared {
    automation: Automation,
    prompt: String,
    recipient: Option<Recipient>,
    is_owner_active: bool,
}

/// What a target made for a run.
struct Started {
    /// The job whose outcome is the run's.
    job_id: Uuid,
    session_id: Option<Uuid>,
    work_task_id: Option<Uuid>,
    work_run_id: Option<Uuid>,
}

impl Handler for Starter {
    type Job = StartRun;
    type Output = Prepared;

    async fn run(&self, job: &StartRun, attempt: &Attempt) -> Result<Prepared, Failure> {
        let waiting = sqlx::query(
            "SELECT *, (SELECT is_active FROM users WHERE id = user_id) FROM automations JOIN automation_texts USING (id)
             WHERE id = (SELECT automation_id FROM automation_runs WHERE id = $1 AND started_at IS NULL
                             AND finished_at IS NULL)",
        );
        // A run that has ended or is gone leaves the job nothing to do.
        let row = in_time(waiting.bind(job.run_id).fetch_optional(&self.0.db)).await?.ok_or_else(Failure::cancelled)?;
        let automation = Automation::open(&self.0.vault, &row)?;
        let recipient = match &automation.deliver_to {
            Some(deliver_to) => Some(in_time(Recipient::find(&self.0, job.user_id, deliver_to)).await?),
            None => None,
        };
        let prompt = prompt(&self.0, &automation, job, attempt).await?;
        Ok(Prepared { automation, prompt, recipient, is_owner_active: row.try_get("is_active")? })
    }

    async fn succeeded(&self, tx: &mut Transaction, job: &StartRun, run: Prepared) -> Result<Option<String>, Failure> {
        let started = match run.automation.target {
            Target::Chat => open_chat(tx, job, &run).await?,
            Target::Work => start_work(tx, job, &run).await?,
        };
        // The failure takes back what the target made. A run that was cancelled meanwhile keeps that outcome.
        if !started.record(tx, job, &run).await? {
            return Err(stalled());
        }
        started.trace(tx, job, &run).await?;
        Ok(None)
    }
}

/// Starts the run that waited for this Work job, if one did. False if it is too late: the tick fails it as stalled.
pub fn usher(tx: &mut Transaction, job_id: Uuid) -> BoxFuture<'_, sqlx::Result<bool>> {
    let begin = sqlx::query_scalar(
        "WITH run AS (SELECT id FROM automation_runs WHERE id = (SELECT chain FROM jobs WHERE id = $1)),
         begun AS (
             UPDATE automation_runs SET status = 'running', started_at = now(), deadline = now() + make_interval(secs => $2)
             WHERE id = (TABLE run) AND coalesce(deadline > now(), false) RETURNING id
         )
         SELECT EXISTS (TABLE begun) OR NOT EXISTS (TABLE run)",
    );
    let begin = begin.bind(job_id).bind(tx.backend().settings.schedule.run_timeout.as_secs_f64());
    Box::pin(begin.fetch_one(&mut **tx))
}

/// The instructions, then what fired the run, then its input.
async fn prompt(
    backend: &Backend,
    automation: &Automation,
    job: &StartRun,
    attempt: &Attempt,
) -> Result<String, Failure> {
    let zone = zone(backend, automation.timezone.as_deref());
    let payload = match &job.event {
        Some(event) => Some(in_time(event.payload(backend, job.user_id, zone)).await?),
        None => job.payload.clone(),
    };
    let mut prompt = automation.instructions.clone();
    if let Some(payload) = payload {
        prompt += &format!("\n\n---\nTrigger payload (JSON):\n{}", payload.json());
    }
    if let Some(input) = &automation.input {
        let data = input.fetch(backend, attempt.number()).await?;
        let now = Utc::now().with_timezone(&zone).format("%A %Y-%m-%d at %H:%M");
        prompt += &format!("\n\n---\nInput, fetched on {now} ({zone}):\n{data}");
    }
    Ok(prompt)
}

async fn open_chat(tx: &mut Transaction, job: &StartRun, run: &Prepared) -> Result<Started, Failure> {
    if !run.is_owner_active {
        return Err(Failure::permanent("owner-disabled", "Its owner's account was disabled. An admin can enable it"));
    }
    let (title, choice) = (&run.title(tx.backend(), job), run.choice());
    let opening = Opening { id: job.run_id, owner: job.user_id, title, prompt: &run.prompt, choice };
    let chat = baton_chat::start(tx, opening).await?;
    Ok(Started { job_id: chat.job_id, session_id: Some(chat.session_id), work_task_id: None, work_run_id: None })
}

async fn start_work(tx: &mut Transaction, job: &StartRun, run: &Prepared) -> Result<Started, Failure> {
    let firing = Firing {
        owner: job.user_id,
        prompt: &run.prompt,
        task_id: run.automation.work.work_task_id,
        title: &run.title(tx.backend(), job),
        model: run.choice(),
        policy_id: run.automation.work.work_policy_id,
    };
    let work = automated::start(tx, firing).await?;
    Ok(Started {
        job_id: work.job_id,
        session_id: None,
        work_task_id: Some(work.task_id),
        work_run_id: Some(work.run_id),
    })
}

impl Started {
    /// False if the run has ended, or is past its deadline.
    async fn record(&self, tx: &mut Transaction, job: &StartRun, run: &Prepared) -> sqlx::Result<bool> {
        // A Work run stays queued, under the same deadline, until `usher` hears that it has a sandbox.
        let status = if run.automation.target == Target::Work { RunStatus::Queued } else { RunStatus::Running };
        let begin = sqlx::query(
            "UPDATE automation_runs SET job_id = $2, session_id = $3, work_task_id = $4, recipient = $5, status = $6,
                 started_at = CASE $6 WHEN 'running' THEN now() END,
                 deadline = CASE $6 WHEN 'running' THEN now() + make_interval(secs => $7) ELSE deadline END
             WHERE id = $1 AND coalesce(deadline > now(), false)",
        );
        let begin = begin.bind(job.run_id).bind(self.job_id).bind(self.session_id).bind(self.work_task_id);
        let begin = begin.bind(run.recipient.as_ref().map(Json)).bind(status);
        let begin = begin.bind(tx.backend().settings.schedule.run_timeout.as_secs_f64());
        Ok(begin.execute(&mut **tx).await?.rows_affected() > 0)
    }

    /// Notes where a LINE user's event went, so that an erasure finds it.
    async fn trace(&self, tx: &mut Transaction, job: &StartRun, run: &Prepared) -> sqlx::Result<()> {
        let Some(event) = &job.event else { return Ok(()) };
        let trace =
            sqlx::query("INSERT INTO automation_traces VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING");
        let trace = trace.bind(job.run_id).bind(job.user_id).bind(event.line_oa_id).bind(&event.user_id);
        let is_routine = run.automation.work.work_task_id.is_some();
        let trace = trace.bind(self.session_id).bind(self.work_task_id).bind(is_routine).bind(self.work_run_id);
        trace.execute(&mut **tx).await.map(drop)
    }
}

impl Prepared {
    fn title(&self, backend: &Backend, job: &StartRun) -> String {
        let date = job.scheduled_for.with_timezone(&zone(backend, self.automation.timezone.as_deref()));
        format!("{} — {}", self.automation.name, date.format("%-m/%-d/%Y"))
    }

    /// Auto takes the owner's default provider along with their default model.
    fn choice(&self) -> Choice {
        let Automation { model, provider, .. } = &self.automation;
        Choice::new(model.as_deref(), model.as_ref().and(provider.as_deref()))
    }
}
