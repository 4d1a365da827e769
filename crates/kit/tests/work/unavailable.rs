//! With no sandbox there is no Work, and all else runs.

use baton_kit::{Binary, Stack};
use serde_json::json;

#[tokio::test]
async fn a_host_without_bubblewrap_says_so() {
    let stack = Stack::builder().only([Binary::Scheduler, Binary::Worker]).env("PATH", "/nowhere").start().await;
    let admin = stack.admin().await;

    let explained = async || {
        let capabilities = admin.get("/api/work/capabilities").await.data();
        capabilities["reason"].as_str().unwrap().contains("bubblewrap").then_some(capabilities)
    };
    assert_eq!(baton_kit::eventually("the worker has answered", explained).await["available"], false);
    assert!(admin.post("/api/work/tasks", json!({"message": "Go"})).await.error(503).contains("bubblewrap"));

    for (target, error) in [("work", json!("work-unavailable")), ("chat", json!(null))] {
        let draft = json!({"name": "Go", "instructions": "Go", "triggers": [{"kind": "manual"}], "target": target});
        let automation = admin.post("/api/automations", draft).await.data();
        admin.post(format!("/api/automations/{}/run", automation["id"].as_str().unwrap()), json!({})).await.data();
        let ended = async || {
            Some(admin.get("/api/automations/runs").await.data()[0].clone()).filter(|run| run["finishedAt"].is_i64())
        };
        assert_eq!(baton_kit::eventually("the run ends", ended).await["error"], error);
    }
}
