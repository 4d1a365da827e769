use baton_kit::Reply;
use reqwest::Method;

use super::*;

async fn enable(user: &Api, path: &str) -> String {
    let enabled = act(user, path, "webhook-secret").await.data();
    assert_eq!(enabled["path"], format!("{path}/webhook"));
    text(&enabled["secret"])
}

#[tokio::test]
async fn only_the_current_secret_fires_and_every_refusal_looks_the_same() {
    let stack = without_worker().start().await;
    let (user, stranger) = (stack.user("ann").await, stack.stranger());
    let path = user.automate(json!({})).await;
    let (old, secret) = (enable(&user, &path).await, enable(&user, &path).await);
    assert!(secret.starts_with("lwh_") && secret.len() == 47);
    let kept = user.put(&path, draft(json!({}))).await;
    assert!(kept.data()["webhookEnabled"] == true && !kept.text.contains(&secret));

    let holder = stranger.with_token(&secret);
    for caller in [&holder, &user.with_header("X-Libre-Webhook-Secret", &secret)] {
        assert_eq!(act(caller, &path, "webhook").await.status, 202);
    }
    let keyed = holder.with_header("Idempotency-Key", "build-7");
    assert_eq!(act(&keyed, &path, "webhook").await.data(), act(&keyed, &path, "webhook").await.data());
    assert_eq!(Vec::from_iter(runs(&user).await.iter().map(|run| &run["source"])), ["webhook"; 3]);

    act(&user, &path, "pause").await.data();
    act(&holder, &path, "webhook").await.error(409);
    let mut refusals = vec![act(&holder, "/api/automations/unknown", "webhook").await];
    for caller in [&stranger, &user, &stranger.with_token(&old), &holder.with_header("X-Libre-Webhook-Secret", "x")] {
        refusals.push(act(caller, &path, "webhook").await);
    }
    assert_eq!(user.delete(format!("{path}/webhook-secret")).await.data(), json!({"webhookEnabled": false}));
    refusals.push(act(&holder, &path, "webhook").await);
    assert!(refusals.iter().all(|refusal| refusal.error(401) == "Invalid webhook credentials"));
}

#[tokio::test]
async fn a_json_body_is_appended_to_the_prompt() {
    let stack = quick().start().await;
    let user = stack.user("ann").await;
    let path = user.automate(json!({})).await;
    let (holder, hook) = (user.with_token(&enable(&user, &path).await), format!("{path}/webhook"));
    let prompt_for = async |body: &str| {
        let reply = Reply::to(holder.request(Method::POST, &hook).body(body.to_owned())).await;
        user.ended(&text(&reply.data()["runId"])).await;
        stack.model.requests().pop().unwrap().prompt()
    };
    let appended = "Sum up the day.\n\n---\nTrigger payload (JSON):\n{\"status\":\"red\",\"build\":7}";
    assert_eq!(prompt_for("{ \"status\": \"red\", \"build\": 7 }").await, appended);
    for nothing in ["", "{}", "ping=1"] {
        assert_eq!(prompt_for(nothing).await, "Sum up the day.");
    }

    let of_size = |bytes: usize| format!("{{\"a\":\"{}\"}}", "x".repeat(bytes - 8));
    assert_eq!(holder.raw(Method::POST, &hook, of_size(32 << 10)).await.status, 202);
    holder.raw(Method::POST, &hook, of_size((32 << 10) + 1)).await.error(413);
    holder.raw(Method::POST, &hook, "{\"status\":").await.error(400);
}

#[tokio::test]
async fn a_webhook_has_an_allowance_apart_from_its_owners() {
    let stack = without_worker().env("API_RATE_LIMIT", 4).start().await;
    let user = stack.user("ann").await;
    let path = user.automate(json!({})).await;
    let holder = user.with_token(&enable(&user, &path).await);
    for status in [202, 202, 202, 202, 429] {
        assert_eq!(act(&holder, &path, "webhook").await.status, status);
    }
    assert_eq!(runs(&user).await.len(), 4);
}
