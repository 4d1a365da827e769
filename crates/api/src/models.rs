//! The routes for models, and an admin's routes for their providers.

use axum::extract::State;
use axum::http::StatusCode;
use baton_backend::Backend;
use baton_model::catalog::{self, OfferedModel};
use baton_model::provider::{self, Provider, ProviderContent};

use crate::frame::{Admin, Caller, Data, Done, Json, Path, Refusal, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(models)).routes(routes!(list)).routes(routes!(save, delete)).routes(routes!(models_of))
}

/// List the models of every provider that answers
#[utoipa::path(get, path = "/api/models", responses((status = OK, body = Data<Vec<OfferedModel>>)))]
async fn models(State(backend): State<Backend>, _: Caller) -> Reply<Data<Vec<OfferedModel>>> {
    Ok(catalog::list(&backend).await?.into())
}

/// List providers
#[utoipa::path(get, path = "/api/providers", responses((status = OK, body = Data<Vec<Provider>>)))]
async fn list(State(backend): State<Backend>, _: Admin) -> Reply<Data<Vec<Provider>>> {
    Ok(provider::list(&backend).await?.into())
}

/// Add or replace a provider
#[utoipa::path(put, path = "/api/providers/{id}", responses((status = OK, body = Data<Provider>)))]
async fn save(
    State(backend): State<Backend>,
    _: Admin,
    Path(id): Path<String>,
    Json(content): Json<ProviderContent>,
) -> Reply<Data<Provider>> {
    Ok(provider::save(&backend, &id, content).await?.into())
}

/// Delete a provider
#[utoipa::path(delete, path = "/api/providers/{id}", responses((status = OK, body = Done)))]
async fn delete(State(backend): State<Backend>, _: Admin, Path(id): Path<String>) -> Reply<Done> {
    provider::delete(&backend, &id).await?;
    Ok(Done::saying("Provider deleted"))
}

/// List one provider's models, or learn why it cannot be used
#[utoipa::path(get, path = "/api/providers/{id}/models", responses((status = OK, body = Data<Vec<OfferedModel>>)))]
async fn models_of(State(backend): State<Backend>, _: Admin, Path(id): Path<String>) -> Reply<Data<Vec<OfferedModel>>> {
    let models = catalog::models_of(&backend, &id).await?;
    Ok(models.map_err(|cause| Refusal::new(StatusCode::BAD_GATEWAY, cause.to_string()))?.into())
}
