//! Gives each request an id, a span and its metrics. Only the route's pattern is logged: a URL can hold a credential.

use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;
use uuid::Uuid;

pub async fn trace(request: Request, next: Next) -> Response {
    let given = request.headers().get("x-request-id").and_then(|id| id.to_str().ok()).filter(|id| is_plain(id));
    let request_id = given.map_or_else(|| Uuid::new_v4().to_string(), str::to_owned);
    let route = request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str).to_owned();
    let span = tracing::info_span!("request", request_id, method = %request.method(), route);

    let started = Instant::now();
    let mut response = next.run(request).instrument(span).await;
    let status = response.status().as_str().to_owned();
    metrics::counter!("baton_api_requests_total", "route" => route.clone(), "status" => status).increment(1);
    metrics::histogram!("baton_api_request_seconds", "route" => route).record(started.elapsed());

    let headers = response.headers_mut();
    headers.insert("x-request-id", request_id.try_into().expect("the id is plain ASCII"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn is_plain(id: &str) -> bool {
    (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
