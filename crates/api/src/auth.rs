//! The routes for logging in, passwords and API tokens.

use axum::extract::State;
use axum::http::StatusCode;
use baton_backend::Backend;
use baton_user::token::{self, IssuedToken, NewToken, TokenRecord};
use baton_user::{password, session};
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::frame::{Client, Data, Done, Id, Json, OPEN_BODY_LIMIT, Path, Refusal, Reply, Routes, SignedIn, routes};
use crate::users::Profile;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(log_in))
        .routes(routes!(log_out))
        .routes(routes!(verify))
        .routes(routes!(sign_up))
        .routes(routes!(set_password))
        .routes(routes!(list_tokens, create_token))
        .routes(routes!(revoke_token))
}

#[derive(Deserialize, ToSchema)]
struct Login {
    username: String,
    #[schema(value_type = String)]
    password: SecretString,
}

#[derive(Deserialize, ToSchema)]
struct NewPassword {
    /// From a password link.
    token: String,
    #[schema(value_type = String)]
    password: SecretString,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct LoggedIn {
    user: Profile,
    token: String,
    system_info: SystemInfo,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct SystemInfo {
    requires_auth: bool,
    signup_enabled: bool,
    version: &'static str,
}

/// Log in, for a session token that lasts 30 days
#[utoipa::path(post, path = "/api/auth/login", security(()), request_body = Login,
    responses((status = OK, body = Data<LoggedIn>)))]
async fn log_in(
    State(backend): State<Backend>,
    Client(address): Client,
    Json(login): Json<Login, OPEN_BODY_LIMIT>,
) -> Reply<Data<LoggedIn>> {
    let (user, token) = session::log_in(&backend.db, &login.username, &login.password, address).await?;
    let system_info = SystemInfo { requires_auth: true, signup_enabled: false, version: env!("CARGO_PKG_VERSION") };
    Ok(LoggedIn { user: user.into(), token, system_info }.into())
}

/// End this session
#[utoipa::path(post, path = "/api/auth/logout", responses((status = OK, body = Done)))]
async fn log_out(State(backend): State<Backend>, SignedIn(session): SignedIn) -> Reply<Done> {
    token::revoke(&backend.db, &session.user, session.token_id).await?;
    Ok(Done::saying("Logged out"))
}

/// Read this session's user
#[utoipa::path(get, path = "/api/auth/verify", responses((status = OK, body = Data<Profile>)))]
async fn verify(SignedIn(session): SignedIn) -> Data<Profile> {
    Profile::from(session.user).into()
}

/// Always refused: an admin adds users
#[utoipa::path(post, path = "/api/auth/signup", security(()))]
async fn sign_up() -> Refusal {
    Refusal::new(StatusCode::FORBIDDEN, "There is no sign-up. Ask an admin to add you")
}

/// Set a password through a one-time link
#[utoipa::path(post, path = "/api/auth/password", security(()), request_body = NewPassword,
    responses((status = OK, body = Data<Profile>)))]
async fn set_password(
    State(backend): State<Backend>,
    Json(new): Json<NewPassword, OPEN_BODY_LIMIT>,
) -> Reply<Data<Profile>> {
    Ok(Profile::from(password::set(&backend.db, &new.token, &new.password).await?).into())
}

/// List API tokens
#[utoipa::path(get, path = "/api/auth/tokens", responses((status = OK, body = Data<Vec<TokenRecord>>)))]
async fn list_tokens(State(backend): State<Backend>, SignedIn(session): SignedIn) -> Reply<Data<Vec<TokenRecord>>> {
    Ok(token::list(&backend.db, &session.user).await?.into())
}

/// Make an API token, which is shown only this once
#[utoipa::path(post, path = "/api/auth/tokens", responses((status = CREATED, body = Data<IssuedToken>)))]
async fn create_token(
    State(backend): State<Backend>,
    SignedIn(session): SignedIn,
    Json(new): Json<NewToken>,
) -> Reply<(StatusCode, Data<IssuedToken>)> {
    Ok((StatusCode::CREATED, token::create(&backend.db, &session.user, new).await?.into()))
}

/// Revoke an API token
#[utoipa::path(delete, path = "/api/auth/tokens/{id}", responses((status = OK, body = Done)))]
async fn revoke_token(
    State(backend): State<Backend>,
    SignedIn(session): SignedIn,
    Path(Id(id)): Path<Id>,
) -> Reply<Done> {
    token::revoke(&backend.db, &session.user, id).await?;
    Ok(Done::saying("Token revoked"))
}
