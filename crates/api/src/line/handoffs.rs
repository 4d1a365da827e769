//! Handoffs, and erasing a user. These wait for a worker, and answer 202 if none comes to it in ten seconds.

use axum::extract::State;
use axum::http::StatusCode;
use baton_account::manage;
use baton_backend::Backend;
use baton_handoff::Outcome;
use baton_handoff::erasure::{self, Erasure};
use baton_handoff::requests::{self, Answer, NewHandoff};
use baton_handoff::roll::{self, Filter, Handoff};

use super::LineOaId;
use crate::frame::{Caller, Data, Json, Path, Query, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list, start)).routes(routes!(end)).routes(routes!(erase))
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct HandoffPath {
    line_oa_id: LineOaId,
    user_id: String,
}

/// List live and past handoffs, newest first
#[utoipa::path(get, path = "/api/line/accounts/{lineOaId}/handoffs", params(Filter), responses((status = OK, body = Data<Vec<Handoff>>)))]
async fn list(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(LineOaId(id)): Path<LineOaId>,
    Query(filter): Query<Filter>,
) -> Reply<Data<Vec<Handoff>>> {
    Ok(roll::list(&backend, &manage::get(&backend, &user, id).await?, &filter).await?.into())
}

/// Hand a user to an agent
#[utoipa::path(
    post,
    path = "/api/line/accounts/{lineOaId}/handoffs",
    responses((status = OK, body = Data<Answer>), (status = ACCEPTED, body = Data<Answer>))
)]
async fn start(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(LineOaId(id)): Path<LineOaId>,
    Json(new): Json<NewHandoff>,
) -> Reply<(StatusCode, Data<Answer>)> {
    let answer = requests::start(&backend, &manage::get(&backend, &user, id).await?, &new).await?;
    Ok((status(answer.outcome != Outcome::Queued), answer.into()))
}

/// End a user's handoff
#[utoipa::path(
    delete,
    path = "/api/line/accounts/{lineOaId}/handoffs/{userId}",
    responses((status = OK, body = Data<Answer>), (status = ACCEPTED, body = Data<Answer>))
)]
async fn end(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(path): Path<HandoffPath>,
) -> Reply<(StatusCode, Data<Answer>)> {
    let answer =
        requests::end(&backend, &manage::get(&backend, &user, path.line_oa_id.0).await?, &path.user_id).await?;
    Ok((status(answer.outcome != Outcome::Queued), answer.into()))
}

/// Erase all that Baton holds about a LINE user, across the caller's accounts
#[utoipa::path(
    delete,
    path = "/api/line/users/{userId}",
    responses((status = OK, body = Data<Erasure>), (status = ACCEPTED, body = Data<Erasure>))
)]
async fn erase(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(user_id): Path<String>,
) -> Reply<(StatusCode, Data<Erasure>)> {
    let erasure = erasure::erase(&backend, &user, &user_id).await?;
    Ok((status(erasure.done), erasure.into()))
}

fn status(is_done: bool) -> StatusCode {
    if is_done { StatusCode::OK } else { StatusCode::ACCEPTED }
}
