//! Ends a request that hangs, as on a link that died in silence.

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;
use baton_error::Error;

use super::Reply;
use crate::Api;

/// It waits for the model, whose job has limits of its own.
const UNHURRIED: &str = "/api/chat/sessions/{id}/generate";

pub async fn limit(State(api): State<Api>, request: Request, next: Next) -> Reply<Response> {
    if request.extensions().get::<MatchedPath>().is_some_and(|route| route.as_str() == UNHURRIED) {
        return Ok(next.run(request).await);
    }
    let late = |_| Error::Unavailable("This took too long, and may or may not have been done".into());
    Ok(tokio::time::timeout(api.settings.api_timeout, next.run(request)).await.map_err(late)?)
}
