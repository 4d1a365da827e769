//! Writes the history in batches. A crash loses the last quarter of a second, and no message depends on that.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_backend::Backend;
use baton_service::persist;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use super::{Turn, place};
use crate::chats::ChatKind;

pub const BATCH: usize = 2000;
const GATHER_FOR: Duration = Duration::from_millis(250);

pub enum Note {
    Turn { webhook_id: Arc<str>, user_id: String, turn: Turn },
    Heard { webhook_id: Arc<str>, chat_id: String, kind: ChatKind },
    Flush(oneshot::Sender<()>),
}

pub async fn write(backend: Backend, mut inbox: mpsc::Receiver<Note>) {
    while let Some(first) = inbox.recv().await {
        let (mut notes, mut deadline) = (vec![(Uuid::now_v7(), first)], Instant::now() + GATHER_FOR);
        // Once someone waits for a flush, only what has already come joins the batch.
        while notes.len() < BATCH {
            if let Some((_, Note::Flush(_))) = notes.last() {
                deadline = Instant::now();
            }
            let Ok(Some(note)) = timeout_at(deadline, inbox.recv()).await else { break };
            notes.push((Uuid::now_v7(), note));
        }
        persist("write recent turns", || save(&backend, &notes)).await;
        for (_, note) in notes {
            if let Note::Flush(done) = note {
                done.send(()).ok();
            }
        }
    }
}

async fn save(backend: &Backend, notes: &[(Uuid, Note)]) -> Result<()> {
    let mut turns: (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = Default::default();
    let mut chats: (Vec<&str>, Vec<&str>, Vec<ChatKind>) = Default::default();
    for (id, note) in notes {
        match note {
            Note::Turn { webhook_id, user_id, turn } => {
                turns.extend([(
                    *id,
                    &**webhook_id,
                    &**user_id,
                    turn.message_id.as_deref(),
                    backend.vault.seal(&place(*id), &turn.text),
                )]);
            }
            Note::Heard { webhook_id, chat_id, kind } => chats.extend([(&**webhook_id, &**chat_id, *kind)]),
            Note::Flush(_) => {}
        }
    }
    if turns.0.is_empty() && chats.0.is_empty() {
        return Ok(());
    }
    let save = sqlx::query(
        "WITH turns AS (
           INSERT INTO line_turns (id, webhook_id, user_id, message_id, text)
           SELECT * FROM unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::bytea[]) ON CONFLICT DO NOTHING
         )
         INSERT INTO line_chats (webhook_id, chat_id, kind)
         SELECT DISTINCT ON (1, 2) * FROM unnest($6::text[], $7::text[], $8::text[])
         ON CONFLICT (webhook_id, chat_id) DO UPDATE SET heard_at = now()",
    );
    let save = save.bind(turns.0).bind(turns.1).bind(turns.2).bind(turns.3).bind(turns.4);
    save.bind(chats.0).bind(chats.1).bind(chats.2).execute(&backend.db).await?;
    Ok(())
}
