//! The routes for chat.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use baton_backend::Backend;
use baton_chat::session::{self, Page, Session, SessionFields};
use baton_chat::{Message, Question, Queued};
use baton_error::Error;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Api;
use crate::frame::{Caller, Cursor, Data, Done, EventStream, Id, Json, Path, Query, Refusal, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list, create))
        .routes(routes!(get, change, delete))
        .routes(routes!(ask))
        .routes(routes!(events))
        .routes(routes!(cancel))
        .routes(routes!(generate))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct AcceptedGeneration {
    #[serde(flatten)]
    queued: Queued,
    /// The path of its events.
    event_stream: String,
}

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    /// An `assistantMessageId`; the session's last by default.
    generation: Option<String>,
}

/// List sessions with their messages, latest first
#[utoipa::path(get, path = "/api/chat/sessions", params(Page), responses((status = OK, body = Data<Vec<Session>>)))]
async fn list(State(backend): State<Backend>, Caller(user): Caller, Query(page): Query<Page>) -> Reply<Response> {
    Data::streamed(session::list(backend, user.id, page)).await
}

/// Open a session
#[utoipa::path(post, path = "/api/chat/sessions", responses((status = OK, body = Data<Session>)))]
async fn create(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Json(fields): Json<SessionFields>,
) -> Reply<Data<Session>> {
    Ok(session::create(&backend, user.id, fields).await?.into())
}

/// Read a session with its messages
#[utoipa::path(get, path = "/api/chat/sessions/{id}", responses((status = OK, body = Data<Session>)))]
async fn get(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Data<Session>> {
    Ok(session::get(&backend, user.id, id).await?.into())
}

/// Change a session's title, model or marks
#[utoipa::path(put, path = "/api/chat/sessions/{id}", responses((status = OK, body = Data<Session>)))]
async fn change(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
    Json(fields): Json<SessionFields>,
) -> Reply<Data<Session>> {
    Ok(session::change(&backend, user.id, id, fields).await?.into())
}

/// Delete a session
#[utoipa::path(delete, path = "/api/chat/sessions/{id}", responses((status = OK, body = Done)))]
async fn delete(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Done> {
    session::delete(&backend, user.id, id).await?;
    Ok(Done::saying("Session deleted"))
}

/// Send a message, and have its answer written in the background
#[utoipa::path(post, path = "/api/chat/sessions/{id}/generations",
    responses((status = ACCEPTED, body = Data<AcceptedGeneration>)))]
async fn ask(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
    Json(question): Json<Question>,
) -> Reply<(StatusCode, Data<AcceptedGeneration>)> {
    let queued = baton_chat::ask(&backend, user.id, id, question).await?;
    let generation = String::from_iter(url::form_urlencoded::byte_serialize(queued.assistant_message_id.as_bytes()));
    let event_stream = format!("/api/chat/sessions/{id}/events?generation={generation}");
    Ok((StatusCode::ACCEPTED, AcceptedGeneration { queued, event_stream }.into()))
}

/// Follow a generation, to its `done` or `error` event
#[utoipa::path(get, path = "/api/chat/sessions/{id}/events", params(Which, Cursor),
    responses((status = OK, content_type = "text/event-stream", body = String)))]
async fn events(
    State(api): State<Api>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
    Query(which): Query<Which>,
    cursor: Cursor,
    stream: EventStream,
) -> Reply<Response> {
    Ok(stream.send(baton_chat::follow(api.backend, user.id, id, which.generation, cursor.after).await?))
}

/// Stop a generation, and keep what it has written
#[utoipa::path(post, path = "/api/chat/sessions/{id}/generations/{assistantMessageId}/cancel",
    responses((status = ACCEPTED, body = Done)))]
async fn cancel(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path((id, answer_id)): Path<(Id, String)>,
) -> Reply<(StatusCode, Done)> {
    baton_chat::cancel(&backend, user.id, id.0, &answer_id).await?;
    Ok((StatusCode::ACCEPTED, Done::SILENTLY))
}

/// Send a message, and wait for its answer
#[utoipa::path(post, path = "/api/chat/sessions/{id}/generate", responses((status = OK, body = Data<Message>)))]
async fn generate(
    State(api): State<Api>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
    Json(question): Json<Question>,
) -> Reply<Data<Message>> {
    let queued = baton_chat::ask(&api.backend, user.id, id, question).await?;
    let answer = api.stop.run_until_cancelled(baton_chat::wait(api.backend, user.id, id, queued.assistant_message_id));
    let stopping = || Error::Unavailable("This server is stopping. The answer will be in the session".into());
    Ok(answer.await.ok_or_else(stopping)??.map_err(|cause| Refusal::new(StatusCode::BAD_GATEWAY, cause))?.into())
}
