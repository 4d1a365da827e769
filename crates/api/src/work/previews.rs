//! The routes for previews. Visiting one takes no token: its signed URL is the credential.

use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::Response;
use axum::routing::any;
use baton_backend::Backend;
use baton_error::Error;
use baton_work::preview::{self, Start};
use baton_work::task::Task;

use super::Member;
use crate::frame::{Data, Id, Json, Path, Refusal, Reply, Routes, read_body, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(start))
        .routes(routes!(stop))
        // What these serve is the preview's own, so the OpenAPI document leaves them out.
        .route("/api/work/previews/{ticket}/", any(visit))
        .route("/api/work/previews/{ticket}/{*path}", any(visit))
}

/// Start a task's preview, and wait until it listens
#[utoipa::path(post, path = "/api/work/tasks/{id}/preview/start", responses((status = OK, body = Data<Task>)))]
async fn start(
    State(backend): State<Backend>,
    Member(member): Member,
    Path(Id(id)): Path<Id>,
    Json(start): Json<Start>,
) -> Reply<Data<Task>> {
    preview::start(&backend, member, id, start).await.map(Data::from).map_err(|error| match &error {
        Error::Conflict(why) if why == preview::TASK_FINISHED => {
            Refusal::from(error).with_message("WORK_TASK_FINISHED")
        }
        _ => error.into(),
    })
}

/// Stop a task's preview
#[utoipa::path(post, path = "/api/work/tasks/{id}/preview/stop", responses((status = OK, body = Data<Task>)))]
async fn stop(State(backend): State<Backend>, Member(member): Member, Path(Id(id)): Path<Id>) -> Reply<Data<Task>> {
    Ok(preview::stop(&backend, member, id).await?.into())
}

async fn visit(State(backend): State<Backend>, request: Request) -> Reply<Response> {
    let (parts, body) = request.into_parts();
    let request = Request::from_parts(parts, read_body(body, preview::REQUEST_LIMIT).await?);
    Ok(preview::visit(&backend, request).await?.map(Body::from_stream))
}
