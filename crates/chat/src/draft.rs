//! An answer while it is being written. It stays in the worker's memory, and a reader asks for the rest over NATS.
//!
//! So nothing is written or sent for a generation that nobody watches, and a reader that joins late or on another
//! replica needs only its cursor. A reply that is lost costs time and no text.

use std::convert::Infallible;
use std::time::Duration;

use baton_backend::Backend;
use baton_vault::Place;
use futures::StreamExt;
use parking_lot::Mutex;
use uuid::Uuid;

const REPLY_TIMEOUT: Duration = Duration::from_millis(500);
const OFFSET_BITS: u32 = 24;
const _: () = assert!(baton_model::ANSWER_LIMIT < 1 << OFFSET_BITS);

pub(crate) struct Draft {
    attempt: i32,
    text: Mutex<String>,
}

/// A place in one attempt's text. A retry starts a new text, in which older cursors mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cursor {
    pub attempt: i32,
    pub offset: usize,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Piece {
    pub start: Cursor,
    pub text: String,
}

impl Draft {
    pub fn new(attempt: i32) -> Self {
        Self { attempt, text: Mutex::default() }
    }

    pub fn push(&self, text: &str) {
        self.text.lock().push_str(text);
    }

    /// Answers readers until it is dropped. Without NATS they wait for the whole answer.
    pub async fn serve(&self, backend: &Backend, row_id: Uuid) -> Infallible {
        let nats = &backend.nats.client;
        if let Ok(mut requests) = nats.subscribe(subject(row_id)).await {
            while let Some(request) = requests.next().await {
                let (Some(reply), Some(cursor)) = (request.reply, request.payload.first_chunk()) else { continue };
                let piece = Piece::after(i64::from_be_bytes(*cursor).into(), self.attempt, &self.text.lock());
                let plain = [&i64::from(piece.start).to_be_bytes(), piece.text.as_bytes()].concat();
                nats.publish(reply, backend.vault.seal(&place(row_id), plain).into()).await.ok();
            }
        }
        std::future::pending().await
    }
}

/// What has been written past `cursor`, or nothing if no worker is writing this answer now.
pub(crate) async fn fetch(backend: &Backend, row_id: Uuid, cursor: Cursor) -> Option<Piece> {
    let request = backend.nats.client.request(subject(row_id), i64::from(cursor).to_be_bytes().to_vec().into());
    let reply = tokio::time::timeout(REPLY_TIMEOUT, request).await.ok()?.ok()?;
    let plain = backend.vault.open(&place(row_id), &reply.payload).ok()?;
    let (start, text) = plain.split_first_chunk()?;
    Some(Piece { start: i64::from_be_bytes(*start).into(), text: str::from_utf8(text).ok()?.into() })
}

impl Piece {
    /// The rest of `attempt`'s `text`, or all of it if the cursor is not a place in it.
    pub fn after(cursor: Cursor, attempt: i32, text: &str) -> Self {
        let offset = if cursor.attempt == attempt && text.is_char_boundary(cursor.offset) { cursor.offset } else { 0 };
        Self { start: Cursor { attempt, offset }, text: text[offset..].into() }
    }

    pub fn end(&self) -> Cursor {
        Cursor { offset: self.start.offset + self.text.len(), ..self.start }
    }
}

impl From<Cursor> for i64 {
    fn from(cursor: Cursor) -> Self {
        (i64::from(cursor.attempt) << OFFSET_BITS) + cursor.offset as i64
    }
}

impl From<i64> for Cursor {
    fn from(number: i64) -> Self {
        Self { attempt: (number >> OFFSET_BITS) as i32, offset: number.rem_euclid(1 << OFFSET_BITS) as usize }
    }
}

fn subject(row_id: Uuid) -> String {
    format!("baton.chat.draft.{row_id}")
}

fn place(row_id: Uuid) -> Place {
    Place::new("chat draft", row_id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_that_is_no_place_in_the_text_starts_over() {
        let rest = |attempt, offset| Piece::after(i64::from(Cursor { attempt, offset }).into(), 2, "ไทย").text;
        assert_eq!([rest(2, 3), rest(2, 9)], ["ทย", ""]);
        assert_eq!([rest(1, 3), rest(2, 1), rest(2, 10)], ["ไทย"; 3]);
    }
}
