//! The routes for automations.

mod runs;
mod webhook;

use axum::extract::State;
use baton_automation::occurrence::{self, Occurrence, Range};
use baton_automation::{Automation, Draft, edit};
use baton_backend::Backend;

use crate::frame::{Caller, Data, Done, Id, Json, Path, Query, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list, create))
        .routes(routes!(occurrences))
        .routes(routes!(get, update, delete))
        .routes(routes!(pause))
        .routes(routes!(resume))
        .merge(runs::routes())
        .merge(webhook::routes())
}

/// List automations, the latest change first
#[utoipa::path(get, path = "/api/automations", responses((status = OK, body = Data<Vec<Automation>>)))]
async fn list(State(backend): State<Backend>, Caller(user): Caller) -> Reply<Data<Vec<Automation>>> {
    Ok(baton_automation::list(&backend, user.id).await?.into())
}

/// Create an automation
#[utoipa::path(post, path = "/api/automations", responses((status = OK, body = Data<Automation>)))]
async fn create(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Json(draft): Json<Draft>,
) -> Reply<Data<Automation>> {
    Ok(edit::create(&backend, user.id, &draft).await?.into())
}

/// List when the active automations fire within a range of time
#[utoipa::path(get, path = "/api/automations/occurrences", params(Range),
    responses((status = OK, body = Data<Vec<Occurrence>>)))]
async fn occurrences(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Query(range): Query<Range>,
) -> Reply<Data<Vec<Occurrence>>> {
    Ok(occurrence::list(&backend, user.id, range).await?.into())
}

/// Read an automation
#[utoipa::path(get, path = "/api/automations/{id}", responses((status = OK, body = Data<Automation>)))]
async fn get(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Data<Automation>> {
    Ok(baton_automation::get(&backend, user.id, id).await?.into())
}

/// Replace an automation, and schedule it from now
#[utoipa::path(put, path = "/api/automations/{id}", responses((status = OK, body = Data<Automation>)))]
async fn update(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
    Json(draft): Json<Draft>,
) -> Reply<Data<Automation>> {
    Ok(edit::update(&backend, user.id, id, &draft).await?.into())
}

/// Delete an automation with its runs
#[utoipa::path(delete, path = "/api/automations/{id}", responses((status = OK, body = Done)))]
async fn delete(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Done> {
    edit::delete(&backend, user.id, id).await?;
    Ok(Done::saying("Automation deleted"))
}

/// Pause an automation's schedule and webhook
#[utoipa::path(post, path = "/api/automations/{id}/pause", responses((status = OK, body = Data<Automation>)))]
async fn pause(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
) -> Reply<Data<Automation>> {
    Ok(edit::pause(&backend, user.id, id).await?.into())
}

/// Resume an automation, from now
#[utoipa::path(post, path = "/api/automations/{id}/resume", responses((status = OK, body = Data<Automation>)))]
async fn resume(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
) -> Reply<Data<Automation>> {
    Ok(edit::resume(&backend, user.id, id).await?.into())
}
