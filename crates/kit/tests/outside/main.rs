//! What Baton calls does not always behave: it goes silent, never stops, or is not what its URL says.

#![allow(clippy::unwrap_used)]

mod chatwoot;
mod database;
mod services;

use std::time::Duration;

use baton_kit::{Account, Api, Binary, Fault, LineUser, Stack, event, eventually, never};
use serde_json::{Value, json};

/// Waits until a delivery for the user has failed and is to be tried again, and checks what its owner is told.
async fn wait_for_retry(owner: &Api, user: &LineUser, cause: &str) {
    let error = eventually(&format!("a delivery fails with {cause:?}"), async || {
        let letters = owner.get("/api/line/deliveries?state=retrying").await.data();
        let mut theirs = letters.as_array()?.iter().filter(|letter| letter["chats"][0] == user.id);
        theirs.find_map(|letter| letter["lastError"].as_str().map(String::from))
    })
    .await;
    assert!(error.contains(cause), "{cause:?} is not in {error:?}");
}
