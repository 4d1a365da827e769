//! The LINE half, end to end: from a signed webhook to the bot, to Chatwoot, and back to the user.

#![allow(clippy::unwrap_used)]

mod accounts;
mod delivery;
mod ending;
mod gateway;
mod manual;
mod messages;
mod outages;
mod overload;
mod picker;
mod servers;
mod starting;

use baton_kit::{Account, Api, LineUser, Stack, eventually};
use serde_json::{Value, json};

/// A whole Baton, with one account that its owner made through the API.
struct Shop {
    stack: Stack,
    owner: Api,
    account: Account,
}

impl Shop {
    async fn open(fields: Value) -> Self {
        Self::on(Stack::start().await, fields).await
    }

    async fn with_env(name: &str, value: &str, fields: Value) -> Self {
        Self::on(Stack::builder().env(name, value).start().await, fields).await
    }

    async fn on(stack: Stack, fields: Value) -> Self {
        let owner = stack.user("owner").await;
        let account = stack.account(&owner, fields).await;
        Self { stack, owner, account }
    }

    /// A new user, who has asked for an agent and got one.
    async fn user_with_agent(&self) -> LineUser {
        let user = self.account.user("Mai");
        user.say("agent").await;
        self.account.inbox.wait_for_text(&user, "agent").await;
        user.wait_for(1).await;
        user
    }

    async fn is_with_agent(&self, user: &LineUser) -> bool {
        !self.account.mode(&self.stack, user).await.is_empty()
    }

    /// Waits until the user is with the bot, and gives the reason for each session of theirs, oldest first.
    async fn end_reasons(&self, user: &LineUser) -> Vec<Value> {
        self.account.wait_for_bot_mode(&self.stack, user).await;
        let handoffs = self.owner.get(self.account.path(&format!("/handoffs?userId={}", user.id))).await.data();
        handoffs.as_array().unwrap().iter().rev().map(|handoff| handoff["endReason"].clone()).collect()
    }

    async fn deliveries(&self, state: &str) -> Vec<Value> {
        self.owner
            .get(format!("/api/line/deliveries?state={state}&limit=1000"))
            .await
            .data()
            .as_array()
            .unwrap()
            .clone()
    }

    async fn wait_for_deliveries(&self, state: &str, count: usize) -> Vec<Value> {
        let found = async || Some(self.deliveries(state).await).filter(|found| found.len() == count);
        eventually(&format!("{count} deliveries are {state}"), found).await
    }

    async fn faults(&self) -> Vec<Value> {
        let account = self.owner.get(self.account.path("")).await.data();
        account["faults"].as_array().unwrap().iter().map(|fault| fault["kind"].clone()).collect()
    }

    /// Waits for the fault, and checks that the owner was told once.
    async fn expect_fault(&self, kind: &str) {
        let has_it = async || self.faults().await == [json!(kind)];
        baton_kit::eventually_within(std::time::Duration::from_secs(30), kind, has_it).await;
        assert_eq!(self.owner.get("/api/notifications").await.data().as_array().unwrap().len(), 1);
    }
}

async fn queued(stack: &Stack) -> u64 {
    stack.jetstream().await.get_stream("line_webhook").await.unwrap().cached_info().state.messages
}

/// Waits until the workers have dealt with all that was accepted.
async fn drained(stack: &Stack) {
    eventually("the queue is empty", async || queued(stack).await == 0).await;
}

async fn flush_redis(stack: &Stack) {
    fred::prelude::ClientLike::flushall::<()>(&stack.redis_client().await, false).await.unwrap();
}

fn numbers(count: usize) -> Vec<String> {
    (0..count).map(|number| number.to_string()).collect()
}
