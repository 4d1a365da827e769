//! The routes for an automation's webhook.

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use baton_automation::Payload;
use baton_automation::webhook::{self, Webhook};
use baton_backend::Backend;
use baton_error::Error;
use serde::Serialize;
use utoipa::ToSchema;

use super::runs::{QueuedRun, idempotency_key};
use crate::Api;
use crate::frame::{Caller, Data, Id, Path, Reply, Routes, bearer, decode, read_body, routes, throttled};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(fire_webhook)).routes(routes!(enable_webhook, disable_webhook))
}

#[derive(Serialize, ToSchema)]
struct WebhookSecret {
    secret: String,
    path: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct WebhookState {
    webhook_enabled: bool,
}

/// Fire an automation with its webhook secret
#[utoipa::path(post, path = "/api/automations/{id}/webhook", security(()),
    params(
        ("X-Libre-Webhook-Secret" = Option<String>, Header, description = "The secret, unless it is the Bearer token"),
        ("Idempotency-Key" = Option<String>, Header, description = "A repeat gets the first request's run")),
    request_body(content = Option<serde_json::Value>, description = "Any JSON, appended to the prompt; 32 KiB at most"),
    responses((status = ACCEPTED, body = Data<QueuedRun>)))]
async fn fire_webhook(
    State(api): State<Api>,
    Path(Id(id)): Path<Id>,
    headers: HeaderMap,
    body: Body,
) -> Reply<Response> {
    let own_header = headers.get("x-libre-webhook-secret").filter(|secret| !secret.is_empty());
    let secret = own_header.map_or_else(|| bearer(&headers), |secret| secret.to_str().ok());
    let webhook = Webhook::authenticate(&api.backend, id, secret.unwrap_or_default()).await?;
    let fire = async {
        let payload = payload(&headers, &read_body(body, Payload::LIMIT).await?)?;
        let run_id = webhook.fire(&api.backend, idempotency_key(&headers)?, payload).await?;
        Reply::Ok((StatusCode::ACCEPTED, Data::from(QueuedRun { run_id })))
    };
    // Each webhook has an allowance of its own, so a runaway caller does not lock the owner out.
    let limit = api.settings.api_rate_limit.get();
    Ok(throttled(&api, &format!("webhook:{id}"), limit, async { fire.await.into_response() }).await)
}

/// Make or replace the webhook secret, which is shown only this once
#[utoipa::path(post, path = "/api/automations/{id}/webhook-secret",
    responses((status = OK, body = Data<WebhookSecret>)))]
async fn enable_webhook(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
) -> Reply<Data<WebhookSecret>> {
    let secret = webhook::enable(&backend, user.id, id).await?;
    Ok(WebhookSecret { secret, path: format!("/api/automations/{id}/webhook") }.into())
}

/// Turn the webhook off
#[utoipa::path(delete, path = "/api/automations/{id}/webhook-secret",
    responses((status = OK, body = Data<WebhookState>)))]
async fn disable_webhook(
    State(backend): State<Backend>,
    Caller(user): Caller,
    Path(Id(id)): Path<Id>,
) -> Reply<Data<WebhookState>> {
    webhook::disable(&backend, user.id, id).await?;
    Ok(WebhookState { webhook_enabled: false }.into())
}

/// JSON counts under any `Content-Type`, as `curl -d` sends it. A body that is plainly something else only rings the bell.
fn payload(headers: &HeaderMap, body: &[u8]) -> Result<Option<Payload>, Error> {
    let content_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let text = decode(body);
    let start = text.as_deref().map_or(body, str::as_bytes).trim_ascii_start();
    let is_meant_as_json = content_type.to_lowercase().contains("json") || start.starts_with(b"{");
    let payload = text.and_then(|text| Payload::from_json(text.as_bytes()));
    payload.or_else(|error| if is_meant_as_json { Err(error) } else { Ok(None) })
}
