//! Accounts, their check, and the chats that they have heard from.

use axum::extract::State;
use baton_account::check::{self, Report};
use baton_account::{AccountFields, AccountView, manage};
use baton_backend::Backend;
use baton_responder::chats::{self, Filter, KnownChat};

use super::LineOaId;
use crate::Api;
use crate::frame::{Caller, Data, Done, Json, Path, Query, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list, create))
        .routes(routes!(get, change, delete))
        .routes(routes!(check))
        .routes(routes!(chats))
}

/// List LINE accounts
///
/// An admin sees everyone's.
#[utoipa::path(get, path = "/api/line/accounts", responses((status = OK, body = Data<Vec<AccountView>>)))]
async fn list(State(api): State<Api>, Caller(user): Caller) -> Reply<Data<Vec<AccountView>>> {
    let records = manage::list(&api.backend, &user).await?;
    Ok(AccountView::of_all(&api.backend, records, api.public_url.as_ref()).await?.into())
}

/// Add a LINE account
///
/// An admin may also give `lineOaId` and `webhookId`. Those of an account that exists only as a hash adopt it.
#[utoipa::path(post, path = "/api/line/accounts",
    request_body(content = AccountFields,
        example = json!({"name": "Shop", "channelSecret": "from LINE", "mboxAgentKeywords": ["agent"]})),
    responses((status = OK, body = Data<AccountView>)))]
async fn create(
    State(api): State<Api>,
    Caller(user): Caller,
    Json(fields): Json<AccountFields>,
) -> Reply<Data<AccountView>> {
    let record = manage::create(&api.backend, &user, &fields).await?;
    Ok(AccountView::of(&api.backend, record, api.public_url.as_ref()).await?.into())
}

/// Read a LINE account
#[utoipa::path(get, path = "/api/line/accounts/{lineOaId}", responses((status = OK, body = Data<AccountView>)))]
async fn get(
    State(api): State<Api>,
    Caller(user): Caller,
    Path(LineOaId(id)): Path<LineOaId>,
) -> Reply<Data<AccountView>> {
    let record = manage::get(&api.backend, &user, id).await?;
    Ok(AccountView::of(&api.backend, record, api.public_url.as_ref()).await?.into())
}

/// Change a LINE account
///
/// Fields that are left out stay as they are.
#[utoipa::path(patch, path = "/api/line/accounts/{lineOaId}", responses((status = OK, body = Data<AccountView>)))]
async fn change(
    State(api): State<Api>,
    Caller(user): Caller,
    Path(LineOaId(id)): Path<LineOaId>,
    Json(fields): Json<AccountFields>,
) -> Reply<Data<AccountView>> {
    let record = manage::change(&api.backend, &user, id, &fields).await?;
    Ok(AccountView::of(&api.backend, record, api.public_url.as_ref()).await?.into())
}

/// Delete a LINE account
#[utoipa::path(delete, path = "/api/line/accounts/{lineOaId}", responses((status = OK, body = Done)))]
async fn delete(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(LineOaId(id)): Path<LineOaId>,
) -> Reply<Done> {
    manage::delete(&backend, &user, id).await?;
    Ok(Done::saying("LINE account deleted"))
}

/// Try an account's settings against LINE and Chatwoot
#[utoipa::path(post, path = "/api/line/accounts/{lineOaId}/check", responses((status = OK, body = Data<Report>)))]
async fn check(
    State(api): State<Api>,
    Caller(user): Caller,
    Path(LineOaId(id)): Path<LineOaId>,
) -> Reply<Data<Report>> {
    let record = manage::get(&api.backend, &user, id).await?;
    Ok(check::check(&api.backend, &record, api.public_url.as_ref()).await.into())
}

/// List the groups, rooms and users that an account has heard from
#[utoipa::path(get, path = "/api/line/accounts/{lineOaId}/chats", params(Filter), responses((status = OK, body = Data<Vec<KnownChat>>)))]
async fn chats(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(LineOaId(id)): Path<LineOaId>,
    Query(filter): Query<Filter>,
) -> Reply<Data<Vec<KnownChat>>> {
    let record = manage::get(&backend, &user, id).await?;
    let mut chats = chats::list(&backend, &record, &filter).await?;
    chats::name(&backend, &record, &mut chats).await;
    Ok(chats.into())
}
