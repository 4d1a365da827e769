//! Records as the API shows them.

use serde_json::{Value, json};

use super::desk::Contact;
use super::{Chatwoot, Conversation, Kind, Message};

pub(super) fn inbox(id: u64) -> Value {
    json!({"id": id, "name": "LINE", "channel_type": "Channel::Line"})
}

pub(super) fn team(id: u64) -> Option<Value> {
    Chatwoot::TEAMS.iter().find(|team| team.0 == id).map(|(id, name)| json!({"id": id, "name": name}))
}

pub(super) fn agent() -> Value {
    json!({"id": Chatwoot::AGENT_ID, "name": "Simulated agent", "type": "user"})
}

pub(super) fn contact(contact: &Contact) -> Value {
    let link = json!({"source_id": contact.source_id, "inbox": inbox(contact.inbox_id)});
    json!({"id": contact.id, "name": contact.name, "identifier": null, "blocked": false, "contact_inboxes": [link]})
}

/// It does not name the LINE user.
pub(super) fn conversation(conversation: &Conversation) -> Value {
    let mut meta = json!({"sender": sender(conversation), "channel": "Channel::Line"});
    if let Some(team) = conversation.team_id.and_then(team) {
        meta["team"] = team;
    }
    if conversation.assignee_id.is_some() {
        meta["assignee"] = agent();
    }
    let show = |shown| message(conversation, shown);
    let first_reply = conversation.messages.iter().find(|message| message.kind == Kind::Outgoing);
    json!({
        "id": conversation.id,
        "account_id": Chatwoot::ACCOUNT_ID,
        "inbox_id": conversation.inbox_id,
        "status": conversation.status,
        "can_reply": true,
        "labels": [],
        "meta": meta,
        "messages": Vec::from_iter(conversation.messages.last().map(show)),
        "last_non_activity_message": conversation.messages.iter().rfind(|it| it.kind != Kind::Activity).map(show),
        "custom_attributes": {},
        "created_at": conversation.created_at.timestamp(),
        "last_activity_at": conversation.last_activity_at().timestamp(),
        "first_reply_created_at": first_reply.map_or(0, |reply| reply.created_at.timestamp()),
    })
}

pub(super) fn message(conversation: &Conversation, message: &Message) -> Value {
    let (message_type, sender) = match message.kind {
        Kind::Incoming => (0, Some(sender(conversation))),
        Kind::Outgoing | Kind::Note => (1, Some(agent())),
        Kind::Activity => (2, None),
        Kind::Template => (3, None),
    };
    let mut view = json!({
        "id": message.id,
        "conversation_id": conversation.id,
        "inbox_id": conversation.inbox_id,
        "content": Some(&message.content).filter(|content| !content.is_empty()),
        "content_type": "text",
        "content_attributes": message.external_error.as_ref().map_or(json!({}), |it| json!({"external_error": it})),
        "message_type": message_type,
        "private": message.kind == Kind::Note,
        "status": if message.external_error.is_some() { "failed" } else { "sent" },
        "source_id": message.source_id,
        "created_at": message.created_at.timestamp(),
    });
    if let Some(sender) = sender {
        view["sender"] = sender;
    }
    view
}

fn sender(conversation: &Conversation) -> Value {
    json!({"id": conversation.contact_id, "name": conversation.contact_name, "type": "contact"})
}
