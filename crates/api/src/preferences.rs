//! The routes for a user's preferences.

use axum::extract::State;
use baton_backend::Backend;
use baton_model::preferences::{self, Preferences, PreferencesChange};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::frame::{Caller, Data, Json, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get, change)).routes(routes!(set_default_model))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct DefaultModel {
    /// Empty clears it.
    model: String,
    provider_type: Option<String>,
    provider_id: Option<String>,
}

/// Read preferences
#[utoipa::path(get, path = "/api/preferences", responses((status = OK, body = Data<Preferences>)))]
async fn get(State(backend): State<Backend>, Caller(user): Caller) -> Reply<Data<Preferences>> {
    Ok(preferences::get(&backend, user.id).await?.into())
}

/// Change preferences
#[utoipa::path(put, path = "/api/preferences", responses((status = OK, body = Data<Preferences>)))]
async fn change(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Json(change): Json<PreferencesChange>,
) -> Reply<Data<Preferences>> {
    Ok(preferences::change(&backend, user.id, change).await?.into())
}

/// Set the model that Auto means
#[utoipa::path(put, path = "/api/preferences/default-model", responses((status = OK, body = Data<Preferences>)))]
async fn set_default_model(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Json(default): Json<DefaultModel>,
) -> Reply<Data<Preferences>> {
    let change = PreferencesChange {
        default_model: Some(default.model),
        default_provider_type: default.provider_type,
        default_provider_id: default.provider_id,
        ..PreferencesChange::default()
    };
    Ok(preferences::change(&backend, user.id, change).await?.into())
}
