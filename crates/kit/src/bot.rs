//! A simulator of a LINE bot. It also serves as a forward URL.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::line::{Channel, event, sign};
use crate::simulator::{header, is_json, items};
use crate::{Simulator, eventually};

/// As LINE's SDKs do, it refuses a body whose signature is wrong.
pub struct Bot {
    simulator: Simulator,
    inner: Arc<Inner>,
}

struct Inner {
    /// Asked for each body, since a channel's secret can be reissued.
    secret: Box<dyn Fn() -> String + Send + Sync>,
    voice: OnceLock<Voice>,
    received: Mutex<Vec<Delivery>>,
}

/// The way to answer users.
struct Voice {
    client: reqwest::Client,
    line_url: String,
    token: String,
}

/// A body that was verified and taken.
#[derive(Clone, Debug)]
pub struct Delivery {
    pub body: Bytes,
    pub signature: String,
    pub events: Vec<Value>,
}

impl Bot {
    pub fn start(channel: &Channel) -> Self {
        let channel = channel.clone();
        Self::with_secret(move || channel.secret())
    }

    /// For a channel that is not simulated.
    pub fn with_secret(secret: impl Fn() -> String + Send + Sync + 'static) -> Self {
        let inner = Arc::new(Inner { secret: Box::new(secret), voice: OnceLock::new(), received: Mutex::default() });
        Self { simulator: Simulator::serve(Router::new().fallback(post(receive)).with_state(inner.clone())), inner }
    }

    /// From now on it answers each text through LINE's reply API.
    pub fn answer_through(&self, line_url: &str, token: &str) {
        let client = if line_url.starts_with("https:") { reqwest::Client::new() } else { crate::http().clone() };
        self.inner.voice.get_or_init(|| Voice { client, line_url: line_url.into(), token: token.into() });
    }

    /// What it took. [`Simulator::calls`] has the failed tries as well.
    pub fn deliveries(&self) -> Vec<Delivery> {
        self.inner.received.lock().clone()
    }

    pub fn events(&self) -> Vec<Value> {
        self.inner.received.lock().iter().flat_map(|delivery| delivery.events.clone()).collect()
    }

    /// The text messages among the events.
    pub fn texts(&self) -> Vec<String> {
        self.events().iter().filter_map(event::text_of).map(String::from).collect()
    }

    pub fn texts_from(&self, user_id: &str) -> Vec<String> {
        let events = self.events();
        let theirs = events.iter().filter(|event| event["source"]["userId"] == user_id);
        theirs.filter_map(event::text_of).map(String::from).collect()
    }

    /// Waits until it has at least `count` events.
    pub async fn wait_for(&self, count: usize) -> Vec<Value> {
        let taken = || self.inner.received.lock().iter().map(|delivery| delivery.events.len()).sum::<usize>();
        eventually(&format!("the bot has {count} events"), async || taken() >= count).await;
        self.events()
    }

    /// Waits for this text, and gives all texts so far.
    pub async fn wait_for_text(&self, text: &str) -> Vec<String> {
        let found = async || Some(self.texts()).filter(|texts| texts.iter().any(|seen| seen == text));
        eventually(&format!("the bot gets {text:?}"), found).await
    }
}

impl Deref for Bot {
    type Target = Simulator;

    fn deref(&self) -> &Simulator {
        &self.simulator
    }
}

async fn receive(State(bot): State<Arc<Inner>>, headers: HeaderMap, body: Bytes) -> StatusCode {
    let signature = sign(&(bot.secret)(), &body);
    if header(&headers, "x-line-signature") != Some(&signature) {
        return StatusCode::UNAUTHORIZED;
    }
    if !is_json(&headers) {
        return StatusCode::UNSUPPORTED_MEDIA_TYPE;
    }
    // A body that serde refuses, as for half a surrogate pair, is still taken: a bot in JavaScript would read it.
    let events = items(&serde_json::from_slice::<Value>(&body).unwrap_or_default()["events"]).to_vec();
    bot.received.lock().push(Delivery { body, signature, events: events.clone() });

    let Some(Voice { client, line_url, token }) = bot.voice.get() else { return StatusCode::OK };
    for event in &events {
        let Some(text) = event::text_of(event) else { continue };
        let message = json!({"type": "text", "text": format!("The simulated bot heard: {text}")});
        let request = client.post(format!("{line_url}/v2/bot/message/reply")).bearer_auth(token);
        request.json(&json!({"replyToken": event["replyToken"], "messages": [message]})).send().await.ok();
    }
    StatusCode::OK
}
