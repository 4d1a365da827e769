//! Who is calling. A handler's argument is the proof that they may.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use baton_user::token::{Credential, Kind};
use baton_user::{Scope, User, session};

use super::{Refusal, Reply};

/// An active user whose token has the scope for this path.
pub struct Caller(pub User);

/// An admin whose token has the admin scope.
pub struct Admin(pub User);

/// A user who logged in with a password. An API token that leaks must not be able to make more of itself.
pub struct SignedIn(pub Credential);

/// The token in the `Authorization` header.
pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.trim().split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        let credential = credential(parts)?;
        scope_of(parts.uri.path()).map_or(Ok(()), |scope| require(scope, credential))?;
        Ok(Self(credential.user.clone()))
    }
}

impl<S: Sync> FromRequestParts<S> for Admin {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        let credential = credential(parts)?;
        if !credential.user.is_admin {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "Only an admin may do this"));
        }
        require(Scope::Admin, credential)?;
        Ok(Self(credential.user.clone()))
    }
}

impl<S: Sync> FromRequestParts<S> for SignedIn {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        match credential(parts)? {
            credential if credential.kind == Kind::Session => Ok(Self(credential.clone())),
            _ => Err(out_of_scope("An API token cannot be used here. Log in with a password")),
        }
    }
}

fn credential(parts: &Parts) -> Reply<&Credential> {
    let unauthorized = |text| Err(Refusal::new(StatusCode::UNAUTHORIZED, text));
    match parts.extensions.get::<Credential>() {
        Some(credential) if credential.user.is_active => Ok(credential),
        Some(_) => Err(Refusal::new(StatusCode::FORBIDDEN, session::DISABLED).with_code("ACCOUNT_DISABLED")),
        None if bearer(&parts.headers).is_some() => unauthorized("The token is unknown, expired or revoked"),
        None => unauthorized("Send a token in the header Authorization: Bearer <token>"),
    }
}

/// Automations and notifications have no scope: any token opens them.
fn scope_of(path: &str) -> Option<Scope> {
    match path.split('/').nth(2)? {
        "chat" | "preferences" => Some(Scope::Chat),
        "line" => Some(Scope::Line),
        "models" => Some(Scope::Models),
        "personas" => Some(Scope::Personas),
        "work" => Some(Scope::Work),
        _ => None,
    }
}

fn require(scope: Scope, credential: &Credential) -> Reply<()> {
    if scope.is_within(&credential.scopes) {
        return Ok(());
    }
    Err(out_of_scope(&format!("This token lacks the {} scope", format!("{scope:?}").to_lowercase())))
}

fn out_of_scope(text: &str) -> Refusal {
    Refusal::new(StatusCode::FORBIDDEN, text).with_code("TOKEN_SCOPE")
}
