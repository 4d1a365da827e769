//! A shop that runs its LINE account on Baton, with no bot of its own.

#![allow(clippy::unwrap_used)]

mod ai_reply;
mod auto_responses;
mod context;
mod deliver_to;
mod erasure;
mod events;
mod input;
mod recipes;

use std::time::Duration;

use baton_kit::chatwoot::Kind;
use baton_kit::{Account, Answer, Api, Binary, Fault, Gate, LineUser, Stack, StackBuilder, Via};
use baton_kit::{assert_has, draft, event, eventually, merged, never, sleep_ms};
use serde_json::{Value, json};

const FALLBACK: &str = "Sorry, please ask again later.";
/// Long enough for something that should not happen to show itself.
const A_WHILE: Duration = Duration::from_millis(1500);

struct Shop {
    stack: Stack,
    owner: Api,
    account: Account,
}

fn quick() -> StackBuilder {
    Stack::builder().env("TICK_INTERVAL", "200ms").env("JOB_RETRY_DELAY", "20ms")
}

impl Shop {
    async fn open(fields: Value) -> Self {
        Self::on(quick(), fields).await
    }

    async fn with_ai(fields: Value) -> Self {
        Self::open(merged(json!({"aiReplyEnabled": true, "aiFallbackMessage": FALLBACK}), fields)).await
    }

    async fn on(stack: StackBuilder, fields: Value) -> Self {
        let stack = stack.start().await;
        let owner = stack.user("ann").await;
        let account =
            stack.account(&owner, merged(json!({"botWebhookUrl": null, "forwardWebhookUrl": null}), fields)).await;
        Self { stack, owner, account }
    }

    /// Returns once the change is live.
    async fn change(&self, fields: Value) {
        self.owner.patch(self.account.path(""), fields).await.data();
        sleep_ms(1000).await;
    }

    /// Returns the rule's path.
    async fn auto_respond(&self, keyword: &str, answer: &str) -> String {
        let rule = self.owner.post(self.account.path("/auto-responses"), rule(keyword, answer)).await.data();
        self.account.path(&format!("/auto-responses/{}", text(&rule["id"])))
    }

    /// Returns the automation's path.
    async fn automate(&self, changes: Value) -> String {
        self.owner.automate(changes).await
    }

    fn deliver_to(&self, chat: &str) -> Value {
        json!({"deliverTo": {"lineOaId": self.account.line_oa_id, "to": chat}})
    }

    async fn run(&self, automation: &str) -> String {
        self.owner.run_now(automation).await
    }

    async fn list(&self, path: &str) -> Vec<Value> {
        self.owner.list(path).await
    }

    async fn runs(&self) -> Vec<Value> {
        self.list("/api/automations/runs").await
    }

    async fn run_with(&self, field: &str, run_id: &str) -> Value {
        let matches = |run: &Value| run["id"] == run_id && run.get(field).is_some();
        eventually(&format!("the run has {field}"), async || self.runs().await.into_iter().find(matches)).await
    }

    async fn ended(&self, run_id: &str) -> Value {
        self.run_with("finishedAt", run_id).await
    }

    /// Waits for the run to fail with this code, and gives the cause.
    async fn failure(&self, run_id: &str, code: &str) -> String {
        let run = self.ended(run_id).await;
        assert_eq!(run["error"], code, "{run}");
        text(&run["errorDetail"])
    }

    async fn hand_off(&self, user: &LineUser) {
        user.say("agent").await;
        self.account.wait_for_agent_mode(&self.stack, user).await;
    }

    async fn context_note(&self, user: &LineUser) -> String {
        eventually("the agent has the context", async || {
            let notes = self.account.inbox.conversations_of(user).pop()?.texts(Kind::Note);
            notes.into_iter().find(|note| note.starts_with("Before the handoff"))
        })
        .await
    }

    async fn count(&self, query: &'static str) -> i64 {
        sqlx::query_scalar(query).fetch_one(&self.stack.db).await.unwrap()
    }
}

fn rule(keyword: &str, answer: &str) -> Value {
    json!({"keywords": [keyword], "messages": [{"type": "text", "text": answer}]})
}

fn on(event: &str) -> Value {
    json!({"triggers": [{"kind": "event", "event": event}]})
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}
