//! The cookie that keeps a person signed in. It holds the same session token that the API's login gives.

use axum::extract::{Request, State};
use axum::http::header;
use axum::http::uri::PathAndQuery;
use axum::middleware::Next;
use axum::response::IntoResponse;
use baton_api::Api;
use baton_api::frame::throttled;
use baton_error::Result;
use baton_user::token::{self, Credential, Kind};
use url::form_urlencoded::byte_serialize;

use super::{Reply, cookie, go_to, is_from_htmx};

const COOKIE: &str = "baton_session";
const LIFE_SECONDS: u32 = 30 * 24 * 60 * 60;

/// Sends a stranger to the sign-in page, and holds a user to the rate that they have in the API.
pub async fn require(State(api): State<Api>, mut request: Request, next: Next) -> Reply {
    let Some(credential) = authenticate(&api, cookie(request.headers(), COOKIE).unwrap_or_default()).await? else {
        let is_page = request.method().is_safe() && !is_from_htmx(request.headers());
        return match request.uri().path_and_query().map(PathAndQuery::as_str) {
            Some(wanted) if is_page && wanted != "/" => {
                go_to(format!("/sign-in?next={}", String::from_iter(byte_serialize(wanted.as_bytes()))))
            }
            _ => go_to("/sign-in"),
        };
    };
    let name = format!("user:{}", credential.user.id);
    request.extensions_mut().insert(credential);
    Ok(throttled(&api, &name, api.settings.api_rate_limit.get(), next.run(request)).await)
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
    let secure = if api.public_url.as_ref().is_some_and(|url| url.scheme() == "https") { "; Secure" } else { "" };
    let cookie = format!("{COOKIE}={token}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
    Ok(([(header::SET_COOKIE, cookie)], reply?).into_response())
}
