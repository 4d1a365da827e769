//! What every route shares: the envelope, the extractors, authentication, limits and the OpenAPI document.

mod admit;
mod body;
mod caller;
mod client;
mod deadline;
mod envelope;
mod input;
mod openapi;
mod serve;
mod sse;
mod trace;

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Bytes;
use axum::http::StatusCode;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::get;

use crate::Api;

pub use admit::{run_as, throttled};
pub use body::{OPEN_BODY_LIMIT, decode, parse_json, read_body};
pub use caller::{Admin, Caller, SignedIn, bearer};
pub use client::Client;
pub use envelope::{Data, Done, Refusal, Reply};
pub use input::{Id, Json, Path, Query, typed};
pub use serve::serve;
pub use sse::{Cursor, EventStream};
pub use utoipa_axum::routes;

pub type Routes = utoipa_axum::router::OpenApiRouter<Api>;

pub(crate) fn around(routes: Routes, api: Api) -> Router {
    let (router, described) = routes.split_for_parts();
    // Completing it takes megabytes, and most replicas are never asked.
    let document = Arc::new(LazyLock::new(move || Bytes::from(openapi::complete(&described).to_string())));
    let document = async move || ([("content-type", "application/json")], Bytes::clone(&document));
    router
        .route("/api/openapi.json", get(document))
        .fallback(async |uri: axum::http::Uri| Refusal::new(StatusCode::NOT_FOUND, "No such route").at(uri.path()))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "This route does not take that method")
        })
        .layer(from_fn_with_state(api.clone(), admit::admit))
        .layer(from_fn_with_state(api.clone(), deadline::limit))
        .layer(from_fn(trace::trace))
        .with_state(api)
}
