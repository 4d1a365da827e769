//! An admin's routes for users.

use axum::extract::State;
use axum::http::StatusCode;
use baton_backend::Backend;
use baton_user::User;
use baton_user::password::{self, PasswordLink};
use baton_user::roster::{self, Filter, NewUser, Role, Status, UserChange};
use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::Api;
use crate::frame::{Admin, Data, Done, Id, Json, Path, Query, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list, add)).routes(routes!(get, change, delete)).routes(routes!(password_link))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    id: Uuid,
    username: String,
    email: Option<String>,
    role: Role,
    status: Status,
    /// Always null.
    avatar: Option<String>,
    created_at: DateTime<Utc>,
    updated_at: DateTime<Utc>,
}

impl From<User> for Profile {
    fn from(User { id, username, is_admin, is_active, email, created_at, updated_at }: User) -> Self {
        let role = if is_admin { Role::Admin } else { Role::User };
        let status = if is_active { Status::Active } else { Status::Disabled };
        Self { id, username, email, role, status, avatar: None, created_at, updated_at }
    }
}

/// List users, by name
#[utoipa::path(get, path = "/api/users", params(Filter), responses((status = OK, body = Data<Vec<Profile>>)))]
async fn list(State(backend): State<Backend>, _: Admin, Query(filter): Query<Filter>) -> Reply<Data<Vec<Profile>>> {
    Ok(Vec::from_iter(roster::list(&backend.db, filter).await?.into_iter().map(Profile::from)).into())
}

/// Add a user
#[utoipa::path(post, path = "/api/users", responses((status = CREATED, body = Data<Profile>)))]
async fn add(State(backend): State<Backend>, _: Admin, Json(new): Json<NewUser>) -> Reply<(StatusCode, Data<Profile>)> {
    Ok((StatusCode::CREATED, Profile::from(roster::add(&backend.db, new).await?).into()))
}

/// Read a user
#[utoipa::path(get, path = "/api/users/{id}", responses((status = OK, body = Data<Profile>)))]
async fn get(State(backend): State<Backend>, _: Admin, Path(Id(id)): Path<Id>) -> Reply<Data<Profile>> {
    Ok(Profile::from(roster::get(&backend.db, id).await?).into())
}

/// Disable or enable a user, or change their role
#[utoipa::path(patch, path = "/api/users/{id}", responses((status = OK, body = Data<Profile>)))]
async fn change(
    State(backend): State<Backend>,
    _: Admin,
    Path(Id(id)): Path<Id>,
    Json(change): Json<UserChange>,
) -> Reply<Data<Profile>> {
    Ok(Profile::from(roster::change(&backend.db, id, change).await?).into())
}

/// Delete a user with all that they own
#[utoipa::path(delete, path = "/api/users/{id}", responses((status = OK, body = Done)))]
async fn delete(State(backend): State<Backend>, _: Admin, Path(Id(id)): Path<Id>) -> Reply<Done> {
    roster::delete(&backend.db, id).await?;
    Ok(Done::saying("User deleted"))
}

/// Make a one-time link with which a user sets their password
#[utoipa::path(post, path = "/api/users/{id}/password-link", responses((status = OK, body = Data<PasswordLink>)))]
async fn password_link(State(api): State<Api>, _: Admin, Path(Id(id)): Path<Id>) -> Reply<Data<PasswordLink>> {
    Ok(password::link(&api.backend.db, id, api.public_url.as_ref()).await?.into())
}
