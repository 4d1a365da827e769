//! The Messaging API's routes.

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri};
use axum::response::Response;
use serde_json::{Value, json};

use super::state::{Refusal, refusal};
use super::{Channel, Channels, Via, limits};
use crate::simulator::{bearer, header, is_json, reply};

const BODY_LIMIT: usize = 2_000_000;
const WEBHOOK_TESTS_AN_HOUR: usize = 60;

pub(super) fn router(channels: Channels) -> Router {
    Router::new().fallback(serve).with_state(channels)
}

async fn serve(
    State(channels): State<Channels>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let channel = channels.lock().iter().find(|channel| bearer(&headers) == Some(&channel.token())).cloned();
    let outcome = match channel {
        Some(channel) => route(&channel, &method, uri.path(), &headers, &body).await,
        None => Err(refusal(401, "Authentication failed. Confirm that the access token is valid.")),
    };
    let success = if uri.path().ends_with("/loading/start") { 202 } else { 200 };
    let (status, body) = outcome.map_or_else(|refusal| refusal, |body| (success, body));
    let mut response = reply(status, body);
    let request_id = || uuid::Uuid::new_v4().to_string().parse().unwrap();
    response.headers_mut().insert("x-line-request-id", request_id());
    if status == 409 {
        response.headers_mut().insert("x-line-accepted-request-id", request_id());
    }
    response
}

async fn route(
    channel: &Channel,
    method: &Method,
    path: &str,
    headers: &HeaderMap,
    body: &[u8],
) -> Result<Value, Refusal> {
    let request = parse(headers, body)?;
    let retry_key = header(headers, "x-line-retry-key");
    let segments: Vec<_> = path.strip_prefix("/v2/bot/").unwrap_or_default().split('/').collect();
    match (method.as_str(), segments.as_slice()) {
        ("POST", ["message", "push"]) => channel.state().push(&request, Via::Push, retry_key),
        _ if retry_key.is_some() => Err(refusal(400, "This endpoint does not take a retry key")),
        ("POST", ["message", "reply"]) => channel.state().reply(&request),
        ("POST", ["message", "validate", "reply"]) => limits::check(&request["messages"]).map(|()| json!({})),
        ("POST", ["chat", "loading", "start"]) => start_loading(&request),
        ("GET", ["profile", user_id]) => profile(channel, user_id),
        ("GET", ["group", group_id, "summary"]) if channel.state().chats.contains(*group_id) => {
            Ok(json!({"groupId": group_id, "groupName": "Simulated group"}))
        }
        ("GET", ["info"]) => Ok(json!({
            "userId": channel.bot_user_id,
            "basicId": format!("@{}", channel.id),
            "displayName": "Simulated shop",
            "chatMode": "bot",
            "markAsReadMode": "auto",
        })),
        ("GET", ["message", "quota"]) => Ok(channel
            .state()
            .quota
            .map_or(json!({"type": "none"}), |value| json!({"type": "limited", "value": value}))),
        ("GET", ["message", "quota", "consumption"]) => Ok(json!({"totalUsage": channel.quota_used()})),
        ("GET", ["channel", "webhook", "endpoint"]) => {
            let state = channel.state();
            Ok(json!({"endpoint": state.endpoint.as_ref().ok_or_else(no_endpoint)?, "active": state.webhook_active}))
        }
        ("POST", ["channel", "webhook", "test"]) => test_webhook(channel, &request).await,
        _ => Err(refusal(404, "Not found")),
    }
}

fn parse(headers: &HeaderMap, body: &[u8]) -> Result<Value, Refusal> {
    match body.len() {
        0 => Ok(Value::Null),
        length if length > BODY_LIMIT => Err(refusal(413, "Request Entity Too Large")),
        _ if !is_json(headers) => Err(refusal(415, "The content type is not supported")),
        _ => serde_json::from_slice(body).map_err(|_| refusal(400, "The request body could not be parsed as JSON")),
    }
}

fn start_loading(request: &Value) -> Result<Value, Refusal> {
    let seconds = request.get("loadingSeconds").map_or(Some(20), Value::as_u64).unwrap_or_default();
    if !request["chatId"].as_str().is_some_and(is_user_id) {
        Err(refusal(400, "Only user id is acceptable"))
    } else if !(5..=60).contains(&seconds) || !seconds.is_multiple_of(5) {
        Err(refusal(400, "loadingSeconds must be from 5 to 60, in steps of 5"))
    } else {
        Ok(json!({}))
    }
}

fn profile(channel: &Channel, user_id: &str) -> Result<Value, Refusal> {
    if !is_user_id(user_id) {
        return Err(refusal(400, "The value for the 'userId' parameter is invalid"));
    }
    let name = channel.state().profile(user_id).ok_or(refusal(404, "Not found"))?;
    Ok(json!({"userId": user_id, "displayName": name, "language": "en"}))
}

/// The call succeeds even when the probe fails.
async fn test_webhook(channel: &Channel, request: &Value) -> Result<Value, Refusal> {
    let endpoint = {
        let mut state = channel.state();
        state.webhook_tests += 1;
        if state.webhook_tests > WEBHOOK_TESTS_AN_HOUR {
            return Err(refusal(429, "The API rate limit has been exceeded. Try again later."));
        }
        request["endpoint"].as_str().map(String::from).or(state.endpoint.clone()).ok_or_else(no_endpoint)?
    };
    // The simulator calls nothing but this machine.
    let is_local = reqwest::Url::parse(&endpoint).is_ok_and(|url| url.host_str() == Some("127.0.0.1"));
    let status = if is_local { channel.at(&endpoint).post([]).await.status } else { 0 };
    let reason = match status {
        0 => "COULD_NOT_CONNECT",
        200..300 => "OK",
        _ => "ERROR_STATUS_CODE",
    };
    let (success, now, detail) = (reason == "OK", chrono::Utc::now(), status.to_string());
    Ok(json!({"success": success, "timestamp": now, "statusCode": status, "reason": reason, "detail": detail}))
}

fn no_endpoint() -> Refusal {
    refusal(404, "Webhook endpoint not found")
}

fn is_user_id(id: &str) -> bool {
    id.strip_prefix('U').is_some_and(|digits| digits.len() == 32 && digits.bytes().all(|b| b.is_ascii_hexdigit()))
}
