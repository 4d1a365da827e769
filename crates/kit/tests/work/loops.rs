//! Automations whose Work runs set each other off through the API.

use baton_kit::{Answer, Gate, Stack, eventually};
use serde_json::{Value, json};

#[tokio::test]
async fn two_automations_that_feed_each_other_run_once_each() {
    let stack = Stack::start().await;
    let admin = stack.admin().await;
    let account = stack.account(&admin, json!({})).await;
    let automate = async |event: &str| {
        let triggers = json!([{"kind": "event", "event": event}]);
        let draft = json!({"name": event, "instructions": "Undo it.", "triggers": triggers, "target": "work"});
        format!("/api/automations/{}", admin.post("/api/automations", draft).await.data()["id"].as_str().unwrap())
    };
    let (ender, _starter) = (automate("line-handoff-started").await, automate("line-handoff-ended").await);
    let runs = async |status: &str| {
        let runs: Value = admin.get(format!("/api/automations/runs?status={status}")).await.data();
        runs.as_array().unwrap().len()
    };
    let (first, second, mai) = (Gate::default(), Gate::default(), account.user("Mai"));
    stack.model.script([&first, &second].map(|gate| Answer::text("Done").held_by(gate)));
    let start = async || admin.post(account.path("/handoffs"), json!({"userId": mai.id})).await.data();
    let end = async || admin.delete(account.path(&format!("/handoffs/{}", mai.id))).await.data();

    // The test makes the calls that each run's agent could. The first run is over when the second makes its call.
    start().await;
    stack.model.wait_for(1).await;
    end().await;
    stack.model.wait_for(2).await;
    first.open();
    eventually("the first run ends", async || runs("succeeded").await == 1).await;
    start().await;
    eventually("the loop is cut", async || admin.get(&ender).await.data()["skippedEvents"] == 1).await;
    second.open();
    eventually("the second run ends", async || runs("succeeded").await == 2).await;

    end().await;
    eventually("a later event fires", async || runs("succeeded").await == 3).await;
}
