//! The routes for tasks, and their runs, messages and files.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use baton_backend::Backend;
use baton_work::files::{self, File, Listing};
use baton_work::run::{self, Run};
use baton_work::start::{self, NewRun, NewTask};
use baton_work::task::{self, Change, Summary, Task};
use baton_work::transcript::{self, Page};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Member;
use crate::Api;
use crate::frame::{Cursor, Data, EventStream, Id, Json, Path, Query, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list, create))
        .routes(routes!(get, change, delete))
        .routes(routes!(cancel))
        .routes(routes!(list_runs, start_run))
        .routes(routes!(get_run))
        .routes(routes!(events))
        .routes(routes!(messages))
        .routes(routes!(list_files))
        .routes(routes!(read_file, write_file))
}

#[derive(Serialize, ToSchema)]
#[schema(as = WorkDeleted)]
pub struct Deleted {
    pub id: Uuid,
    pub deleted: bool,
}

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct Location {
    /// Relative to the workspace.
    #[serde(default)]
    path: String,
}

#[derive(Deserialize, ToSchema)]
struct WorkFileContent {
    /// At most 2,000,000 bytes.
    content: String,
}

/// List tasks, the most recently active first
#[utoipa::path(get, path = "/api/work/tasks", params(task::Filter), responses((status = OK, body = Data<Vec<Summary>>)))]
async fn list(
    State(backend): State<Backend>,
    Member(member): Member,
    Query(filter): Query<task::Filter>,
) -> Reply<Data<Vec<Summary>>> {
    Ok(task::list(&backend, member, filter).await?.into())
}

/// Start a task
#[utoipa::path(post, path = "/api/work/tasks", responses((status = CREATED, body = Data<Task>)))]
async fn create(
    State(backend): State<Backend>,
    Member(member): Member,
    Json(new): Json<NewTask>,
) -> Reply<(StatusCode, Data<Task>)> {
    Ok((StatusCode::CREATED, start::task(&backend, member, new).await?.into()))
}

/// Read a task, with its latest messages
#[utoipa::path(get, path = "/api/work/tasks/{id}", responses((status = OK, body = Data<Task>)))]
async fn get(State(backend): State<Backend>, Member(member): Member, Path(Id(id)): Path<Id>) -> Reply<Data<Task>> {
    Ok(task::get(&backend, member, id).await?.into())
}

/// Change a task's title or model
#[utoipa::path(patch, path = "/api/work/tasks/{id}", responses((status = OK, body = Data<Task>)))]
async fn change(
    State(backend): State<Backend>,
    Member(member): Member,
    Path(Id(id)): Path<Id>,
    Json(change): Json<Change>,
) -> Reply<Data<Task>> {
    Ok(task::change(&backend, member, id, change).await?.into())
}

/// Delete a task and its workspace
#[utoipa::path(delete, path = "/api/work/tasks/{id}", responses((status = OK, body = Data<Deleted>)))]
async fn delete(
    State(backend): State<Backend>,
    Member(member): Member,
    Path(Id(id)): Path<Id>,
) -> Reply<Data<Deleted>> {
    task::delete(&backend, member, id).await?;
    Ok(Deleted { id, deleted: true }.into())
}

/// Cancel a task's run
#[utoipa::path(post, path = "/api/work/tasks/{id}/cancel", responses((status = OK, body = Data<Task>)))]
async fn cancel(State(backend): State<Backend>, Member(member): Member, Path(Id(id)): Path<Id>) -> Reply<Data<Task>> {
    Ok(run::cancel(&backend, member, id).await?.into())
}

/// List a task's runs, newest first
#[utoipa::path(get, path = "/api/work/tasks/{id}/runs", params(run::Filter), responses((status = OK, body = Data<Vec<Run>>)))]
async fn list_runs(
    State(backend): State<Backend>,
    Member(member): Member,
    Path(Id(id)): Path<Id>,
    Query(filter): Query<run::Filter>,
) -> Reply<Data<Vec<Run>>> {
    Ok(run::list(&backend, member, id, filter).await?.into())
}

/// Send a task another message
#[utoipa::path(post, path = "/api/work/tasks/{id}/runs", responses((status = ACCEPTED, body = Data<Task>)))]
async fn start_run(
    State(backend): State<Backend>,
    Member(member): Member,
    Path(Id(id)): Path<Id>,
    Json(new): Json<NewRun>,
) -> Reply<(StatusCode, Data<Task>)> {
    Ok((StatusCode::ACCEPTED, start::run(&backend, member, id, new).await?.into()))
}

/// Read a run
#[utoipa::path(get, path = "/api/work/tasks/{id}/runs/{runId}",
    responses((status = OK, body = Data<Run>)))]
async fn get_run(
    State(backend): State<Backend>,
    Member(member): Member,
    Path((id, run_id)): Path<(Id, Id)>,
) -> Reply<Data<Run>> {
    Ok(run::get(&backend, member, id.0, run_id.0).await?.into())
}

/// Follow a run's steps until it ends
#[utoipa::path(get, path = "/api/work/tasks/{id}/runs/{runId}/events",
    params(Cursor),
    responses((status = OK, content_type = "text/event-stream", body = String)))]
async fn events(
    State(api): State<Api>,
    Member(member): Member,
    Path((id, run_id)): Path<(Id, Id)>,
    cursor: Cursor,
    stream: EventStream,
) -> Reply<Response> {
    Ok(stream.send(run::follow(api.backend, member, id.0, run_id.0, cursor.after).await?))
}

/// Read a page of a task's messages
#[utoipa::path(get, path = "/api/work/tasks/{id}/messages", params(transcript::Filter),
    responses((status = OK, body = Data<Page>)))]
async fn messages(
    State(backend): State<Backend>,
    Member(member): Member,
    Path(Id(id)): Path<Id>,
    Query(filter): Query<transcript::Filter>,
) -> Reply<Data<Page>> {
    Ok(transcript::page(&backend, member, id, filter).await?.into())
}

/// List a folder of a task's workspace
#[utoipa::path(get, path = "/api/work/tasks/{id}/files", params(Location), responses((status = OK, body = Data<Listing>)))]
async fn list_files(
    State(backend): State<Backend>,
    Member(member): Member,
    Path(Id(id)): Path<Id>,
    Query(Location { path }): Query<Location>,
) -> Reply<Data<Listing>> {
    Ok(files::list(&backend, member, id, path).await?.into())
}

/// Read a text file
#[utoipa::path(get, path = "/api/work/tasks/{id}/file", params(Location), responses((status = OK, body = Data<File>)))]
async fn read_file(
    State(backend): State<Backend>,
    Member(member): Member,
    Path(Id(id)): Path<Id>,
    Query(Location { path }): Query<Location>,
) -> Reply<Data<File>> {
    Ok(files::read(&backend, member, id, path).await?.into())
}

/// Write a text file
#[utoipa::path(put, path = "/api/work/tasks/{id}/file", params(Location), request_body = WorkFileContent,
    responses((status = OK, body = Data<File>)))]
async fn write_file(
    State(backend): State<Backend>,
    Member(member): Member,
    Path(Id(id)): Path<Id>,
    Query(Location { path }): Query<Location>,
    Json(file): Json<WorkFileContent>,
) -> Reply<Data<File>> {
    Ok(files::write(&backend, member, id, path, file.content).await?.into())
}
