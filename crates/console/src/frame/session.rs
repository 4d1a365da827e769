//! The cookie that keeps a person signed in. It holds the same session token that the API's login gives.

use axum::extract::{Request, State};
use axum::http::header;
use axum::http::uri::PathAndQuery;
use axum::middleware::Next;
use axum::response::IntoResponse;
use baton_api::Api;
use baton_api::frame::run_as;
use baton_error::{Error, Result};
use baton_user::token::{self, Credential, Kind};
use url::form_urlencoded::byte_serialize;

use super::{Locale, Reply, cookie, go_to, is_from_htmx};

/// As long as a browser keeps any cookie. The session's own expiry comes first.
const LIFE_SECONDS: u32 = 400 * 24 * 60 * 60;

/// Sends a stranger to the sign-in page, and holds a user to the rate that they have in the API.
pub async fn require(State(api): State<Api>, request: Request, next: Next) -> Reply {
    let token = cookie(request.headers(), cookie_name(&api)).unwrap_or_default();
    let Some(credential) = authenticate(&api, token).await? else {
        return match request.uri().path_and_query().map_or("/", PathAndQuery::as_str) {
            // Leaving the page would lose what is typed there.
            _ if is_from_htmx(request.headers()) => {
                Err(Error::Unauthorized(Locale::of(request.headers()).say("refusal.signed-out")).into())
            }
            "/" => go_to("/sign-in"),
            wanted => go_to(format!("/sign-in?next={}", String::from_iter(byte_serialize(wanted.as_bytes())))),
        };
    };
    Ok(run_as(&api, credential, request, next).await)
}

/// An API token does not count: it may be narrowed by scopes, and must not be able to make more of itself.
pub async fn authenticate(api: &Api, token: &str) -> Result<Option<Credential>> {
    let credential = token::authenticate(&api.backend.db, token).await?;
    Ok(credential.filter(|credential| credential.kind == Kind::Session && credential.user.is_active))
}

pub fn begin(api: &Api, token: &str, reply: Reply) -> Reply {
    set_cookie(api, token, LIFE_SECONDS, reply)
}

pub fn end(api: &Api, reply: Reply) -> Reply {
    set_cookie(api, "", 0, reply)
}

fn set_cookie(api: &Api, token: &str, seconds: u32, reply: Reply) -> Reply {
    let (name, secure) = (cookie_name(api), if is_secure(api) { "; Secure" } else { "" });
    let cookie = format!("{name}={token}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
    Ok(([(header::SET_COOKIE, cookie)], reply?).into_response())
}

/// With the prefix, a neighbouring subdomain cannot plant a session of its own.
fn cookie_name(api: &Api) -> &'static str {
    if is_secure(api) { "__Host-baton_session" } else { "baton_session" }
}

fn is_secure(api: &Api) -> bool {
    api.public_url.as_ref().is_some_and(|url| url.scheme() == "https")
}
