//! The application API.

use std::cmp::Reverse;
use std::collections::HashMap;

use axum::body::Bytes;
use axum::extract::{Path, Query, Request, State};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

use super::desk::{Desk, LineInbox};
use super::{Chatwoot, Kind, Shared, view};
use crate::simulator::{header, is_json, reply};

const PAGE: usize = 25;
const STATUSES: [&str; 4] = ["open", "resolved", "pending", "snoozed"];

/// An error is a status and a body, where null stands for none.
type Outcome<T = Value> = Result<T, (u16, Value)>;

pub(super) async fn throttle(State(desk): State<Shared>, request: Request, next: Next) -> Response {
    let is_over = {
        let (mut desk, minute) = (desk.lock(), Utc::now().timestamp() / 60);
        desk.requests = (minute, if desk.requests.0 == minute { desk.requests.1 + 1 } else { 1 });
        desk.options.rate_limit.is_some_and(|limit| desk.requests.1 > limit)
    };
    if is_over { (StatusCode::TOO_MANY_REQUESTS, "Retry later\n").into_response() } else { next.run(request).await }
}

pub(super) async fn about(State(desk): State<Shared>) -> Response {
    reply(200, json!({"version": if desk.lock().options.files_under_oldest { "4.11.1" } else { "4.15.1" }}))
}

pub(super) async fn serve(
    State(desk): State<Shared>,
    Path((account_id, path)): Path<(String, String)>,
    Query(query): Query<HashMap<String, String>>,
    method: Method,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    // As in Rails, the query and the body are one set of parameters.
    let parsed = serde_json::from_slice(&body).ok().filter(|body: &Value| is_json(&headers) && body.is_object());
    let mut params = parsed.unwrap_or(json!({}));
    query.into_iter().for_each(|(name, value)| params[name] = value.into());

    let mut desk = desk.lock();
    match authorize(&desk, &headers, &account_id).and_then(|()| route(&mut desk, &method, &path, &params)) {
        Ok(body) => reply(200, body),
        Err((status, Value::Null)) => StatusCode::from_u16(status).unwrap().into_response(),
        Err((status, body)) => reply(status, body),
    }
}

fn authorize(desk: &Desk, headers: &HeaderMap, account_id: &str) -> Outcome<()> {
    let underscored = header(headers, "api_access_token").filter(|_| !desk.options.drops_underscore_headers);
    match underscored.or(header(headers, "api-access-token")) {
        None => Err((401, json!({"errors": ["You need to sign in or sign up before continuing."]}))),
        Some(token) if token != Chatwoot::TOKEN => Err(error(401, "Invalid Access Token")),
        Some(_) if account_id != Chatwoot::ACCOUNT_ID.to_string() => Err(not_found()),
        Some(_) => Ok(()),
    }
}

fn route(desk: &mut Desk, method: &Method, path: &str, params: &Value) -> Outcome {
    match (method.as_str(), path.split('/').collect::<Vec<_>>().as_slice()) {
        ("GET", ["inboxes"]) => {
            let visible = desk.inboxes.iter().filter(|_| !desk.options.hides_inboxes);
            Ok(json!({"payload": visible.map(|it| inbox(desk, it)).collect::<Value>()}))
        }
        ("GET", ["inboxes", id]) => Ok(inbox(desk, find_inbox(desk, id.parse().ok())?)),
        ("GET", ["teams"]) => Ok(Chatwoot::TEAMS.iter().filter_map(|team| view::team(team.0)).collect()),
        ("GET", ["webhooks"]) => list_webhooks(desk),
        ("POST", ["contact_inboxes", "filter"]) => {
            let inbox_id = find_inbox(desk, number(&params["inbox_id"]))?.id;
            desk.contact_of(inbox_id, text(&params["source_id"])).map(view::contact).ok_or((404, Value::Null))
        }
        ("POST", ["contacts"]) => create_contact(desk, params),
        ("GET", ["contacts", id]) => {
            let contact = id.parse().ok().and_then(|id| desk.contact(id)).ok_or_else(not_found)?;
            Ok(json!({"payload": view::contact(contact)}))
        }
        ("GET", ["conversations"]) => Ok(list_conversations(desk, params)),
        ("POST", ["conversations"]) => create_conversation(desk, params),
        (method, ["conversations", id, action @ ..]) => {
            let id = desk.conversations.iter().find(|it| it.id.to_string() == *id).ok_or_else(not_found)?.id;
            match (method, action) {
                ("GET", []) => Ok(view::conversation(desk.conversation(id))),
                ("GET", ["messages"]) => Ok(list_messages(desk, id, params)),
                ("POST", ["messages"]) => create_message(desk, id, params),
                ("POST", ["assignments"]) => Ok(assign(desk, id, params)),
                ("POST", ["toggle_status"]) => toggle_status(desk, id, params),
                _ => Err(not_found()),
            }
        }
        _ => Err(not_found()),
    }
}

