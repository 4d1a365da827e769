//! TLS and passwords, with a private CA: to Redis, NATS, PostgreSQL, and whatever Baton calls over HTTPS.

// Elsewhere, HTTPS trusts the system's own store, which a test must not change.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod authority;
mod front;
mod guarded;
mod https;
mod servers;

use baton_kit::Api;
use serde_json::{Value, json};

/// Runs a new automation, and returns the run once it has ended.
async fn run(user: &Api) -> Value {
    user.ended(&user.run_now(&user.automate(json!({})).await).await).await
}
