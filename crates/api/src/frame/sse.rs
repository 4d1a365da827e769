//! Server-sent events that a client can resume, on any replica.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use baton_error::{Error, Result};
use baton_service::Stop;
use futures::{Stream, StreamExt};
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;
use uuid::Uuid;

use super::{Caller, Query, Refusal, Reply};
use crate::Api;

/// Of all kinds together. Each replica counts its own, since it is the one that they burden.
const STREAMS_PER_USER: usize = 50;
const HEARTBEAT: Duration = Duration::from_secs(15);
/// The client then comes back, and its token is checked again.
const LONGEST_STREAM: Duration = Duration::from_secs(30 * 60);

/// Where a client wants to resume.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Cursor {
    /// The `id` of the last event seen. The header `Last-Event-ID` overrides it.
    pub after: Option<i64>,
}

/// One of the streams that the caller may have open. It is given back when the answer ends or the client leaves.
pub struct EventStream {
    user_id: Uuid,
    stop: Stop,
}

impl EventStream {
    /// Sends each `(id, data)`. The answer ends at the first error, or when the process stops.
    pub fn send<T: Serialize>(self, events: impl Stream<Item = Result<(i64, T)>> + Send + 'static) -> Response {
        let end = tokio::time::timeout(LONGEST_STREAM, self.stop.clone().cancelled_owned());
        let events = events
            .map(|event| {
                let (id, data) = event?;
                Ok(Event::default().id(id.to_string()).json_data(data)?)
            })
            .scan(self, |_, event: anyhow::Result<Event>| {
                let event = event.inspect_err(|error| tracing::warn!("a stream of events broke off: {error:#}"));
                std::future::ready(event.ok().map(Ok::<_, Infallible>))
            });
        let events = Sse::new(events.take_until(end)).keep_alive(KeepAlive::new().interval(HEARTBEAT));
        // Without this header nginx holds the events back.
        ([("x-accel-buffering", "no")], events).into_response()
    }
}

impl FromRequestParts<Api> for EventStream {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, api: &Api) -> Reply<Self> {
        let user_id = Caller::from_request_parts(parts, api).await?.0.id;
        let mut open = open_streams();
        let count = open.entry(user_id).or_default();
        if *count == STREAMS_PER_USER {
            let text = format!("You have {STREAMS_PER_USER} streams of events open, the most allowed. Close one first");
            return Err(Error::TooMany(text).into());
        }
        *count += 1;
        Ok(Self { user_id, stop: api.stop.clone() })
    }
}

impl Drop for EventStream {
    fn drop(&mut self) {
        let mut open = open_streams();
        if let Some(count @ 2..) = open.remove(&self.user_id) {
            open.insert(self.user_id, count - 1);
        }
    }
}

fn open_streams() -> MutexGuard<'static, BTreeMap<Uuid, usize>> {
    static OPEN: Mutex<BTreeMap<Uuid, usize>> = Mutex::new(BTreeMap::new());
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<S: Sync> FromRequestParts<S> for Cursor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Reply<Self> {
        let Some(header) = parts.headers.get("last-event-id").filter(|header| !header.is_empty()) else {
            return Ok(Query::from_request_parts(parts, state).await?.0);
        };
        let after = header.to_str().ok().and_then(|text| text.parse().ok());
        Ok(Self { after: Some(after.ok_or_else(|| Error::invalid("Last-Event-ID", "must be the id of an event"))?) })
    }
}
