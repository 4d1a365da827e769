//! Server-sent events that a client can resume, on any replica.

use std::convert::Infallible;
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

use super::{Query, Refusal, Reply};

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

/// Sends each `(id, data)`. The answer ends at the first error, or when the process stops.
pub fn sse<T: Serialize>(stop: &Stop, events: impl Stream<Item = Result<(i64, T)>> + Send + 'static) -> Response {
    let events = events
        .map(|event| {
            let (id, data) = event?;
            Ok(Event::default().id(id.to_string()).json_data(data)?)
        })
        .scan((), |(), event: anyhow::Result<Event>| {
            let event = event.inspect_err(|error| tracing::warn!("a stream of events broke off: {error:#}"));
            std::future::ready(event.ok().map(Ok::<_, Infallible>))
        })
        .take_until(tokio::time::timeout(LONGEST_STREAM, stop.clone().cancelled_owned()));
    // Without this header nginx holds the events back.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::new().interval(HEARTBEAT))).into_response()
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
