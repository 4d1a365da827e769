//! The LINE webhook. It answers 200 before it looks at anything, and drops what it dislikes in silence.

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use serde_json::Value;

use super::desk::Desk;
use super::{Kind, Shared};
use crate::line::sign;
use crate::simulator::{header, is_json, items};

pub(super) async fn receive(
    State(desk): State<Shared>,
    Path(channel_id): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) {
    let delay = desk.lock().options.job_delay;
    tokio::spawn(async move {
        crate::wait::pause(delay).await;
        file_body(&mut desk.lock(), &channel_id, &headers, &body);
    });
}

fn file_body(desk: &mut Desk, channel_id: &str, headers: &HeaderMap, body: &[u8]) -> Option<()> {
    let inbox = desk.inboxes.iter().find(|inbox| inbox.channel.id.to_string() == channel_id)?;
    let is_signed = header(headers, "x-line-signature")? == sign(&inbox.secret, body);
    (is_signed && is_json(headers) && !desk.options.drops_messages).then_some(())?;

    let (inbox_id, channel) = (inbox.id, inbox.channel.clone());
    let body: Value = serde_json::from_slice(body).ok()?;
    for event in items(&body["events"]).iter().filter(|event| event["type"] == "message") {
        // A group's message lands in its sender's own conversation.
        let user_id = event["source"]["userId"].as_str().unwrap_or_default();
        if let Some(name) = channel.display_name(user_id) {
            file_message(desk, inbox_id, user_id, &name, &event["message"]);
        }
    }
    Some(())
}

fn file_message(desk: &mut Desk, inbox_id: u64, user_id: &str, name: &str, message: &Value) {
    let contact_id = desk.contact_for(inbox_id, user_id, name);
    let unresolved = desk.conversations.iter().rfind(|it| it.contact_id == contact_id && it.status != "resolved");
    let oldest = desk.conversations.iter().find(|it| it.contact_id == contact_id && desk.options.files_under_oldest);
    let id = oldest.or(unresolved).map(|it| it.id).unwrap_or_else(|| desk.open_conversation(contact_id, "open", None));
    match desk.conversation(id).status.clone().as_str() {
        "resolved" if desk.options.has_agent_bot => desk.set_status(id, "pending"),
        "resolved" | "snoozed" => desk.set_status(id, "open"),
        _ => {}
    }
    let content = match message["type"].as_str() {
        Some("text") => message["text"].as_str().unwrap_or_default(),
        Some("sticker") => "![sticker](https://stickers.example/1.png)",
        _ => "",
    };
    desk.add_message(id, Kind::Incoming, content, message["id"].as_str());
}
