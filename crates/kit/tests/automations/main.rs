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

use baton_kit::{Api, Binary, Stack, StackBuilder, draft, eventually};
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

fn id_in(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

async fn act(user: &Api, path: &str, action: &str) -> baton_kit::Reply {
    user.post(format!("{path}/{action}"), json!({})).await
}

async fn runs(user: &Api) -> Vec<Value> {
    user.list("/api/automations/runs").await
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

fn now() -> i64 {
    chrono::Utc::now().timestamp_millis()
}
