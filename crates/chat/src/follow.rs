//! Following a generation: its draft while a worker has one, and then the stored answer.

use std::time::Duration;

use baton_backend::Backend;
use baton_database::in_time;
use baton_error::{Error, Result};
use futures::{Stream, TryStreamExt};
use serde::Serialize;
use uuid::Uuid;

use crate::draft::{self, Cursor, Piece};
use crate::message::{self, Message, Role};
use crate::session;

/// How often the draft is read. While the job waits in the queue, the pauses grow to the longest.
const SHORTEST_PAUSE: Duration = Duration::from_millis(40);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Event {
    /// More text, to be appended.
    Chunk {
        message_id: String,
        content: String,
    },
    /// The text so far is void: the answer starts over, or has failed.
    Reset {
        message_id: String,
    },
    Done {
        message_id: String,
        content: String,
        message: Box<Message>,
    },
    Error {
        message_id: String,
        code: String,
        error: String,
    },
}

/// The events past the cursor `after`, each with its own. With no `answer_id` it is the session's last generation.
pub async fn follow(
    backend: Backend,
    user_id: Uuid,
    session_id: Uuid,
    answer_id: Option<String>,
    after: Option<i64>,
) -> Result<impl Stream<Item = Result<(i64, Event)>>> {
    session::find(&backend.db, user_id, session_id).await?;
    let row = match answer_id {
        Some(id) => message::find(&backend.db, session_id, &id).await?,
        None => message::last(&backend.db, session_id).await?,
    };
    let answer = row.map(|row| row.open(&backend.vault)).transpose()?.map(|stored| stored.message);
    let id = answer.filter(|answer| answer.role == Role::Assistant).ok_or(Error::NotFound("Generation"))?.id;

    let mut cursor = Cursor::from(after.unwrap_or(0));
    let mut pause = SHORTEST_PAUSE;
    Ok(async_stream::try_stream! {
        let (piece, last) = loop {
            if let Some(piece) = draft::fetch(&backend, message::row_id(session_id, &id), cursor).await {
                for event in advance(&mut cursor, piece, &id) {
                    yield event;
                }
                pause = SHORTEST_PAUSE;
            } else if let Some(ending) = ending(&backend, session_id, &id, cursor).await? {
                break ending;
            } else {
                pause = pause.mul_f32(1.25).min(LONGEST_PAUSE);
            }
            tokio::time::sleep(pause).await;
        };
        for event in advance(&mut cursor, piece, &id) {
            yield event;
        }
        yield (cursor.into(), last);
    })
}

/// The whole answer once it is written, or why there is none.
pub async fn wait(
    backend: Backend,
    user_id: Uuid,
    session_id: Uuid,
    answer_id: String,
) -> Result<Result<Message, String>> {
    let mut events = std::pin::pin!(follow(backend, user_id, session_id, Some(answer_id), None).await?);
    loop {
        match events.try_next().await?.ok_or(Error::NotFound("Generation"))?.1 {
            Event::Done { message, .. } => return Ok(Ok(*message)),
            Event::Error { error, .. } => return Ok(Err(error)),
            Event::Chunk { .. } | Event::Reset { .. } => {}
        }
    }
}

/// The rest of the text and the last event, unless the answer is still pending.
async fn ending(backend: &Backend, session_id: Uuid, id: &str, cursor: Cursor) -> Result<Option<(Piece, Event)>> {
    let error = |code, error| Event::Error { message_id: id.into(), code, error };
    let stored = match in_time(message::find(&backend.db, session_id, id)).await? {
        Some(row) if row.is_pending => return Ok(None),
        Some(row) => row.open(&backend.vault)?,
        None => return Ok(Some((Piece::default(), error("chat-missing".into(), "The chat was deleted".into())))),
    };
    let content = stored.message.content.clone();
    let piece = Piece::after(cursor, stored.attempt, &content);
    let last = match stored.fault {
        Some(fault) => error(fault.code, fault.detail),
        None => Event::Done { message_id: id.into(), content, message: stored.message.into() },
    };
    Ok(Some((piece, last)))
}

fn advance(cursor: &mut Cursor, piece: Piece, id: &str) -> Vec<(i64, Event)> {
    let mut events = Vec::new();
    if piece.start != *cursor && cursor.offset > 0 {
        events.push((piece.start.into(), Event::Reset { message_id: id.into() }));
    }
    *cursor = piece.end();
    if !piece.text.is_empty() {
        events.push(((*cursor).into(), Event::Chunk { message_id: id.into(), content: piece.text }));
    }
    events
}
