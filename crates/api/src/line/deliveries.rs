//! Parked deliveries and dead letters.

use axum::extract::State;
use baton_account::manage::visible;
use baton_backend::Backend;
use baton_delivery::letters::{self, Letter};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::frame::{Caller, Data, Done, Id, Path, Query, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list)).routes(routes!(replay_all)).routes(routes!(replay)).routes(routes!(discard))
}

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    state: Option<letters::State>,
    /// The last `position` of the page before.
    before: Option<i64>,
    /// 100 by default.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct Replayed {
    replayed: usize,
}

/// List parked deliveries and dead letters, newest first
#[utoipa::path(get, path = "/api/line/deliveries", params(Filter), responses((status = OK, body = Data<Vec<Letter>>)))]
async fn list(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Query(filter): Query<Filter>,
) -> Reply<Data<Vec<Letter>>> {
    let (accounts, limit) = (visible(&backend, &user).await?, baton_text::page_size(filter.limit, 100, 1000)?);
    Ok(letters::list(&backend, accounts.as_deref(), filter.state, filter.before, limit).await?.into())
}

/// Replay every dead letter, and retry now what is waiting
#[utoipa::path(post, path = "/api/line/deliveries/replay", responses((status = OK, body = Data<Replayed>)))]
async fn replay_all(State(backend): State<Backend>, Caller(user): Caller) -> Reply<Data<Replayed>> {
    let accounts = visible(&backend, &user).await?;
    Ok(Replayed { replayed: letters::replay(&backend, accounts.as_deref(), None).await? }.into())
}

/// Replay one delivery
#[utoipa::path(post, path = "/api/line/deliveries/{id}/replay", responses((status = OK, body = Data<Replayed>)))]
async fn replay(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Data<Replayed>> {
    let accounts = visible(&backend, &user).await?;
    Ok(Replayed { replayed: letters::replay(&backend, accounts.as_deref(), Some(id)).await? }.into())
}

/// Discard a dead letter
#[utoipa::path(delete, path = "/api/line/deliveries/{id}", responses((status = OK, body = Done)))]
async fn discard(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Done> {
    letters::discard(&backend, visible(&backend, &user).await?.as_deref(), id).await?;
    Ok(Done::saying("Dead letter discarded"))
}
