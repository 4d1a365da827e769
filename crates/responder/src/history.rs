//! What a user and Baton said lately, and which chats an account has heard from.
//!
//! Both are written in batches, and whoever reads or removes waits for the batch first.

mod writer;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_account::Account;
use baton_backend::Backend;
use baton_line::{Chat, Event, Kind};
use baton_vault::Place;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;
use uuid::Uuid;

use self::writer::{BATCH, Note, write};
use crate::chats::ChatKind;

const RECENT_TURNS: i64 = 20;
const TURN_CHARS: usize = 5000;
/// A chat's `heard_at` is moved this rarely.
const HEARD_GRAIN: Duration = Duration::from_secs(600);
const MAX_HEARD: usize = 50_000;

pub struct History {
    backend: Backend,
    notes: mpsc::Sender<Note>,
    /// The chats that were noted since that instant, each with its account.
    heard: Mutex<(Instant, HashSet<AccountChat>)>,
}

type AccountChat = (Arc<str>, String);

pub struct Turn {
    /// Set for a user's message, and not for Baton's.
    pub message_id: Option<String>,
    pub text: String,
}

impl History {
    /// The future does the writing, and ends once this is dropped.
    pub fn new(backend: &Backend) -> (Self, impl Future<Output = ()> + Send + use<>) {
        let (notes, inbox) = mpsc::channel(BATCH * 2);
        (
            Self { backend: backend.clone(), notes, heard: Mutex::new((Instant::now(), HashSet::new())) },
            write(backend.clone(), inbox),
        )
    }

    /// Lists the chat for the account's owner.
    pub async fn note_chat(&self, account: &Account, chat: &Chat<'_>) {
        let Some(kind) = ChatKind::of(chat).filter(|_| account.owner_id.is_some()) else { return };
        let is_news = {
            let (since, heard) = &mut *self.heard.lock();
            if since.elapsed() > HEARD_GRAIN || heard.len() >= MAX_HEARD {
                (*since, *heard) = (Instant::now(), HashSet::new());
            }
            heard.insert((account.webhook_id.clone(), chat.id().into()))
        };
        if is_news {
            self.notes
                .send(Note::Heard { webhook_id: account.webhook_id.clone(), chat_id: chat.id().into(), kind })
                .await
                .ok();
        }
    }

    pub async fn note_message(&self, account: &Account, event: &Event<'_>) {
        if let (Some(user_id), Kind::Message { id, kind, text }, true) =
            (event.chat.user(), &event.kind, keeps_turns(account))
        {
            let text = text.as_deref().map_or_else(|| format!("[{kind}]"), Into::into);
            self.note(account, user_id, Turn { message_id: Some(id.as_deref().unwrap_or_default().into()), text })
                .await;
        }
    }

    /// For messages that LINE has taken. What is said to a group or a room is not remembered.
    pub async fn note_answer(&self, account: &Account, to: &str, messages: &[Value]) {
        if keeps_turns(account) && !messages.is_empty() && !to.starts_with(['C', 'R']) {
            let describe = |message: &Value| match message["text"].as_str().or(message["altText"].as_str()) {
                Some(text) => text.to_owned(),
                None => format!("[{}]", message["type"].as_str().unwrap_or_default()),
            };
            let text = messages.iter().map(describe).collect::<Vec<_>>().join("\n");
            self.note(account, to, Turn { message_id: None, text }).await;
        }
    }

    /// Oldest first.
    pub async fn recent(&self, account: &Account, user_id: &str) -> Result<Vec<Turn>> {
        self.flush().await;
        let rows = sqlx::query_as(
            "SELECT id, message_id, text FROM line_turns WHERE webhook_id = $1 AND user_id = $2
               AND said_at > now() - $3 * interval '1 ms' ORDER BY id DESC LIMIT $4",
        );
        let rows =
            rows.bind(&*account.webhook_id).bind(user_id).bind(account.settings.history_millis).bind(RECENT_TURNS);
        let rows: Vec<(Uuid, Option<String>, Vec<u8>)> = rows.fetch_all(&self.backend.db).await?;
        let open = |(id, message_id, text): (_, _, Vec<u8>)| {
            Ok(Turn { message_id, text: self.backend.vault.open_text(&place(id), &text)? })
        };
        // An event that came round again after a crash was noted twice.
        let mut seen = HashSet::new();
        let is_first = |(_, message_id, _): &(_, Option<String>, _)| {
            message_id.as_ref().is_none_or(|id| id.is_empty() || seen.insert(id.clone()))
        };
        rows.into_iter().rev().filter(is_first).map(open).collect()
    }

    pub async fn unsend(&self, webhook_id: &str, user_id: &str, message_id: &str) -> Result<()> {
        self.flush().await;
        let unsend = sqlx::query("DELETE FROM line_turns WHERE webhook_id = $1 AND user_id = $2 AND message_id = $3");
        unsend.bind(webhook_id).bind(user_id).bind(message_id).execute(&self.backend.db).await?;
        Ok(())
    }

    /// Erases a user's turns, their place in the list of chats, and their count of AI replies.
    pub async fn forget(&self, account: &Account, user_id: &str) -> Result<()> {
        self.heard.lock().1.remove(&(account.webhook_id.clone(), user_id.into()));
        self.flush().await;
        let erase = sqlx::query(
            "WITH turns AS (DELETE FROM line_turns WHERE webhook_id = $1 AND user_id = $2),
             chats AS (DELETE FROM line_chats WHERE webhook_id = $1 AND chat_id = $2)
             DELETE FROM ai_reply_counts WHERE webhook_id = $1 AND user_id = $2",
        );
        erase.persistent(false).bind(&*account.webhook_id).bind(user_id).execute(&self.backend.db).await?;
        Ok(())
    }

    pub async fn flush(&self) {
        let (done, written) = oneshot::channel();
        self.notes.send(Note::Flush(done)).await.ok();
        written.await.ok();
    }

    async fn note(&self, account: &Account, user_id: &str, mut turn: Turn) {
        turn.text.truncate(baton_text::cut(&turn.text, TURN_CHARS).len());
        self.notes
            .send(Note::Turn { webhook_id: account.webhook_id.clone(), user_id: user_id.into(), turn })
            .await
            .ok();
    }
}

/// Removes the turns that are older than the account keeps, a batch at a time.
pub async fn expire(backend: &Backend, webhook_id: &str, keep_millis: i64) -> Result<()> {
    let expire = "DELETE FROM line_turns WHERE id = ANY(array(
                    SELECT id FROM line_turns WHERE webhook_id = $1 AND said_at <= now() - $2 * interval '1 ms' LIMIT 5000))";
    while sqlx::query(expire).bind(webhook_id).bind(keep_millis).execute(&backend.db).await?.rows_affected() == 5000 {}
    Ok(())
}

fn keeps_turns(account: &Account) -> bool {
    account.settings.history_millis > 0 && (account.routing.handoff_enabled || account.settings.ai.is_some())
}

fn place(id: Uuid) -> Place {
    Place::new("line_turns.text", id)
}
