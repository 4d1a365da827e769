//! From a request's body to JSON, within limits on what it may cost.

use std::borrow::Cow;
use std::time::Duration;

use axum::body::{Body, BodyDataStream};
use axum::http::StatusCode;
use baton_error::Error;
use bytes::{Bytes, BytesMut};
use futures::StreamExt;
use serde_json::Value;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::{Refusal, Reply};

/// Anyone may send a login or a new password, so those get little room.
pub const OPEN_BODY_LIMIT: usize = 16 << 10;
const TIMEOUT: Duration = Duration::from_secs(30);
const DISCARD_TIMEOUT: Duration = Duration::from_secs(2);
/// What comes past this size draws on a shared allowance, so that large uploads cannot crowd out ordinary ones.
const ORDINARY_BYTES: usize = 64 << 10;
static LARGE_BODIES: Semaphore = Semaphore::const_new(64 << 20);

/// Two bytes of JSON can take hundreds once they are parsed.
const MAX_VALUES: usize = 100_000;
/// Half of what serde reads, so that a value still opens after it was stored inside others.
const MAX_DEPTH: usize = 64;

pub async fn read_body(body: Body, limit: usize) -> Reply<Bytes> {
    let mut chunks = body.into_data_stream();
    let late = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "The body took too long to arrive");
    let bytes = timeout(TIMEOUT, collect(&mut chunks, limit)).await.map_err(late)?;
    if bytes.is_err() {
        // Closing on a client that is still sending resets the connection, and it would never read the answer.
        timeout(DISCARD_TIMEOUT, async { while let Some(Ok(_)) = chunks.next().await {} }).await.ok();
    }
    Ok(bytes?)
}

/// UTF-8, unless a byte order mark says UTF-16, which is what Windows PowerShell writes.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>, Error> {
    match encoding_rs::UTF_8.decode(body) {
        (text, _, false) => Ok(text),
        _ => Err(Error::invalid("The body", "is not UTF-8 text. Save it as UTF-8")),
    }
}

/// `field` is what an error calls the text.
pub fn parse_json(field: &str, text: &str) -> Result<Value, Error> {
    match shape(text) {
        Shape { values, .. } if values > MAX_VALUES => {
            Err(Error::TooLarge(format!("{field} must have at most {MAX_VALUES} values")))
        }
        Shape { depth, .. } if depth > MAX_DEPTH => {
            Err(Error::invalid(field, format!("must be at most {MAX_DEPTH} levels deep")))
        }
        _ => serde_json::from_str(text).map_err(|error| Error::invalid(field, format!("is not valid JSON: {error}"))),
    }
}

async fn collect(chunks: &mut BodyDataStream, limit: usize) -> Result<Bytes, Error> {
    let (mut bytes, mut room) = (BytesMut::new(), LARGE_BODIES.try_acquire_many(0).expect("it is never closed"));
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| Error::invalid("The body", "was cut off"))?;
        let size = bytes.len() + chunk.len();
        if size > limit {
            return Err(Error::TooLarge(format!("The body must be at most {limit} bytes long")));
        }
        let wanted = size.saturating_sub(ORDINARY_BYTES) - room.num_permits();
        let busy = |_| Error::Unavailable("Too many large bodies are arriving at once. Try again shortly".into());
        room.merge(LARGE_BODIES.try_acquire_many(wanted as u32).map_err(busy)?);
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes.freeze())
}

#[derive(Debug, Default, PartialEq)]
struct Shape {
    /// The items of all arrays and objects. One that is empty counts as having one.
    values: usize,
    depth: usize,
}

/// Measures JSON without building it.
fn shape(json: &str) -> Shape {
    let (mut shape, mut depth, mut is_in_string) = (Shape::default(), 0_usize, false);
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => {
                depth += 1;
                shape = Shape { values: shape.values + 1, depth: shape.depth.max(depth) };
            }
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            (b',', false) => shape.values += 1,
            _ => {}
        }
    }
    shape
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_inside_a_string_has_no_shape() {
        assert_eq!(shape(r#"{"a": [1, "[,\"{", {"b\\": 2}], "c": [3]}"#), Shape { values: 7, depth: 3 });
    }
}
