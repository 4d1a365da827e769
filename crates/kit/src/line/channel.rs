//! One Official Account at LINE: its credentials, its limits and its webhook.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use parking_lot::{Mutex, MutexGuard};
use serde_json::{Value, json};

use super::state::{Refusal, State};
use super::{LineUser, Received, Via, sign};
use crate::eventually;
use crate::simulator::{items, random_hex};

#[derive(Clone)]
pub struct Channel {
    pub id: u64,
    /// The `destination` of its webhook bodies.
    pub bot_user_id: String,
    state: Arc<Mutex<State>>,
    endpoint_override: Option<String>,
}

/// A body that was posted to the webhook.
#[derive(Clone, Debug)]
pub struct Sent {
    /// 0 if no answer came.
    pub status: u16,
    /// LINE itself gives up after two seconds.
    pub took: Duration,
    pub body: Bytes,
    pub signature: Option<String>,
    pub events: Vec<Value>,
}

impl Channel {
    pub(super) fn new() -> Self {
        let (id, bot_user_id) = (fastrand::u64(1_000_000_000..2_000_000_000), format!("U{}", random_hex()));
        Self { id, bot_user_id, state: Arc::new(Mutex::new(State::new())), endpoint_override: None }
    }

    /// A new friend of the account.
    pub fn user(&self, name: &str) -> LineUser {
        self.user_with_id(&format!("U{}", random_hex()), name)
    }

    /// Accounts of one provider see the same id for a person.
    pub fn user_with_id(&self, id: &str, name: &str) -> LineUser {
        let mut state = self.state();
        state.chats.insert(id.into());
        state.profiles.insert(id.into(), name.into());
        LineUser { id: id.into(), name: name.into(), channel: self.clone(), group: None }
    }

    /// The id of a new group that the account has joined.
    pub fn group(&self) -> String {
        let id = format!("C{}", random_hex());
        self.state().chats.insert(id.clone());
        id
    }

    /// Posts stamped events as one signed body.
    pub async fn post(&self, events: impl IntoIterator<Item = Value>) -> Sent {
        self.post_raw(self.body(events)).await
    }

    pub fn body(&self, events: impl IntoIterator<Item = Value>) -> String {
        json!({"destination": self.bot_user_id, "events": Vec::from_iter(events)}).to_string()
    }

    /// Signs and posts any bytes.
    pub async fn post_raw(&self, body: impl Into<Bytes>) -> Sent {
        let body = body.into();
        let signature = sign(&self.secret(), &body);
        self.post_signed(body, Some(&signature)).await
    }

    /// Like LINE, it posts again what was not stored in time, as a large body may not be on a busy machine.
    pub async fn post_patiently(&self, body: impl Into<Bytes>) -> Sent {
        let body = body.into();
        let answered = async || Some(self.post_raw(body.clone()).await).filter(|sent| sent.status != 503);
        eventually("the webhook answers in time", answered).await
    }

    /// Posts with this signature, or with none.
    pub async fn post_signed(&self, body: impl Into<Bytes>, signature: Option<&str>) -> Sent {
        let body = body.into();
        let endpoint = self.endpoint_override.clone().or_else(|| self.state().endpoint.clone());
        let mut request = crate::http().post(endpoint.expect("the channel has no webhook URL")).body(body.clone());
        request = request.header("content-type", "application/json; charset=utf-8");
        if let Some(signature) = signature {
            request = request.header("x-line-signature", signature);
        }
        let start = Instant::now();
        let status = request.timeout(Duration::from_secs(10)).send().await.map_or(0, |answer| answer.status().as_u16());
        let events = items(&serde_json::from_slice::<Value>(&body).unwrap_or_default()["events"]).to_vec();
        Sent { status, took: start.elapsed(), body, signature: signature.map(String::from), events }
    }

    /// Posts the same events again, marked as repeats. Their unspent reply tokens start afresh.
    pub async fn redeliver(&self, sent: &Sent) -> Sent {
        let mut events = sent.events.clone();
        for event in &mut events {
            event["deliveryContext"]["isRedelivery"] = true.into();
            let mut state = self.state();
            let expires = Instant::now() + state.reply_window;
            if let Some(token) = event["replyToken"].as_str().and_then(|token| state.reply_tokens.get_mut(token)) {
                token.expires = expires;
            }
        }
        self.post(events).await
    }

    /// The same channel, posting to another URL. So do the users made from it.
    pub fn at(&self, endpoint: &str) -> Self {
        Self { endpoint_override: Some(endpoint.into()), ..self.clone() }
    }

    /// All that the account has sent, to anyone.
    pub fn received(&self) -> Vec<Received> {
        self.state().received.clone()
    }

    pub fn secret(&self) -> String {
        self.state().secret.clone()
    }

    pub fn token(&self) -> String {
        self.state().token.clone()
    }

    pub fn reissue_secret(&self) -> String {
        self.state().secret = random_hex();
        self.secret()
    }

    /// Revokes the access token, and gives the new one.
    pub fn reissue_token(&self) -> String {
        self.state().token = random_hex().repeat(2);
        self.token()
    }

    pub fn set_endpoint(&self, url: Option<&str>) {
        self.state().endpoint = url.map(String::from);
    }

    /// The console's "Use webhook" switch, as the API reports it.
    pub fn set_webhook_active(&self, active: bool) {
        self.state().webhook_active = active;
    }

    /// How long the reply tokens of later events last. With zero, none works.
    pub fn set_reply_window(&self, window: Duration) {
        self.state().reply_window = window;
    }

    /// Pushes a month.
    pub fn set_quota(&self, quota: Option<usize>) {
        self.state().quota = quota;
    }

    pub fn quota_used(&self) -> usize {
        self.state().usage
    }

    /// The next so many replies and pushes are over the rate limit.
    pub fn throttle(&self, sends: usize) {
        self.state().throttled = sends;
    }

    /// Chatwoot calls LINE with a token of its own, so faults that are aimed at Baton's calls spare it.
    pub(crate) fn push_for_chatwoot(&self, to: &str, text: &str) -> Result<Value, Refusal> {
        self.state().push(&json!({"to": to, "messages": [{"type": "text", "text": text}]}), Via::Chatwoot, None)
    }

    pub(crate) fn display_name(&self, user_id: &str) -> Option<String> {
        self.state().profile(user_id)
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }
}