fn inbox(desk: &Desk, inbox: &LineInbox) -> Value {
    let mut view = view::inbox(inbox.id);
    view["line_channel_id"] = inbox.channel.id.to_string().into();
    view["lock_to_single_conversation"] = desk.options.lock_to_single_conversation.into();
    view
}

fn find_inbox(desk: &Desk, id: Option<u64>) -> Outcome<&LineInbox> {
    desk.inboxes.iter().find(|inbox| Some(inbox.id) == id).ok_or_else(not_found)
}

fn list_webhooks(desk: &Desk) -> Outcome {
    if desk.options.token_is_an_agents {
        return Err(error(401, "You are not authorized to do this action"));
    }
    let subscriptions = ["conversation_status_changed", "message_created"];
    let webhooks = desk.subscribers.iter().map(|(url, _)| json!({"url": url, "subscriptions": subscriptions}));
    Ok(json!({"payload": {"webhooks": webhooks.collect::<Value>()}}))
}

fn create_contact(desk: &mut Desk, params: &Value) -> Outcome {
    let (inbox_id, source_id) = (find_inbox(desk, number(&params["inbox_id"]))?.id, text(&params["source_id"]));
    if source_id.is_empty() || desk.contact_of(inbox_id, source_id).is_some() {
        return Err(error(500, "Internal Server Error"));
    }
    let id = desk.add_contact(inbox_id, source_id, text(&params["name"]));
    let contact = view::contact(desk.contact(id).unwrap());
    Ok(json!({"payload": {"contact_inbox": contact["contact_inboxes"][0], "contact": contact}}))
}

/// An inbox that is unknown, or hidden from the token, is no error: it has no conversations.
fn list_conversations(desk: &Desk, params: &Value) -> Value {
    let inbox_id = number(&params["inbox_id"]);
    let status = params["status"].as_str().unwrap_or("open");
    let mut found = Vec::from_iter(desk.conversations.iter().filter(|_| !desk.options.hides_inboxes));
    found.retain(|it| inbox_id.is_none_or(|id| it.inbox_id == id) && (status == "all" || it.status == status));
    found.retain(|it| params["source_id"].as_str().is_none_or(|source_id| it.source_id == source_id));
    found.sort_by_key(|it| Reverse(it.last_activity_at()));
    let mut pages = found.chunks(desk.options.page_size.unwrap_or(PAGE));
    let page = pages.nth(number(&params["page"]).unwrap_or(1).saturating_sub(1) as usize);
    let payload: Value = page.unwrap_or_default().iter().map(|it| view::conversation(it)).collect();
    json!({"data": {"meta": {"all_count": found.len()}, "payload": payload}})
}

