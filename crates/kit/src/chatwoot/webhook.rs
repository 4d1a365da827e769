//! Account webhooks. Each is tried once, in no promised order, and a client hears of its own changes too.

use std::time::Duration;

use chrono::{SecondsFormat, Utc};
use serde_json::{Value, json};

use super::desk::Desk;
use super::{Chatwoot, Conversation, Kind, Message, view};
use crate::line::hmac_sha256;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Webhooks {
    #[default]
    Sent,
    /// Lost for good.
    Muted,
    /// Kept, and sent late when the option changes back.
    Held,
}

/// The value of `X-Chatwoot-Signature`.
pub fn sign(secret: &str, timestamp: i64, body: &str) -> String {
    format!("sha256={}", hex::encode(hmac_sha256(secret, format!("{timestamp}.{body}").as_bytes())))
}

impl Desk {
    pub fn announce_status(&mut self, conversation_id: u64) {
        let mut payload = conversation(self.conversation(conversation_id));
        payload["changed_attributes"] = Value::Null;
        self.announce("conversation_status_changed", payload);
    }

    /// Unlike the API's, its `message_type` is a word and its `created_at` a date.
    pub fn announce_message(&mut self, conversation_id: u64, message: &Message) {
        let owner = self.conversation(conversation_id);
        let (message_type, sender) = match message.kind {
            Kind::Incoming => ("incoming", json!({"id": owner.contact_id, "name": owner.contact_name})),
            Kind::Outgoing | Kind::Note => ("outgoing", view::agent()),
            Kind::Activity | Kind::Template => ("template", Value::Null),
        };
        let payload = json!({
            "id": message.id,
            "content": message.content,
            "content_type": "text",
            "message_type": message_type,
            "private": message.kind == Kind::Note,
            "source_id": message.source_id,
            "created_at": message.created_at.to_rfc3339_opts(SecondsFormat::Millis, true),
            "inbox": {"id": owner.inbox_id, "name": "LINE"},
            "sender": sender,
            "conversation": conversation(owner),
        });
        self.announce("message_created", payload);
    }

    fn announce(&mut self, event: &str, mut payload: Value) {
        payload["event"] = event.into();
        payload["account"] = json!({"id": Chatwoot::ACCOUNT_ID, "name": "Simulated shop"});
        self.unsent.push(payload.to_string());
        self.flush_webhooks();
    }

    pub fn flush_webhooks(&mut self) {
        match self.options.webhooks {
            Webhooks::Held => {}
            Webhooks::Muted => self.unsent.clear(),
            Webhooks::Sent => std::mem::take(&mut self.unsent).iter().for_each(|body| self.send(body)),
        }
    }

    fn send(&self, body: &str) {
        for (url, secret) in &self.subscribers {
            let mut request = crate::http().post(url).header("content-type", "application/json").body(body.to_owned());
            if !self.options.unsigned_webhooks {
                let timestamp = Utc::now().timestamp();
                request = request
                    .header("x-chatwoot-delivery", uuid::Uuid::new_v4().to_string())
                    .header("x-chatwoot-timestamp", timestamp)
                    .header("x-chatwoot-signature", sign(secret, timestamp, body));
            }
            tokio::spawn(request.timeout(Duration::from_secs(5)).send());
        }
    }
}

fn conversation(conversation: &Conversation) -> Value {
    let is_public = |message: &&Message| !matches!(message.kind, Kind::Note | Kind::Activity);
    let latest = conversation.messages.iter().rfind(is_public).map(|message| view::message(conversation, message));
    json!({
        "id": conversation.id,
        "inbox_id": conversation.inbox_id,
        "status": conversation.status,
        "channel": "Channel::Line",
        "contact_inbox": {
            "contact_id": conversation.contact_id,
            "inbox_id": conversation.inbox_id,
            "source_id": conversation.source_id,
            "pubsub_token": "simulated-pubsub-token",
        },
        "meta": view::conversation(conversation)["meta"],
        "messages": Vec::from_iter(latest),
        "timestamp": conversation.last_activity_at().timestamp(),
        "updated_at": Utc::now().timestamp_millis() as f64 / 1000.0,
    })
}
