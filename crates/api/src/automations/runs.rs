//! The routes for an automation's runs.

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use baton_automation::run::history::{self, Filter};
use baton_automation::run::summary::{self, Summary};
use baton_automation::run::{self, Request, Run, Source};
use baton_backend::Backend;
use baton_error::Error;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::frame::{Caller, Data, Id, Path, Query, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(run_now))
        .routes(routes!(list_runs))
        .routes(routes!(summarize_runs))
        .routes(routes!(mark_runs_seen))
        .routes(routes!(cancel_run))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct QueuedRun {
    pub run_id: Uuid,
}

#[derive(Serialize, ToSchema)]
struct MarkedRuns {
    marked: i64,
}

/// Run an automation now, even if it is paused
#[utoipa::path(post, path = "/api/automations/{id}/run",
    params(("Idempotency-Key" = Option<String>, Header, description = "A repeat gets the first request's run")),
    responses((status = ACCEPTED, body = Data<QueuedRun>)))]
async fn run_now(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
    headers: HeaderMap,
) -> Reply<(StatusCode, Data<QueuedRun>)> {
    let request = Request { source: Source::Manual, key: idempotency_key(&headers)?, payload: None };
    Ok((StatusCode::ACCEPTED, QueuedRun { run_id: run::fire(&backend, user.id, id, request).await? }.into()))
}

/// List runs, the latest first
#[utoipa::path(get, path = "/api/automations/runs", params(Filter), responses((status = OK, body = Data<Vec<Run>>)))]
async fn list_runs(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Query(filter): Query<Filter>,
) -> Reply<Data<Vec<Run>>> {
    Ok(history::list(&backend, user.id, filter).await?.into())
}

/// Count unseen runs, and the outcomes of the last 30 days
#[utoipa::path(get, path = "/api/automations/runs/summary", responses((status = OK, body = Data<Summary>)))]
async fn summarize_runs(State(backend): State<Backend>, Caller(user): Caller) -> Reply<Data<Summary>> {
    Ok(summary::get(&backend, user.id).await?.into())
}

/// Mark every run that has ended as seen
#[utoipa::path(post, path = "/api/automations/runs/seen", responses((status = OK, body = Data<MarkedRuns>)))]
async fn mark_runs_seen(State(backend): State<Backend>, Caller(user): Caller) -> Reply<Data<MarkedRuns>> {
    Ok(MarkedRuns { marked: summary::mark_seen(&backend, user.id).await? }.into())
}

/// Cancel a run that has not ended
#[utoipa::path(post, path = "/api/automations/runs/{id}/cancel", responses((status = OK, body = Data<Run>)))]
async fn cancel_run(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Data<Run>> {
    Ok(run::cancel(&backend, user.id, id).await?.into())
}

pub(super) fn idempotency_key(headers: &HeaderMap) -> Result<Option<&str>, Error> {
    let key = headers.get("idempotency-key").map(|key| str::from_utf8(key.as_bytes()));
    key.transpose().map_err(|_| Error::invalid("Idempotency-Key", "must be UTF-8 text"))
}
