//! The layer around everything outside `/api`. It keeps other sites out, and shows a refusal to a person.

use std::sync::LazyLock;

use askama::Template;
use axum::Json;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use baton_api::frame::Refusal;
use serde_json::json;

use super::{Locale, assets, is_from_htmx, render};

/// Scripts are named by their hashes, since `'self'` would also admit whatever a Work preview serves.
static POLICY: LazyLock<HeaderValue> = LazyLock::new(|| {
    let scripts = format!("script-src '{}' '{}'", assets::HTMX.digest, assets::SCRIPT.digest);
    let rest = "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
    format!("default-src 'self'; {scripts}; {rest}").try_into().expect("Base64 is fit for a header")
});

#[derive(Template)]
#[template(path = "refusal.html")]
struct RefusalPage {
    v: Locale,
    status: u16,
    cause: String,
}

pub async fn present(request: Request, next: Next) -> Response {
    if request.uri().path().split('/').nth(1) == Some("api") {
        return next.run(request).await;
    }
    let (locale, is_htmx) = (Locale::of(request.headers()), is_from_htmx(request.headers()));
    let mut response = if request.method().is_safe() || is_from_our_pages(request.headers()) {
        next.run(request).await
    } else {
        Refusal::new(StatusCode::FORBIDDEN, locale.say("refusal.foreign")).into_response()
    };
    if let Some(refusal) = response.extensions_mut().remove::<Refusal>() {
        let status = response.status().as_u16();
        let cause = if status == 404 { locale.say("refusal.missing-why") } else { locale.explain(&refusal) };
        let shown = match is_htmx {
            true => Json(json!({ "field": refusal.field, "error": cause })).into_response(),
            false => render(RefusalPage { v: locale, status, cause }).into_response(),
        };
        let (head, body) = shown.into_parts();
        response.headers_mut().extend(head.headers);
        response.headers_mut().remove(header::CONTENT_LENGTH);
        *response.body_mut() = body;
    }
    // Left to itself, the browser would follow a redirect out of htmx's sight.
    if is_htmx && let Some(location) = response.headers_mut().remove(header::LOCATION) {
        *response.status_mut() = StatusCode::OK;
        response.headers_mut().insert("hx-redirect", location);
    }
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, POLICY.clone());
    response.headers_mut().insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    response
}

/// The guard against forged requests. Browsers say where a request comes from, but only over HTTPS and to localhost.
/// Elsewhere the proof is htmx's header, which another origin cannot send without a preflight that nothing here grants.
fn is_from_our_pages(headers: &HeaderMap) -> bool {
    headers.get("sec-fetch-site").map_or(is_from_htmx(headers), |site| site == "same-origin")
}
