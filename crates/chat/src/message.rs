//! Messages, and how they are stored.

use baton_error::Result;
use baton_vault::{Place, Vault};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor};
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = ChatMessage)]
pub struct Message {
    pub id: String,
    pub role: Role,
    pub content: String,
    pub timestamp: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thinking: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statistics: Option<Statistics>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = ChatRole)]
pub enum Role {
    System,
    User,
    Assistant,
}

/// Under Ollama's names, as clients of the original API expect.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = ChatStatistics)]
pub struct Statistics {
    /// Tokens read.
    pub prompt_eval_count: u32,
    /// Tokens written.
    pub eval_count: u32,
}

/// What a row holds, encrypted.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub message: Message,
    /// For an answer, the job's attempt that wrote it.
    pub attempt: i32,
    /// For an answer, why it failed.
    pub fault: Option<Fault>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub code: String,
    pub detail: String,
}

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    pub id: Uuid,
    pub session_id: Uuid,
    pub is_pending: bool,
    content: Vec<u8>,
}

impl Message {
    pub(crate) fn new(id: impl Into<String>, role: Role, content: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            role,
            content: content.into(),
            timestamp: chrono::Utc::now().timestamp_millis(),
            model: None,
            thinking: None,
            statistics: None,
        }
    }
}

impl From<Message> for Stored {
    fn from(message: Message) -> Self {
        Self { message, attempt: 0, fault: None }
    }
}

impl Row {
    pub fn open(&self, vault: &Vault) -> Result<Stored> {
        Ok(vault.open_json(&place(self.id), &self.content)?)
    }
}

/// A message's row. Clients choose their own ids, which are therefore unique only within a session.
pub(crate) fn row_id(session_id: Uuid, message_id: &str) -> Uuid {
    Uuid::new_v5(&session_id, message_id.as_bytes())
}

pub(crate) fn system_id(session_id: Uuid) -> String {
    format!("{session_id}-system")
}

pub(crate) async fn find(db: impl PgExecutor<'_>, session_id: Uuid, message_id: &str) -> Result<Option<Row>> {
    let row = sqlx::query_as("SELECT * FROM chat_messages WHERE id = $1").bind(row_id(session_id, message_id));
    Ok(row.fetch_optional(db).await?)
}

pub(crate) async fn last(db: impl PgExecutor<'_>, session_id: Uuid) -> Result<Option<Row>> {
    let row = sqlx::query_as("SELECT * FROM chat_messages WHERE session_id = $1 ORDER BY position DESC LIMIT 1");
    Ok(row.bind(session_id).fetch_optional(db).await?)
}

/// What a session's messages take, in bytes.
pub(crate) async fn size(db: impl PgExecutor<'_>, session_id: Uuid) -> Result<i64> {
    let size =
        sqlx::query_scalar("SELECT coalesce(sum(octet_length(content)), 0) FROM chat_messages WHERE session_id = $1");
    Ok(size.bind(session_id).fetch_one(db).await?)
}

/// The columns `id`, `is_pending` and `content` of new rows. An answer starts as pending.
pub(crate) fn columns(vault: &Vault, session_id: Uuid, messages: &[Message]) -> (Vec<Uuid>, Vec<bool>, Vec<Vec<u8>>) {
    let column = |message: &Message| {
        let id = row_id(session_id, &message.id);
        (id, message.role == Role::Assistant, vault.seal_json(&place(id), &Stored::from(message.clone())))
    };
    messages.iter().map(column).collect()
}

/// The caller holds the session's row.
pub(crate) async fn append(tx: &mut PgConnection, vault: &Vault, session_id: Uuid, messages: &[Message]) -> Result<()> {
    let (ids, pending, contents) = columns(vault, session_id, messages);
    let insert = sqlx::query(
        "WITH touched AS (UPDATE chat_sessions SET updated_at = now() WHERE id = $1)
         INSERT INTO chat_messages (session_id, id, is_pending, content, position)
         SELECT $1, id, is_pending, content, n + (SELECT coalesce(max(position), 0) FROM chat_messages WHERE session_id = $1)
         FROM unnest($2, $3, $4) WITH ORDINALITY AS new (id, is_pending, content, n)",
    );
    insert.bind(session_id).bind(ids).bind(pending).bind(contents).execute(tx).await?;
    Ok(())
}

/// Fills a pending answer, and says whether there was one. As everywhere, the session's row is locked first.
pub(crate) async fn fill(tx: &mut PgConnection, vault: &Vault, session_id: Uuid, answer: &Stored) -> Result<bool> {
    let id = row_id(session_id, &answer.message.id);
    let fill = sqlx::query(
        "WITH touched AS (UPDATE chat_sessions SET updated_at = now() WHERE id = $1 RETURNING id)
         UPDATE chat_messages SET content = $3, is_pending = false
         WHERE id = $2 AND is_pending AND EXISTS (SELECT FROM touched)",
    );
    Ok(fill.bind(session_id).bind(id).bind(vault.seal_json(&place(id), answer)).execute(tx).await?.rows_affected() > 0)
}

fn place(id: Uuid) -> Place {
    Place::new("chat_messages.content", id)
}
