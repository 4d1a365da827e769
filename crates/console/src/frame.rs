//! What every page shares: the session, the viewer's language and zone, forms, and the shapes of an answer.

pub mod assets;
mod chart;
mod form;
mod locale;
mod markdown;
mod messages;
mod present;
mod search;
mod sentences;
pub mod session;
mod submission;
mod viewer;

use askama::Template;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap};
use axum::response::{Html, IntoResponse, Redirect, Response};
use baton_api::Api;
use baton_error::Error;

pub use baton_api::frame::{Id, Path, Query};
pub use chart::{Bar, Chart};
pub use form::{Form, Options};
pub use locale::Locale;
pub use markdown::{gist, markdown};
pub use present::present;
pub use search::Search;
pub use submission::Submission;
pub use viewer::{Admin, Viewer};

pub type Routes = axum::Router<Api>;
pub type Reply = baton_api::frame::Reply<Response>;

/// It carries the key of a message to the next page, which shows it once.
const NOTICE_COOKIE: &str = "notice";

pub fn render(page: impl Template) -> Reply {
    Ok(Html(page.render().map_err(|error| Error::Internal(error.into()))?).into_response())
}

pub fn go_to(path: impl AsRef<str>) -> Reply {
    Ok(Redirect::to(path.as_ref()).into_response())
}

/// Has the script draw the page again, around whatever is typed in its other forms.
pub fn stay() -> Reply {
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Has the page that `reply` leads to show the message `notice.{key}`.
pub fn saying(key: &str, reply: Reply) -> Reply {
    let cookie = format!("{NOTICE_COOKIE}={key}; Path=/; Max-Age=30; SameSite=Lax");
    Ok(([(header::SET_COOKIE, cookie)], reply?).into_response())
}

fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    // Other applications on the host may have set cookies that are not text.
    let pairs = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    pairs
        .filter_map(|pair| str::from_utf8(pair).ok())
        .find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

fn is_from_htmx(headers: &HeaderMap) -> bool {
    headers.contains_key("hx-request")
}
