//! A LINE account that is wired to its own channel, bot, forward URL and Chatwoot inbox.

use std::collections::HashMap;

use fred::prelude::HashesInterface;
use serde_json::{Value, json};

use crate::simulator::random_hex;
use crate::{Api, Bot, Channel, Chatwoot, Inbox, LineUser, Stack, eventually};

/// The keywords are `agent` and `exit`.
///
/// `overrides` replace the fields of [`Account::fields`], typed as the API takes them. A null leaves one out.
pub struct Account {
    pub line_oa_id: i64,
    pub webhook_id: String,
    pub channel: Channel,
    pub bot: Bot,
    /// The forward URL.
    pub tap: Bot,
    pub inbox: Inbox,
    pub fields: Value,
}

impl Stack {
    /// An account that another system wrote straight into Redis.
    pub async fn hash_account(&self, overrides: Value) -> Account {
        let account = Account::prepare(self, overrides);
        account.write_hash(self, &json!({"lineOaId": account.line_oa_id})).await;
        account.write_hash(self, &account.fields).await;
        account.connect(self);
        account
    }

    /// An account that `owner` made through the API.
    pub async fn account(&self, owner: &Api, overrides: Value) -> Account {
        let mut account = Account::prepare(self, overrides);
        account.fields.as_object_mut().unwrap().entry("name").or_insert("Shop".into());
        account.take_ids(&owner.post("/api/line/accounts", account.fields.clone()).await.data());
        account.connect(self);
        account
    }
}

impl Account {
    pub const GREETING: &str = "An agent will be with you shortly.";
    pub const END: &str = "You are back with the bot.";
    pub const TIMEOUT: &str = "The chat with the agent timed out.";

    /// Sets up the simulators, with random ids. Baton does not know of it yet.
    pub fn prepare(stack: &Stack, overrides: Value) -> Self {
        let channel = stack.line.channel();
        let (bot, tap, inbox) = (Bot::start(&channel), Bot::start(&channel), stack.chatwoot.inbox(&channel));
        let mut fields = json!({
            "channelSecret": channel.secret(),
            "channelAccessToken": channel.token(),
            "botWebhookUrl": format!("{}/webhook", bot.url()),
            "forwardWebhookUrl": format!("{}/webhook", tap.url()),
            "mboxEnabled": true,
            "mboxBaseUrl": stack.chatwoot.url(),
            "mboxApiToken": Chatwoot::TOKEN,
            "mboxAccountId": Chatwoot::ACCOUNT_ID,
            "mboxInboxId": inbox.id,
            "mboxLineWebhookUrl": inbox.line_webhook_url,
            "mboxWebhookSecret": random_hex(),
            "mboxAgentKeywords": ["agent"],
            "mboxExitKeywords": ["exit"],
            "mboxGreetingMessage": Self::GREETING,
            "mboxEndMessage": Self::END,
            "mboxTimeoutMessage": Self::TIMEOUT,
        });
        let object = fields.as_object_mut().unwrap();
        object.extend(overrides.as_object().cloned().unwrap_or_default());
        object.retain(|_, value| !value.is_null());
        Self { line_oa_id: fastrand::i64(1..1 << 30), webhook_id: random_hex(), channel, bot, tap, inbox, fields }
    }

    /// Takes the ids from an answer of the API.
    pub fn take_ids(&mut self, account: &Value) {
        self.line_oa_id = account["lineOaId"].as_i64().unwrap();
        self.webhook_id = account["webhookId"].as_str().unwrap().into();
    }

    /// Gives LINE and Chatwoot the gateway's URLs. Chatwoot's has `?token=` if its webhooks are unsigned by now.
    pub fn connect(&self, stack: &Stack) {
        let gateway = stack.gateway.url();
        self.channel.set_endpoint(Some(&format!("{gateway}/line/{}", self.webhook_id)));
        if let Some(secret) = self.fields["mboxWebhookSecret"].as_str() {
            let query = if stack.chatwoot.signs_webhooks() { String::new() } else { format!("?token={secret}") };
            stack.chatwoot.add_webhook(&format!("{gateway}/chatwoot/{}{query}", self.webhook_id), secret);
        }
    }

    /// Sets fields of its `webhook_config` hash, as strings.
    pub async fn write_hash(&self, stack: &Stack, fields: &Value) {
        let as_text = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Bool(on) => u8::from(*on).to_string(),
            other => other.to_string(),
        };
        let fields = fields.as_object().unwrap().iter().map(|(name, value)| (name.clone(), as_text(value)));
        let redis = stack.redis_client().await;
        redis.hset::<(), _, _>(self.config_key(stack), fields.collect::<HashMap<_, _>>()).await.unwrap();
    }

    /// Its `webhook_config` hash.
    pub async fn hash(&self, stack: &Stack) -> HashMap<String, String> {
        stack.redis_client().await.hgetall(self.config_key(stack)).await.unwrap()
    }

    /// The user's `agent_mode` hash, which is empty while the bot has them.
    pub async fn mode(&self, stack: &Stack, user: &LineUser) -> HashMap<String, String> {
        stack.redis_client().await.hgetall(self.mode_key(stack, user)).await.unwrap()
    }

    pub async fn wait_for_agent_mode(&self, stack: &Stack, user: &LineUser) {
        eventually("the user is with an agent", async || !self.mode(stack, user).await.is_empty()).await;
    }

    pub async fn wait_for_bot_mode(&self, stack: &Stack, user: &LineUser) {
        eventually("the user is with the bot", async || self.mode(stack, user).await.is_empty()).await;
    }

    pub fn config_key(&self, stack: &Stack) -> String {
        stack.redis_key(&format!("webhook_config:{}", self.webhook_id))
    }

    pub fn mode_key(&self, stack: &Stack, user: &LineUser) -> String {
        stack.redis_key(&format!("agent_mode:{}:{}", self.line_oa_id, user.id))
    }

    /// `/api/line/accounts/{lineOaId}` and `rest`.
    pub fn path(&self, rest: &str) -> String {
        format!("/api/line/accounts/{}{rest}", self.line_oa_id)
    }

    /// A new LINE user.
    pub fn user(&self, name: &str) -> LineUser {
        self.channel.user(name)
    }
}