fn create_conversation(desk: &mut Desk, params: &Value) -> Outcome {
    let inbox_id = find_inbox(desk, number(&params["inbox_id"]))?.id;
    let contact = number(&params["contact_id"]).and_then(|id| desk.contact(id)).ok_or_else(not_found)?;
    if contact.inbox_id != inbox_id || contact.source_id != text(&params["source_id"]) {
        return Err(error(422, "source_id should be unique"));
    }
    let team_id = number(&params["team_id"]).filter(|&id| view::team(id).is_some());
    let id = desk.open_conversation(contact.id, status(params)?.unwrap_or("open"), team_id);
    if params["message"].is_object() {
        create_message(desk, id, &params["message"])?;
    }
    Ok(view::conversation(desk.conversation(id)))
}

/// The last 20, or the first 100 after an id.
fn list_messages(desk: &mut Desk, id: u64, params: &Value) -> Value {
    let conversation = &*desk.conversation(id);
    let mut messages = Vec::from_iter(&conversation.messages);
    messages.retain(|message| number(&params["before"]).is_none_or(|before| message.id < before));
    let shown = match number(&params["after"]) {
        Some(after) => messages.into_iter().filter(|message| message.id > after).take(100).collect(),
        None => messages.split_off(messages.len().saturating_sub(20)),
    };
    json!({"meta": {}, "payload": shown.iter().map(|message| view::message(conversation, message)).collect::<Value>()})
}

fn create_message(desk: &mut Desk, id: u64, params: &Value) -> Outcome {
    let kind = match params["message_type"].as_str().unwrap_or("outgoing") {
        "incoming" => return Err(error(422, "Incoming messages are only allowed in Api inboxes")),
        _ if params["private"] == true => Kind::Note,
        "template" => Kind::Template,
        _ => Kind::Outgoing,
    };
    let (content, minute_ago) = (text(&params["content"]), Utc::now() - TimeDelta::minutes(1));
    if content.chars().count() > 150_000 || content.contains('\0') {
        return Err(error(422, "Content is invalid"));
    }
    if desk.conversation(id).messages.iter().filter(|message| message.created_at > minute_ago).count() >= 200 {
        return Err(error(422, "Too many messages"));
    }
    let message = desk.add_message(id, kind, content, params["source_id"].as_str());
    Ok(view::message(desk.conversation(id), &message))
}

/// `assignee_id`, even a null one, hides `team_id`. An unknown team clears the team.
fn assign(desk: &mut Desk, id: u64, params: &Value) -> Value {
    let conversation = desk.conversation(id);
    if let Some(assignee_id) = params.get("assignee_id") {
        conversation.assignee_id = number(assignee_id).filter(|&id| id == Chatwoot::AGENT_ID);
        return conversation.assignee_id.map(|_| view::agent()).into();
    }
    let team_id = number(&params["team_id"]).filter(|&id| view::team(id).is_some());
    if std::mem::replace(&mut conversation.team_id, team_id) != team_id {
        desk.add_message(id, Kind::Activity, "The team was changed", None);
    }
    team_id.and_then(view::team).into()
}

fn toggle_status(desk: &mut Desk, id: u64, params: &Value) -> Outcome {
    let status = status(params)?.unwrap_or(if desk.conversation(id).status == "open" { "resolved" } else { "open" });
    desk.set_status(id, status);
    if status == "open" && desk.options.token_is_an_agents {
        desk.conversation(id).assignee_id = Some(Chatwoot::AGENT_ID);
    }
    let payload = json!({"success": true, "conversation_id": id, "current_status": status, "snoozed_until": null});
    Ok(json!({"meta": {}, "payload": payload}))
}

fn status(params: &Value) -> Outcome<Option<&str>> {
    match params["status"].as_str() {
        Some(status) if !STATUSES.contains(&status) => Err(error(422, "That is not a valid status")),
        status => Ok(status),
    }
}

fn number(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn not_found() -> (u16, Value) {
    error(404, "Resource could not be found")
}

fn error(status: u16, message: &str) -> (u16, Value) {
    (status, json!({"error": message}))
}
