//! Sessions: opening, reading, changing and deleting them.

mod listing;

use std::collections::HashMap;

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Transaction;
use baton_model::{Choice, Model};
use baton_vault::{Place, Vault};
use chrono::{DateTime, Utc};
use futures::TryStreamExt;
pub use listing::{Page, headings, list};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::generation;
use crate::message::{self, Message, Role};

/// With room for an automation's name and a date.
const TITLE_LIMIT: usize = 300;
const UNTITLED: &str = "New Chat";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ChatSession)]
pub struct Session {
    pub id: Uuid,
    pub title: String,
    pub model: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub persona_id: Option<Uuid>,
    pub archived: bool,
    pub pinned: bool,
    pub messages: Vec<Message>,
    /// The last answer, if it is still being written or has failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<Unfinished>,
    pub created_at: i64,
    pub updated_at: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = UnfinishedGeneration)]
pub struct Unfinished {
    pub assistant_message_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// In a change, what is left out stays as it is, except that the provider and the persona go with the model.
#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SessionFields {
    pub title: Option<String>,
    /// A model's name or `persona:<id>`. A new session without one takes Auto.
    pub model: Option<String>,
    pub provider_type: Option<String>,
    pub provider_id: Option<String>,
    pub persona_id: Option<Uuid>,
    pub archived: Option<bool>,
    pub pinned: Option<bool>,
}

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    id: Uuid,
    title: Vec<u8>,
    #[sqlx(flatten)]
    pub choice: Choice,
    archived: bool,
    pinned: bool,
    created_at: DateTime<Utc>,
    updated_at: DateTime<Utc>,
}

pub async fn create(backend: &Backend, user_id: Uuid, fields: SessionFields) -> Result<Session> {
    let id = Uuid::new_v4();
    let title = fields.title()?.unwrap_or(UNTITLED);
    let mut db = backend.db.acquire().await?;
    let model = baton_model::resolve(backend, &mut db, user_id, &fields.choice()?).await?;
    insert(&mut db, &backend.vault, id, user_id, title, &model, &[]).await?;
    drop(db);
    get(backend, user_id, id).await
}

