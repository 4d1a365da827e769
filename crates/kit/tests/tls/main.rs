//! TLS and passwords, with a private CA: to Redis, NATS, PostgreSQL, and whatever Baton calls over HTTPS.

// Elsewhere, HTTPS trusts the system's own store, which a test must not change.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod authority;
mod front;
mod guarded;
mod https;
mod servers;

use baton_kit::{Api, eventually};
use serde_json::{Value, json};

/// Runs a new automation, and returns the run once it has ended.
async fn run(user: &Api) -> Value {
    let draft = json!({"name": "Digest", "instructions": "Sum up the day.", "triggers": [{"kind": "manual"}]});
    let automation = user.post("/api/automations", draft).await.data();
    user.post(format!("/api/automations/{}/run", automation["id"].as_str().unwrap()), json!({})).await.data();
    let newest = async || Some(user.get("/api/automations/runs").await.data()[0].clone());
    let has_ended = |run: &Value| run["status"] == "succeeded" || run["status"] == "failed";
    eventually("the run ends", async || newest().await.filter(has_ended)).await
}
