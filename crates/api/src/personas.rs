//! The routes for personas.

use axum::extract::State;
use axum::http::StatusCode;
use baton_backend::Backend;
use baton_model::persona::{self, Persona, PersonaContent};

use crate::frame::{Caller, Data, Done, Id, Json, Path, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list, create)).routes(routes!(get, replace, delete))
}

/// List personas
#[utoipa::path(get, path = "/api/personas", responses((status = OK, body = Data<Vec<Persona>>)))]
async fn list(State(backend): State<Backend>, Caller(user): Caller) -> Reply<Data<Vec<Persona>>> {
    Ok(persona::list(&backend, user.id).await?.into())
}

/// Make a persona
#[utoipa::path(post, path = "/api/personas", responses((status = CREATED, body = Data<Persona>)))]
async fn create(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Json(content): Json<PersonaContent>,
) -> Reply<(StatusCode, Data<Persona>)> {
    Ok((StatusCode::CREATED, persona::create(&backend, user.id, content).await?.into()))
}

/// Read a persona
#[utoipa::path(get, path = "/api/personas/{id}", responses((status = OK, body = Data<Persona>)))]
async fn get(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Data<Persona>> {
    Ok(persona::get(&backend, user.id, id).await?.into())
}

/// Replace a persona
#[utoipa::path(put, path = "/api/personas/{id}", responses((status = OK, body = Data<Persona>)))]
async fn replace(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
    Json(content): Json<PersonaContent>,
) -> Reply<Data<Persona>> {
    Ok(persona::replace(&backend, user.id, id, content).await?.into())
}

/// Delete a persona
#[utoipa::path(delete, path = "/api/personas/{id}", responses((status = OK, body = Done)))]
async fn delete(State(backend): State<Backend>, Caller(user): Caller, Path(Id(id)): Path<Id>) -> Reply<Done> {
    persona::delete(&backend, user.id, id).await?;
    Ok(Done::saying("Persona deleted"))
}