pub async fn get(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<Session> {
    let row = find(&backend.db, user_id, id).await?;
    Ok(with_messages(backend, vec![row]).await?.remove(0))
}

pub async fn change(backend: &Backend, user_id: Uuid, id: Uuid, fields: SessionFields) -> Result<Session> {
    let mut tx = backend.db.begin().await?;
    let old = lock(&mut tx, user_id, id).await?.choice;
    let asked = fields.choice()?;
    let asked = match asked.model {
        Some(_) => asked,
        None => Choice {
            model: old.model.clone(),
            provider: asked.provider.or(old.provider.clone()),
            persona_id: asked.persona_id.or(old.persona_id),
        },
    };
    // A session whose provider is gone can still be renamed.
    let choice = if asked == old { old } else { baton_model::resolve(backend, &mut tx, user_id, &asked).await?.choice };
    sqlx::query(
        "UPDATE chat_sessions SET title = coalesce($2, title), model = $3, provider = $4, persona_id = $5,
             archived = coalesce($6, archived), pinned = coalesce($7, pinned), updated_at = now()
         WHERE id = $1",
    )
    .bind(id)
    .bind(fields.title()?.map(|title| backend.vault.seal(&place(id), title)))
    .bind(choice.model)
    .bind(choice.provider)
    .bind(choice.persona_id)
    .bind(fields.archived)
    .bind(fields.pinned)
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    get(backend, user_id, id).await
}

/// Also stops an answer that is being written.
pub async fn delete(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<()> {
    let mut tx = Transaction::begin(backend).await?;
    find(&mut *tx, user_id, id).await?;
    if let Some(answer) = message::last(&mut *tx, id).await?.filter(|last| last.is_pending) {
        tx.cancel(generation::job_id(answer.id)).await?;
    }
    sqlx::query("DELETE FROM chat_sessions WHERE id = $1").bind(id).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

/// Opens a session with the model's system prompt and then `messages`, in one statement.
pub(crate) async fn insert(
    db: &mut PgConnection,
    vault: &Vault,
    id: Uuid,
    user_id: Uuid,
    title: &str,
    model: &Model,
    messages: &[Message],
) -> Result<()> {
    let system = model.system_prompt.iter().map(|prompt| Message::new(message::system_id(id), Role::System, prompt));
    let messages: Vec<_> = system.chain(messages.iter().cloned()).collect();
    let (ids, pending, contents) = message::columns(vault, id, &messages);
    sqlx::query(
        "WITH session AS (
             INSERT INTO chat_sessions (id, user_id, title, model, provider, persona_id) VALUES ($1, $2, $3, $4, $5, $6)
             RETURNING id
         )
         INSERT INTO chat_messages (session_id, id, is_pending, content, position)
         SELECT * FROM session, unnest($7, $8, $9) WITH ORDINALITY",
    )
    .bind(id)
    .bind(user_id)
    .bind(vault.seal(&place(id), baton_text::cut(title, TITLE_LIMIT)))
    .bind(&model.choice.model)
    .bind(&model.choice.provider)
    .bind(model.choice.persona_id)
    .bind(ids)
    .bind(pending)
    .bind(contents)
    .execute(db)
    .await?;
    Ok(())
}

pub(crate) async fn find(db: impl PgExecutor<'_>, user_id: Uuid, id: Uuid) -> Result<Row> {
    let row = sqlx::query_as("SELECT * FROM chat_sessions WHERE id = $1 AND user_id = $2").bind(id).bind(user_id);
    row.fetch_optional(db).await?.ok_or(Error::NotFound("Session"))
}

pub(crate) async fn lock(tx: &mut PgConnection, user_id: Uuid, id: Uuid) -> Result<Row> {
    let row = sqlx::query_as("SELECT * FROM chat_sessions WHERE id = $1 AND user_id = $2 FOR NO KEY UPDATE");
    row.bind(id).bind(user_id).fetch_optional(tx).await?.ok_or(Error::NotFound("Session"))
}

async fn with_messages(backend: &Backend, rows: Vec<Row>) -> Result<Vec<Session>> {
    let places: HashMap<_, _> = rows.iter().enumerate().map(|(at, row)| (row.id, at)).collect();
    let mut sessions = rows.into_iter().map(|row| row.open(&backend.vault)).collect::<Result<Vec<_>>>()?;
    let messages =
        sqlx::query_as::<_, message::Row>("SELECT * FROM chat_messages WHERE session_id = ANY($1) ORDER BY position");
    let mut messages = messages.bind(Vec::from_iter(places.keys().copied())).fetch(&backend.db);
    while let Some(row) = messages.try_next().await? {
        let session = &mut sessions[places[&row.session_id]];
        let stored = row.open(&backend.vault)?;
        session.generation = (row.is_pending || stored.fault.is_some()).then(|| Unfinished {
            assistant_message_id: stored.message.id.clone(),
            error: stored.fault.map(|fault| fault.detail),
        });
        if !stored.message.content.is_empty() {
            session.messages.push(stored.message);
        }
    }
    Ok(sessions)
}

impl SessionFields {
    fn title(&self) -> Result<Option<&str>> {
        baton_text::optional("title", self.title.as_deref(), TITLE_LIMIT)
    }

    fn choice(&self) -> Result<Choice> {
        let choice = Choice::typed(self.model.as_deref(), self.provider_type.as_deref(), self.provider_id.as_deref())?;
        Ok(Choice { persona_id: self.persona_id, ..choice })
    }
}

impl Row {
    fn open(self, vault: &Vault) -> Result<Session> {
        Ok(Session {
            id: self.id,
            title: vault.open_text(&place(self.id), &self.title)?,
            provider_type: self.choice.provider_type().map(Into::into),
            provider_id: self.choice.provider_id().map(Into::into),
            persona_id: self.choice.persona_id,
            model: self.choice.model.unwrap_or_default(),
            archived: self.archived,
            pinned: self.pinned,
            messages: Vec::new(),
            generation: None,
            created_at: self.created_at.timestamp_millis(),
            updated_at: self.updated_at.timestamp_millis(),
        })
    }
}

fn place(id: Uuid) -> Place {
    Place::new("chat_sessions.title", id)
}
