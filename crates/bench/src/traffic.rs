//! LINE's requests: each one distinct, and signed for its account.
//!
//! An event's id holds its number and the time at which it was due, so the bot can tell its order and its latency.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_kit::Stack;
use fred::prelude::HashesInterface;
use futures::future::try_join_all;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub(crate) const ID_KEY: &str = r#""webhookEventId":""#;
const USER_KEY: &str = r#""userId":"U"#;
/// The width of each of the two numbers in an id.
const DIGITS: usize = 13;
const SIGNATURE_LENGTH: usize = 44;

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(clap::Args, Clone, Copy)]
pub struct Traffic {
    /// LINE accounts, which take turns
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    pub accounts: u64,

    /// LINE users over all accounts, who take turns
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub users: u64,

    /// Events in a body; a body of one is 600 bytes
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=500))]
    pub events: u64,

    /// The share of users who are with an agent, from 0 to 1
    #[arg(long, default_value_t = 0.01)]
    pub agent_share: f64,
}

impl Traffic {
    /// Writes the accounts' hashes and the sessions into Redis. Events for bots and for agents both go to `bot_url`.
    pub async fn install(&self, stack: &Stack, bot_url: &str) {
        let config = |account: u64| {
            let fields = vec![
                ("lineOaId", (account + 1).to_string()),
                ("channelSecret", secret(account)),
                ("botWebhookUrl", bot_url.into()),
                ("mboxEnabled", "1".into()),
                ("mboxLineWebhookUrl", bot_url.into()),
                ("mboxAgentKeywords", r#"["agent","เจ้าหน้าที่","オペレーター"]"#.into()),
                ("mboxExitKeywords", r#"["exit","จบ","終了"]"#.into()),
            ];
            (format!("webhook_config:{}", webhook_id(account)), fields)
        };
        let session = |user| {
            let fields = vec![("lastActivity", chrono::Utc::now().timestamp_millis().to_string())];
            (format!("agent_mode:{}:U{user:032}", user % self.accounts + 1), fields)
        };
        let mut random = fastrand::Rng::with_seed(1);
        let with_agent = (0..self.conversations()).filter(|_| random.f64() < self.agent_share);
        let hashes: Vec<_> = (0..self.accounts).map(config).chain(with_agent.map(session)).collect();

        let redis = stack.redis_client().await;
        for batch in hashes.chunks(1000) {
            let writes =
                batch.iter().map(|(name, fields)| redis.hset::<(), _, _>(stack.redis_key(name), fields.clone()));
            try_join_all(writes).await.unwrap();
        }
    }

    pub(crate) fn conversations(&self) -> u64 {
        self.users.next_multiple_of(self.accounts)
    }

    /// The user who sends an event. A user's number, modulo the accounts, is their account's.
    pub(crate) fn user_of(&self, event: u64) -> u64 {
        let body = event / self.events;
        let turn = body / self.accounts * self.events + event % self.events;
        (turn * self.accounts + body % self.accounts) % self.conversations()
    }
}

/// One request, whose changing parts are overwritten in place.
pub(crate) struct Template {
    traffic: Traffic,
    keys: Vec<Hmac<Sha256>>,
    request: Vec<u8>,
    body_at: usize,
    /// Where each event's id and user start.
    events_at: Vec<(usize, usize)>,
}

impl Template {
    pub fn new(traffic: Traffic) -> Self {
        let events = vec![event(); traffic.events as usize].join(",");
        let body = format!(r#"{{"destination":"U{:032}","events":[{events}]}}"#, 0);
        let request = format!(
            "POST /line/{} HTTP/1.1\r\nhost: localhost\r\nuser-agent: LineBotWebhook/2.0\r\n\
             content-type: application/json; charset=utf-8\r\ncontent-length: {}\r\n\
             x-line-signature: {:SIGNATURE_LENGTH$}\r\n\r\n{body}",
            webhook_id(0),
            body.len(),
            "",
        );
        let after = |key: &'static str| request.match_indices(key).map(|(at, key)| at + key.len());
        let events_at = after(ID_KEY).zip(after(USER_KEY)).collect();
        let keys = (0..traffic.accounts).map(|account| Hmac::new_from_slice(secret(account).as_bytes()).unwrap());
        LazyLock::force(&EPOCH);
        Self { traffic, keys: keys.collect(), body_at: request.len() - body.len(), events_at, request: request.into() }
    }

    pub fn request(&mut self, number: u64, due: Instant) -> &[u8] {
        let account = number % self.traffic.accounts;
        let micros = due.saturating_duration_since(*EPOCH).as_micros() as u64;
        write_digits(&mut self.request["POST /line/bench".len()..][..DIGITS], account);
        for (&(id_at, user_at), event) in self.events_at.iter().zip(number * self.traffic.events..) {
            write_digits(&mut self.request[id_at..][..DIGITS], event);
            write_digits(&mut self.request[id_at + DIGITS..][..DIGITS], micros);
            write_digits(&mut self.request[user_at + 32 - DIGITS..][..DIGITS], self.traffic.user_of(event));
        }
        let (head, body) = self.request.split_at_mut(self.body_at);
        let digest = self.keys[account as usize].clone().chain_update(body).finalize().into_bytes();
        let signature = &mut head[self.body_at - SIGNATURE_LENGTH - "\r\n\r\n".len()..][..SIGNATURE_LENGTH];
        BASE64_STANDARD.encode_slice(digest, signature).unwrap();
        &self.request
    }
}

/// The number and the due time of the event whose id `text` starts with.
pub(crate) fn read_id(text: &str) -> (u64, Instant) {
    let (number, micros) = text[..2 * DIGITS].split_at(DIGITS);
    (number.parse().unwrap(), *EPOCH + Duration::from_micros(micros.parse().unwrap()))
}

fn event() -> String {
    let text = "สวัสดีค่ะ 注文について Hello! I ordered two blue ones last week. Are they on time?";
    let (quote_token, now) = ("q".repeat(88), chrono::Utc::now().timestamp_millis());
    format!(
        concat!(
            r#"{{"type":"message","message":{{"type":"text","id":"{:018}","quoteToken":"{}","text":"{}"}},"#,
            r#""webhookEventId":"{:026}","deliveryContext":{{"isRedelivery":false}},"timestamp":{},"#,
            r#""source":{{"type":"user","userId":"U{:032}"}},"replyToken":"{:032}","mode":"active"}}"#,
        ),
        1, quote_token, text, 0, now, 0, 0
    )
}

pub fn webhook_id(account: u64) -> String {
    format!("bench{account:0DIGITS$}")
}

fn secret(account: u64) -> String {
    format!("{account:032x}")
}

fn write_digits(field: &mut [u8], mut number: u64) {
    for digit in field.iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
    }
}
