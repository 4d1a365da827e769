//! What LINE knows about one channel, and its rules for sending.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{event, limits};
use crate::simulator::{items, random_hex};

/// A message that reached a chat.
#[derive(Clone, Debug)]
pub struct Received {
    /// The user, group or room.
    pub to: String,
    pub via: Via,
    pub message: Value,
    pub retry_key: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Via {
    Reply,
    Push,
    /// Pushed by the Chatwoot simulator.
    Chatwoot,
}

impl Received {
    /// The text, or the stand-in text of a template.
    pub fn text(&self) -> String {
        self.message["text"].as_str().or(self.message["altText"].as_str()).unwrap_or_default().into()
    }

    /// The actions of its quick replies.
    pub fn buttons(&self) -> Vec<Value> {
        items(&self.message["quickReply"]["items"]).iter().map(|item| item["action"].clone()).collect()
    }
}

pub(super) struct State {
    pub secret: String,
    pub token: String,
    pub endpoint: Option<String>,
    pub webhook_active: bool,
    pub reply_window: Duration,
    pub reply_tokens: HashMap<String, ReplyToken>,
    pub quota: Option<usize>,
    pub usage: usize,
    /// How many of the next sends are over the rate limit.
    pub throttled: usize,
    pub webhook_tests: usize,
    /// The users, groups and rooms that it knows.
    pub chats: HashSet<String>,
    pub profiles: HashMap<String, String>,
    pub blocked_by: HashSet<String>,
    pub received: Vec<Received>,
    accepted_keys: HashMap<String, Value>,
}

pub(super) struct ReplyToken {
    pub chat: String,
    pub expires: Instant,
}

/// An error's status and body.
pub(crate) type Refusal = (u16, Value);

pub(super) fn refusal(status: u16, message: &str) -> Refusal {
    (status, json!({"message": message}))
}

impl State {
    pub fn new() -> Self {
        Self {
            secret: random_hex(),
            token: random_hex().repeat(2),
            endpoint: None,
            webhook_active: true,
            reply_window: Duration::from_secs(60),
            reply_tokens: HashMap::new(),
            quota: None,
            usage: 0,
            throttled: 0,
            webhook_tests: 0,
            chats: HashSet::new(),
            profiles: HashMap::new(),
            blocked_by: HashSet::new(),
            received: Vec::new(),
            accepted_keys: HashMap::new(),
        }
    }

    pub fn reply(&mut self, request: &Value) -> Result<Value, Refusal> {
        self.admit(request)?;
        let token = request["replyToken"].as_str().and_then(|token| self.reply_tokens.remove(token));
        let token = token.filter(|token| Instant::now() < token.expires).ok_or(refusal(400, "Invalid reply token"))?;
        Ok(self.deliver(&token.chat, request, Via::Reply, None))
    }

    pub fn push(&mut self, request: &Value, via: Via, retry_key: Option<&str>) -> Result<Value, Refusal> {
        self.admit(request)?;
        if let Some(key) = retry_key {
            if key.len() != 36 || uuid::Uuid::parse_str(key).is_err() {
                return Err(refusal(400, "The value for the 'X-Line-Retry-Key' parameter is invalid"));
            }
            if let Some(sent) = self.accepted_keys.get(key) {
                let message = "The retry key is already accepted";
                return Err((409, json!({"message": message, "sentMessages": sent["sentMessages"]})));
            }
        }
        let to = request["to"].as_str().filter(|&to| self.chats.contains(to));
        let to = to.ok_or(refusal(400, "Failed to send messages"))?;
        if self.quota.is_some_and(|quota| self.usage >= quota) {
            return Err(refusal(429, "You have reached your monthly limit."));
        }
        self.usage += 1;
        let sent = self.deliver(to, request, via, retry_key);
        self.accepted_keys.extend(retry_key.map(|key| (key.into(), sent.clone())));
        Ok(sent)
    }

    pub fn profile(&self, user_id: &str) -> Option<String> {
        self.profiles.get(user_id).filter(|_| !self.blocked_by.contains(user_id)).cloned()
    }

    fn admit(&mut self, request: &Value) -> Result<(), Refusal> {
        if self.throttled > 0 {
            self.throttled -= 1;
            return Err(refusal(429, "The API rate limit has been exceeded. Try again later."));
        }
        limits::check(&request["messages"])
    }

    /// A user who has blocked the account gets nothing, and the sender is not told.
    fn deliver(&mut self, to: &str, request: &Value, via: Via, retry_key: Option<&str>) -> Value {
        let messages = items(&request["messages"]);
        if !self.blocked_by.contains(to) {
            let retry_key = retry_key.map(String::from);
            let received = |message| Received { to: to.into(), via, message, retry_key: retry_key.clone() };
            self.received.extend(messages.iter().cloned().map(received));
        }
        json!({"sentMessages": messages.iter().map(|_| json!({"id": event::message_id()})).collect::<Value>()})
    }
}
