//! Making and running an automation, which is how most tests give a worker something to do.

use serde_json::{Value, json};

use crate::{Api, eventually, merged};

/// A valid body for an automation that only Run now starts, with `changes` on top.
pub fn draft(changes: Value) -> Value {
    merged(json!({"name": "Digest", "instructions": "Sum up the day.", "triggers": [{"kind": "manual"}]}), changes)
}

impl Api {
    /// Saves a [`draft`], and gives its path.
    pub async fn automate(&self, changes: Value) -> String {
        self.create("/api/automations", draft(changes)).await
    }

    /// Gives the run's id.
    pub async fn run_now(&self, automation: &str) -> String {
        let reply = self.post(format!("{automation}/run"), json!({})).await;
        assert_eq!(reply.status, 202, "{}", reply.text);
        reply.data()["runId"].as_str().unwrap().into()
    }

    /// Waits for the run to end, and gives it.
    pub async fn ended(&self, run_id: &str) -> Value {
        let has_ended = |run: &Value| run["id"] == run_id && run["finishedAt"].is_i64();
        eventually("the run ends", async || self.list("/api/automations/runs").await.into_iter().find(has_ended)).await
    }
}
