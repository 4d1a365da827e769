//! Automations, their runs and the job ledger, through the API.

#![allow(clippy::unwrap_used)]

mod editing;
mod history;
mod jobs;
mod line;
mod links;
mod manual;
mod runs;
mod tick;
mod webhook;

use baton_kit::{Api, Binary, Stack, StackBuilder, eventually};
use serde_json::{Value, json};

const AUTOMATIONS: &str = "/api/automations";

/// A scheduler and a worker, with short ticks and retries.
fn quick() -> StackBuilder {
    let builder = Stack::builder().only([Binary::Scheduler, Binary::Worker]);
    builder.env("TICK_INTERVAL", "200ms").env("JOB_RETRY_DELAY", "20ms")
}

fn without_worker() -> StackBuilder {
    quick().only([Binary::Scheduler])
}

/// A valid body with `changes` on top.
fn draft(changes: Value) -> Value {
    let mut draft = json!({"name": "Digest", "instructions": "Sum up the day.", "triggers": [{"kind": "manual"}]});
    draft.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    draft
}

/// Returns the automation's path.
async fn create(user: &Api, changes: Value) -> String {
    format!("{AUTOMATIONS}/{}", text(&user.post(AUTOMATIONS, draft(changes)).await.data()["id"]))
}

fn id_in(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

async fn act(user: &Api, path: &str, action: &str) -> baton_kit::Reply {
    user.post(format!("{path}/{action}"), json!({})).await
}

async fn run_now(user: &Api, path: &str) -> String {
    let reply = act(user, path, "run").await;
    assert_eq!(reply.status, 202, "{}", reply.text);
    text(&reply.data()["runId"])
}

async fn list(user: &Api, path: &str) -> Vec<Value> {
    serde_json::from_value(user.get(path).await.data()).unwrap()
}

async fn runs(user: &Api) -> Vec<Value> {
    list(user, "/api/automations/runs").await
}

async fn ended(user: &Api, run_id: &str) -> Value {
    let has_ended = |run: &Value| run["id"] == run_id && run.get("finishedAt").is_some();
    eventually("the run ends", async || runs(user).await.into_iter().find(has_ended)).await
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

fn now() -> i64 {
    chrono::Utc::now().timestamp_millis()
}
