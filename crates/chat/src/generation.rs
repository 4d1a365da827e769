//! The job that writes an answer: one statement to read the conversation, and one to store the result.

use baton_backend::Backend;
use baton_database::in_time;
use baton_job::{Attempt, Failure, Handler, Job, Lane, Runner, Transaction};
use baton_model::{Message as Prompt, Model};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::draft::Draft;
use crate::message::{self, Fault, Message, Role, Statistics, Stored};

/// More than any model reads, so older messages are not even loaded.
const HISTORY_BYTES: i64 = 4 << 20;

pub fn register(runner: &mut Runner) {
    runner.handle(Generator { backend: runner.backend().clone() });
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Generation {
    pub owner: Uuid,
    pub session_id: Uuid,
    pub answer_id: String,
    pub model: Model,
    /// Whether a person is waiting for it.
    pub is_awaited: bool,
}

struct Generator {
    backend: Backend,
}

/// The job that fills the message in this row.
pub(crate) fn job_id(row_id: Uuid) -> Uuid {
    Uuid::new_v5(&row_id, Generation::KIND.as_bytes())
}

impl Generation {
    fn row_id(&self) -> Uuid {
        message::row_id(self.session_id, &self.answer_id)
    }
}

impl Job for Generation {
    const KIND: &'static str = "chat.generation.v1";

    fn key(&self) -> String {
        self.row_id().to_string()
    }

    fn id(&self) -> Uuid {
        job_id(self.row_id())
    }

    fn owner(&self) -> Uuid {
        self.owner
    }

    fn lane(&self) -> Lane {
        if self.is_awaited { Lane::Interactive } else { Lane::Scheduled }
    }

    /// A person would rather hear of an outage within seconds. An automation rides it out for minutes.
    fn max_attempts(&self) -> u32 {
        if self.is_awaited { 5 } else { 15 }
    }
}

impl Handler for Generator {
    type Job = Generation;
    type Output = Stored;

    async fn run(&self, job: &Generation, attempt: &Attempt) -> Result<Stored, Failure> {
        let prompt = prompt(in_time(self.history(job)).await?);
        let draft = Draft::new(attempt.token());
        let completion = tokio::select! {
            completion = job.model.complete_trimmed(&self.backend, &prompt, &[], |text| draft.push(text)) => completion?,
            never = draft.serve(&self.backend, job.row_id()) => match never {},
        };
        if completion.text.is_empty() {
            let reason = completion.finish_reason.as_deref().map_or("none", |reason| baton_text::cut(reason, 40));
            let detail =
                format!("The model wrote nothing (its reason: {reason}). Raise max_tokens, or reword the message");
            return Err(Failure::permanent("empty-answer", detail));
        }
        let message = Message {
            model: Some(job.model.name.clone()),
            thinking: Some(completion.thinking).filter(|thinking| !thinking.is_empty()),
            statistics: completion.usage.map(|usage| Statistics {
                prompt_eval_count: usage.prompt_tokens,
                eval_count: usage.completion_tokens,
            }),
            ..Message::new(&job.answer_id, Role::Assistant, completion.text)
        };
        Ok(Stored { message, attempt: attempt.token(), fault: None })
    }

    async fn succeeded(
        &self,
        tx: &mut Transaction,
        job: &Generation,
        answer: Stored,
    ) -> Result<Option<String>, Failure> {
        let is_stored = message::fill(tx, &self.backend.vault, job.session_id, &answer).await?;
        if is_stored { Ok(Some(answer.message.content)) } else { Err(gone()) }
    }

    async fn failed(&self, tx: &mut Transaction, job: &Generation, failure: &Failure) -> anyhow::Result<()> {
        let answer = Stored { fault: Some(failure.into()), ..Message::new(&job.answer_id, Role::Assistant, "").into() };
        message::fill(tx, &self.backend.vault, job.session_id, &answer).await?;
        Ok(())
    }
}

impl Generator {
    /// The newest messages, and the system's.
    async fn history(&self, job: &Generation) -> Result<Vec<Message>, Failure> {
        let rows = sqlx::query_as::<_, message::Row>(
            "SELECT * FROM (
                 SELECT *, sum(octet_length(content)) OVER (ORDER BY position DESC) AS newer_bytes
                 FROM chat_messages WHERE session_id = $1
             ) AS messages
             WHERE (newer_bytes <= $3 OR id = $4) AND (SELECT is_active FROM users WHERE id = $2)
             ORDER BY position",
        );
        let system = message::row_id(job.session_id, &message::system_id(job.session_id));
        let rows = rows.bind(job.session_id).bind(job.owner).bind(HISTORY_BYTES).bind(system);
        let rows = rows.fetch_all(&self.backend.db).await?;
        if !rows.last().is_some_and(|last| last.id == job.row_id() && last.is_pending) {
            return Err(gone());
        }
        rows.iter().map(|row| Ok(row.open(&self.backend.vault)?.message)).collect()
    }
}

impl From<&Failure> for Fault {
    fn from(failure: &Failure) -> Self {
        Self { code: failure.code.clone(), detail: failure.detail.clone() }
    }
}

/// Leaves out answers that are empty, or whose question was too old to be loaded.
fn prompt(history: Vec<Message>) -> Vec<Prompt> {
    let mut prompt = Vec::new();
    for Message { role, content: text, .. } in history.into_iter().filter(|message| !message.content.is_empty()) {
        prompt.push(match (role, prompt.last()) {
            (Role::System, _) => Prompt::System(text),
            (Role::User, _) => Prompt::User(text),
            (Role::Assistant, Some(Prompt::User(_))) => Prompt::Assistant { text, tool_calls: vec![] },
            (Role::Assistant, _) => continue,
        });
    }
    prompt
}

fn gone() -> Failure {
    Failure::permanent("chat-missing", "The chat was deleted, or its owner disabled, before the answer was written")
}
