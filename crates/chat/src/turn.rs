//! Asking for an answer, as a person or as an automation, and calling it off.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::{Failure, Transaction};
use baton_model::{Choice, Options};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::draft::{self, Cursor};
use crate::generation::{self, Generation};
use crate::message::{self, Message, Role, Stored};
use crate::session;

const MESSAGE_LIMIT: usize = 100_000;
const ID_LIMIT: usize = 200;
/// A session is read whole, so it must fit in memory.
const SESSION_MIB: i64 = 16;

/// A session that starts with a question, which nobody is waiting on.
pub struct Opening<'a> {
    /// The messages' ids are `<id>-user` and `<id>-assistant`.
    pub id: Uuid,
    pub owner: Uuid,
    pub title: &'a str,
    pub prompt: &'a str,
    pub choice: Choice,
}

pub struct Started {
    pub session_id: Uuid,
    pub job_id: Uuid,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ChatQuestion)]
pub struct Question {
    pub message: String,
    /// With ids of its own, a client can repeat a request and get the same generation.
    pub user_message_id: Option<String>,
    pub assistant_message_id: Option<String>,
    pub options: Option<Options>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = QueuedGeneration)]
pub struct Queued {
    pub job_id: Uuid,
    pub user_message: Message,
    pub assistant_message_id: String,
}

/// Opens the session and queues its generation, whose outcome is that of the transaction's chain of jobs.
/// Call it in the transaction that ends a job, which commits only once.
pub async fn start(tx: &mut Transaction, opening: Opening<'_>) -> Result<Started, Failure> {
    let Opening { id, owner, title, prompt, choice } = opening;
    let backend = tx.backend().clone();
    let session_id = Uuid::new_v4();
    let model = baton_model::resolve(&backend, tx, owner, &choice).await?;
    let answer_id = format!("{id}-assistant");
    let turn = [Message::new(format!("{id}-user"), Role::User, prompt), Message::new(&answer_id, Role::Assistant, "")];
    session::insert(tx, &backend.vault, session_id, owner, title, &model, &turn).await?;
    let job_id = tx.enqueue(&Generation { owner, session_id, answer_id, model, is_awaited: false }).await?;
    Ok(Started { session_id, job_id })
}

/// Adds a question to a session and queues its generation, ahead of scheduled work.
pub async fn ask(backend: &Backend, owner: Uuid, session_id: Uuid, question: Question) -> Result<Queued> {
    let mut tx = Transaction::begin(backend).await?;
    let session = session::lock(&mut tx, owner, session_id).await?;
    let text = baton_text::required("message", &question.message, MESSAGE_LIMIT)?;
    let options = question.options.unwrap_or_default();
    options.check("options")?;
    let (question_id, answer_id) = ids(question.user_message_id.as_deref(), question.assistant_message_id.as_deref())?;
    let job_id = generation::job_id(message::row_id(session_id, &answer_id));

    let earlier = message::find(&mut *tx, session_id, &question_id).await?;
    let earlier = earlier.map(|row| row.open(&backend.vault)).transpose()?.map(|stored| stored.message);
    match (earlier, message::find(&mut *tx, session_id, &answer_id).await?) {
        (None, None) => {}
        (Some(earlier), Some(_)) if earlier.role == Role::User && earlier.content == text => {
            return Ok(Queued { job_id, user_message: earlier, assistant_message_id: answer_id });
        }
        _ => return Err(Error::Conflict("Another message in this session has one of these ids".into())),
    }
    if message::last(&mut *tx, session_id).await?.is_some_and(|last| last.is_pending) {
        return Err(Error::Conflict("The last answer is still being written. Wait for it, or cancel it".into()));
    }
    if message::size(&mut *tx, session_id).await? >= SESSION_MIB << 20 {
        return Err(Error::Conflict(format!("This session has reached {SESSION_MIB} MiB. Open a new one")));
    }

    let mut model = baton_model::resolve(backend, &mut tx, owner, &session.choice).await?;
    model.options = model.options.with(options);
    let turn = [Message::new(question_id, Role::User, text), Message::new(&answer_id, Role::Assistant, "")];
    message::append(&mut tx, &backend.vault, session_id, &turn).await?;
    tx.enqueue(&Generation { owner, session_id, answer_id, model, is_awaited: true }).await?;
    tx.commit().await?;
    let [user_message, answer] = turn;
    Ok(Queued { job_id, user_message, assistant_message_id: answer.id })
}

/// Keeps what was written so far. The session takes the next question at once, even if no worker is running.
pub async fn cancel(backend: &Backend, owner: Uuid, session_id: Uuid, answer_id: &str) -> Result<()> {
    session::find(&backend.db, owner, session_id).await?;
    let row = message::find(&backend.db, session_id, answer_id).await?.ok_or(Error::NotFound("Generation"))?;
    if !row.is_pending {
        return Ok(());
    }
    let draft = draft::fetch(backend, row.id, Cursor::default()).await.unwrap_or_default();
    let message = Message::new(answer_id, Role::Assistant, draft.text);
    let answer = Stored { message, attempt: draft.start.attempt, fault: Some((&Failure::cancelled()).into()) };
    let mut tx = Transaction::begin(backend).await?;
    tx.cancel(generation::job_id(row.id)).await?;
    message::fill(&mut tx, &backend.vault, session_id, &answer).await?;
    Ok(tx.commit().await?)
}

/// One that is left out derives from the other, so that either is enough to make a request repeatable.
fn ids(question: Option<&str>, answer: Option<&str>) -> Result<(String, String)> {
    let question = baton_text::optional("userMessageId", question, ID_LIMIT)?;
    let answer = baton_text::optional("assistantMessageId", answer, ID_LIMIT)?;
    let derive = |other: &str| Uuid::new_v5(&Uuid::NAMESPACE_OID, other.as_bytes()).to_string();
    let question = question.map(String::from).or(answer.map(derive)).unwrap_or_else(|| Uuid::new_v4().to_string());
    match answer.map_or_else(|| derive(&question), String::from) {
        answer if answer == question => Err(Error::invalid("assistantMessageId", "must differ from userMessageId")),
        answer => Ok((question, answer)),
    }
}
