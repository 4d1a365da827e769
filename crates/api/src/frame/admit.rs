//! Finds out who is calling, and holds them to their rate.
//!
//! A user is limited as a user, wherever they call from. An address is limited only in how often it may fail to
//! authenticate, so a neighbour's mistakes never lock anyone out. While Redis is down nothing is limited.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use baton_cache::Allowance;
use baton_error::Error;
use baton_user::token::{self, Credential};

use super::{Client, Refusal, Reply, bearer};
use crate::Api;

const WINDOW: Duration = Duration::from_secs(60);
const FAILURES_PER_ADDRESS: u32 = 60;

pub async fn admit(State(api): State<Api>, Client(address): Client, request: Request, next: Next) -> Reply<Response> {
    if request.uri().path_and_query().is_some_and(|target| target.as_str().contains("%00")) {
        return Err(Error::invalid("The URL", "must not contain a NUL character").into());
    }
    let credential = match bearer(request.headers()) {
        Some(token) => token::authenticate(&api.backend.db, token).await?,
        None => None,
    };
    if let Some(credential) = credential {
        return Ok(run_as(&api, credential, request, next).await);
    }
    let response = next.run(request).await;
    if response.status() != StatusCode::UNAUTHORIZED {
        return Ok(response);
    }
    Ok(throttled(&api, &format!("address:{address}"), FAILURES_PER_ADDRESS, async { response }).await)
}

/// Runs the request as this user's, within their rate.
pub async fn run_as(api: &Api, credential: Credential, mut request: Request, next: Next) -> Response {
    let name = format!("user:{}", credential.user.id);
    request.extensions_mut().insert(credential);
    throttled(api, &name, api.settings.api_rate_limit.get(), next.run(request)).await
}

/// Gives `answer` if `name` is within its `limit` for this minute, and 429 otherwise.
pub async fn throttled(api: &Api, name: &str, limit: u32, answer: impl Future<Output = Response>) -> Response {
    let Ok(Allowance { granted, remaining, resets_in }) = api.backend.cache.throttle(name, 1, limit, WINDOW).await
    else {
        return answer.await;
    };
    let seconds = resets_in.as_millis().div_ceil(1000) as u64;
    let mut response = if granted {
        answer.await
    } else {
        let refusal =
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, format!("Too many requests. Try again in {seconds} s"));
        ([(header::RETRY_AFTER, HeaderValue::from(seconds))], refusal).into_response()
    };
    let headers = response.headers_mut();
    headers.insert("ratelimit-limit", limit.into());
    headers.insert("ratelimit-remaining", remaining.into());
    headers.insert("ratelimit-reset", seconds.into());
    response
}
