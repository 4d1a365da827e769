//! Users, the API's frame, notifications, models and chat, through the front door.

#![allow(clippy::unwrap_used)]

mod frame;
mod manual;
mod models;
mod notifications;
mod openapi;
mod runs;
mod sessions;
mod streaming;
mod users;

use baton_kit::{Api, Binary, Event, Events, Reply, Stack, StackBuilder};
use serde_json::{Value, json};

/// With no worker.
fn api_only() -> StackBuilder {
    Stack::builder().only([Binary::Scheduler])
}

fn with_worker() -> StackBuilder {
    Stack::builder().only([Binary::Scheduler, Binary::Worker]).env("JOB_RETRY_DELAY", "20ms")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

/// One field of each item.
fn column<'a>(items: &'a Value, field: &str) -> Vec<&'a str> {
    items.as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}

/// What a client shows after these events.
fn shown(events: &[Event]) -> String {
    let since_reset = events.rsplit(|event| event.data["type"] == "reset").next().unwrap();
    since_reset.iter().filter(|event| event.data["type"] == "chunk").map(|event| text(&event.data["content"])).collect()
}

struct Chat {
    api: Api,
    path: String,
}

impl Chat {
    async fn open(api: &Api, fields: Value) -> Self {
        let session = api.post("/api/chat/sessions", fields).await.data();
        Self { api: api.clone(), path: format!("/api/chat/sessions/{}", text(&session["id"])) }
    }

    async fn read(&self) -> Value {
        self.api.get(&self.path).await.data()
    }

    /// Waits for the answer.
    async fn say(&self, message: &str) -> Reply {
        self.api.post(format!("{}/generate", self.path), json!({ "message": message })).await
    }

    async fn queue(&self, question: Value) -> Reply {
        self.api.post(format!("{}/generations", self.path), question).await
    }

    async fn stream(&self, message: &str) -> Events {
        let queued = self.queue(json!({ "message": message })).await.data();
        self.api.events(text(&queued["eventStream"])).await
    }
}
