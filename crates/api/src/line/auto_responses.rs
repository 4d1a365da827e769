//! An account's auto-responses.

use axum::extract::State;
use baton_backend::Backend;
use baton_responder::rule::{self, AutoResponse, Rule};

use super::LineOaId;
use crate::frame::{Caller, Data, Done, Id, Json, Path, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list, add)).routes(routes!(replace, delete))
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct RulePath {
    line_oa_id: LineOaId,
    id: Id,
}

/// List an account's auto-responses
#[utoipa::path(get, path = "/api/line/accounts/{lineOaId}/auto-responses", responses((status = OK, body = Data<Vec<AutoResponse>>)))]
async fn list(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(LineOaId(account)): Path<LineOaId>,
) -> Reply<Data<Vec<AutoResponse>>> {
    Ok(rule::list(&backend, &user, account).await?.into())
}

/// Add an auto-response
#[utoipa::path(post, path = "/api/line/accounts/{lineOaId}/auto-responses",
    request_body(content = Rule,
        example = json!({"keywords": ["*hours*"], "messages": [{"type": "text", "text": "We open at eight."}]})),
    responses((status = OK, body = Data<AutoResponse>)))]
async fn add(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(LineOaId(account)): Path<LineOaId>,
    Json(new): Json<Rule>,
) -> Reply<Data<AutoResponse>> {
    Ok(rule::save(&backend, &user, account, None, new).await?.into())
}

/// Replace an auto-response
#[utoipa::path(put, path = "/api/line/accounts/{lineOaId}/auto-responses/{id}", responses((status = OK, body = Data<AutoResponse>)))]
async fn replace(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(path): Path<RulePath>,
    Json(new): Json<Rule>,
) -> Reply<Data<AutoResponse>> {
    Ok(rule::save(&backend, &user, path.line_oa_id.0, Some(path.id.0), new).await?.into())
}

/// Delete an auto-response
#[utoipa::path(delete, path = "/api/line/accounts/{lineOaId}/auto-responses/{id}", responses((status = OK, body = Done)))]
async fn delete(State(backend): State<Backend>, Caller(user): Caller, Path(path): Path<RulePath>) -> Reply<Done> {
    rule::delete(&backend, &user, path.line_oa_id.0, path.id.0).await?;
    Ok(Done::saying("Auto-response deleted"))
}
