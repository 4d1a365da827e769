//! Signing in and out, and setting a password through a link.

use askama::Template;
use axum::Extension;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::routing::{get, post};
use baton_api::Api;
use baton_api::frame::{Client, OPEN_BODY_LIMIT};
use baton_error::Error;
use baton_user::token::{self, Credential};
use secrecy::SecretString;
use serde::Deserialize;
use url::Url;

use crate::frame::{Form, Locale, Query, Reply, Routes, Submission, go_to, render, session};

pub fn routes() -> Routes {
    Routes::new()
        .route("/sign-in", get(page).post(sign_in))
        .route("/sign-in/link", get(follow_link))
        .route("/password", get(password_page).post(set_password))
}

pub fn private_routes() -> Routes {
    Routes::new().route("/sign-out", post(sign_out))
}

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignInPage {
    v: Locale,
    next: String,
}

#[derive(Template)]
#[template(path = "password.html")]
struct PasswordPage {
    v: Locale,
    form: Form,
    token: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Link {
    next: String,
    token: String,
}

#[derive(Deserialize)]
struct Login {
    username: String,
    password: SecretString,
    #[serde(default)]
    next: String,
}

#[derive(Deserialize)]
struct NewPassword {
    token: String,
    password: SecretString,
}

async fn page(v: Locale, Query(Link { next, .. }): Query<Link>) -> Reply {
    render(SignInPage { v, next })
}

async fn sign_in(
    State(api): State<Api>,
    Client(address): Client,
    Submission(login): Submission<Login, OPEN_BODY_LIMIT>,
) -> Reply {
    let (_, token) = baton_user::session::log_in(&api.backend.db, &login.username, &login.password, address).await?;
    session::begin(&api, &token, go_to(own_path(&login.next).unwrap_or_else(|| "/".into())))
}

/// Takes up a session that a tool has opened. Another site must not sign a visitor in as someone else.
async fn follow_link(State(api): State<Api>, headers: HeaderMap, Query(link): Query<Link>) -> Reply {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let is_trusted = match header("sec-fetch-site") {
        "none" | "same-origin" => true,
        // On one's own machine that is a tool on another port. Elsewhere it could be a neighbouring subdomain.
        "same-site" => matches!(header("host").split(':').next(), Some("localhost" | "127.0.0.1")),
        _ => false,
    };
    match session::authenticate(&api, &link.token).await? {
        Some(_) if is_trusted => session::begin(&api, &link.token, go_to("/")),
        _ => Err(Error::Unauthorized("This link does not sign you in. Use your password".into()).into()),
    }
}

async fn sign_out(State(api): State<Api>, Extension(session): Extension<Credential>) -> Reply {
    token::revoke(&api.backend.db, &session.user, session.token_id).await?;
    session::end(&api, go_to("/sign-in"))
}

async fn password_page(v: Locale, Query(Link { token, .. }): Query<Link>) -> Reply {
    render(PasswordPage { form: Form::empty(&v), v, token })
}

async fn set_password(
    State(api): State<Api>,
    client: Client,
    Submission(new): Submission<NewPassword, OPEN_BODY_LIMIT>,
) -> Reply {
    let user = baton_user::password::set(&api.backend.db, &new.token, &new.password).await?;
    let login = Login { username: user.username, password: new.password, next: String::new() };
    sign_in(State(api), client, Submission(login)).await
}

/// `target` as a browser would read it, unless that leads to another site.
fn own_path(target: &str) -> Option<String> {
    let here = Url::parse("http://baton.invalid").ok()?;
    let url = here.join(target).ok().filter(|url| url.origin() == here.origin() && !url.path().starts_with("//"))?;
    Some(url[url::Position::BeforePath..].into())
}

#[cfg(test)]
mod tests {
    use super::own_path;

    #[test]
    fn signing_in_never_leads_to_another_site() {
        assert_eq!(own_path("/automations/runs?status=failed").unwrap(), "/automations/runs?status=failed");
        assert_eq!(own_path("").unwrap(), "/");
        for target in ["//example.com", "/\\example.com", "/\t/example.com", "/.//example.com", "https://example.com"] {
            assert_eq!(own_path(target), None, "{target}");
        }
    }
}
