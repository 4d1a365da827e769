//! The routes for the inbox.

use axum::extract::State;
use axum::response::Response;
use baton_backend::Backend;
use baton_inbox::{Filter, Notification};
use futures::TryStreamExt;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::frame::{Caller, Cursor, Data, Done, EventStream, Id, Path, Query, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list))
        .routes(routes!(unread_count))
        .routes(routes!(events))
        .routes(routes!(read_all))
        .routes(routes!(read))
        .routes(routes!(delete))
}

#[derive(Serialize, ToSchema)]
struct UnreadCount {
    count: i64,
}

/// List notifications, newest first
#[utoipa::path(get, path = "/api/notifications", params(Filter), responses((status = OK, body = Data<Vec<Notification>>)))]
async fn list(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Query(filter): Query<Filter>,
) -> Reply<Data<Vec<Notification>>> {
    Ok(baton_inbox::list(&backend, user.id, filter).await?.into())
}

/// Count unread notifications
#[utoipa::path(get, path = "/api/notifications/unread-count", responses((status = OK, body = Data<UnreadCount>)))]
async fn unread_count(State(backend): State<Backend>, Caller(user): Caller) -> Reply<Data<UnreadCount>> {
    Ok(UnreadCount { count: baton_inbox::unread_count(&backend, user.id).await? }.into())
}

/// Follow notifications as they arrive
#[utoipa::path(get, path = "/api/notifications/events", params(Cursor),
    responses((status = OK, content_type = "text/event-stream", body = String)))]
async fn events(
    State(backend): State<Backend>,
    Caller(user): Caller,
    cursor: Cursor,
    stream: EventStream,
) -> Reply<Response> {
    let arrivals = baton_inbox::follow(backend, user.id, cursor.after).await?;
    Ok(stream.send(arrivals.map_ok(|new| (new.position, json!({ "type": "notification", "notification": new })))))
}

/// Mark every notification as read
#[utoipa::path(post, path = "/api/notifications/read-all", responses((status = OK, body = Done)))]
async fn read_all(State(backend): State<Backend>, Caller(user): Caller) -> Reply<Done> {
    baton_inbox::mark_read(&backend, user.id, None).await?;
    Ok(Done::SILENTLY)
}

/// Mark a notification as read
#[utoipa::path(post, path = "/api/notifications/{id}/read", responses((status = OK, body = Done)))]
async fn read(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Done> {
    baton_inbox::mark_read(&backend, user.id, Some(id)).await?;
    Ok(Done::SILENTLY)
}

/// Delete a notification
#[utoipa::path(delete, path = "/api/notifications/{id}", responses((status = OK, body = Done)))]
async fn delete(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Done> {
    baton_inbox::delete(&backend, user.id, id).await?;
    Ok(Done::SILENTLY)
}
