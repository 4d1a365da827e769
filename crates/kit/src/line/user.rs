//! A person with LINE on their phone.

use std::time::Instant;

use serde_json::{Value, json};

use super::state::ReplyToken;
use super::{Channel, Received, Sent, event};
use crate::eventually;
use crate::simulator::random_hex;

const ANSWERABLE: [&str; 8] =
    ["message", "postback", "follow", "join", "memberJoined", "beacon", "videoPlayComplete", "membership"];

#[derive(Clone)]
pub struct LineUser {
    pub id: String,
    pub name: String,
    pub(super) channel: Channel,
    pub(super) group: Option<String>,
}

impl LineUser {
    /// Sends a text. The test fails unless the webhook answers 200.
    pub async fn say(&self, text: &str) -> Sent {
        self.send(event::text(text)).await
    }

    /// Sends any of [`event`]'s events. The test fails unless the webhook answers 200.
    pub async fn send(&self, event: Value) -> Sent {
        let sent = self.try_send(event).await;
        assert_eq!(sent.status, 200, "the webhook refused {:?}", sent.body);
        sent
    }

    pub async fn try_send(&self, event: Value) -> Sent {
        self.channel.post([self.stamp(event)]).await
    }

    /// Taps a quick reply, which shows only while its message is the last in the chat.
    pub async fn tap(&self, label: &str) -> Sent {
        let buttons = self.received().last().map(Received::buttons).unwrap_or_default();
        let button = buttons.iter().find(|button| button["label"] == label);
        let button = button.unwrap_or_else(|| panic!("there is no {label:?} among {buttons:?}"));
        match button["data"].as_str() {
            Some(data) => self.send(event::postback(data)).await,
            None => self.say(button["text"].as_str().unwrap()).await,
        }
    }

    /// Makes an event theirs and whole, for [`Channel::post`]. To unfollow is to block the account.
    pub fn stamp(&self, mut event: Value) -> Value {
        event["webhookEventId"] = event::id().into();
        event["timestamp"] = chrono::Utc::now().timestamp_millis().into();
        event["deliveryContext"] = json!({"isRedelivery": false});
        event["source"] = match &self.group {
            Some(group) => json!({"type": "group", "groupId": group, "userId": self.id}),
            None => json!({"type": "user", "userId": self.id}),
        };
        if event["mode"].is_null() {
            event["mode"] = "active".into();
        }
        let mut state = self.channel.state();
        if event["mode"] == "active" && ANSWERABLE.iter().any(|&kind| event["type"] == kind) {
            let (token, expires) = (random_hex(), Instant::now() + state.reply_window);
            state.reply_tokens.insert(token.clone(), ReplyToken { chat: self.chat().into(), expires });
            event["replyToken"] = token.into();
        }
        if event["type"] == "unfollow" {
            state.blocked_by.insert(self.id.clone());
        } else if event["type"] == "follow" {
            state.blocked_by.remove(&self.id);
        }
        event
    }

    /// The same person, writing and reading in a group.
    pub fn in_group(&self, group_id: &str) -> Self {
        Self { group: Some(group_id.into()), ..self.clone() }
    }

    /// As one who never consented: LINE gives no profile, so Chatwoot drops their messages.
    pub fn hide_profile(&self) {
        self.channel.state().profiles.remove(&self.id);
    }

    pub fn received(&self) -> Vec<Received> {
        self.channel.state().received.iter().filter(|received| received.to == self.chat()).cloned().collect()
    }

    pub fn texts(&self) -> Vec<String> {
        self.received().iter().map(Received::text).collect()
    }

    /// Waits until they have at least `count` messages.
    pub async fn wait_for(&self, count: usize) -> Vec<Received> {
        let enough = async || Some(self.received()).filter(|received| received.len() >= count);
        eventually(&format!("{} has {count} messages", self.name), enough).await
    }

    /// Waits for a message that contains `text`, and gives the first.
    pub async fn wait_for_text(&self, text: &str) -> Received {
        let found = async || self.received().into_iter().find(|received| received.text().contains(text));
        eventually(&format!("{} gets {text:?}", self.name), found).await
    }

    fn chat(&self) -> &str {
        self.group.as_ref().unwrap_or(&self.id)
    }
}
