//! One search of the logs follows an event or a run through the binaries.

use baton_kit::{Binary, Stack, event, eventually};
use serde_json::{Value, json};

use crate::succeeded;

#[tokio::test]
async fn an_event_is_followed_from_the_gateway_to_the_bot() {
    let stack = Stack::builder().env("RUST_LOG", "").start().await;
    let shop = stack.account(&stack.admin().await, json!({"forwardWebhookUrl": null})).await;
    let mai = shop.user("Mai");
    let sent = mai.say("my card is 4111").await;

    let received = eventually("the gateway logs it", async || search(&stack, &mai.id).into_iter().next()).await;
    let event_id = received["event_id"].as_str().unwrap();
    assert_eq!(event_id, sent.events[0]["webhookEventId"]);
    let story = eventually("the story ends", async || Some(search(&stack, event_id)).filter(|it| it.len() >= 3)).await;
    assert_eq!(messages(&story), ["received an event", "took an event", "delivered"]);
    assert_eq!(story[2]["destination"], "bot");

    for private in ["my card", &shop.channel.secret(), &shop.channel.token()] {
        assert!(!stack.logs().contains(private), "{private}");
    }
}

#[tokio::test]
async fn a_run_is_followed_from_the_scheduler_to_the_worker() {
    let stack = Stack::builder().env("RUST_LOG", "").start().await;
    let admin = stack.admin().await;
    let run_id = admin.run_now(&admin.automate(json!({})).await).await;
    succeeded(&admin, &run_id).await;
    eventually("the worker logs its end", async || stack.worker.log().contains(&run_id)).await;
    assert_eq!(messages(&search(&stack, &run_id)), ["a run ended", "recording a run"]);
}

#[tokio::test]
async fn a_flood_is_logged_in_full_only_on_request() {
    for (filter, is_whole) in [("", false), ("warn,baton_trail=debug", true)] {
        let stack = Stack::builder().only([Binary::Gateway]).env("RUST_LOG", filter).start().await;
        let shop = stack.hash_account(json!({})).await;
        let mai = shop.user("Mai");
        shop.channel.post((0..2500).map(|_| mai.stamp(event::follow()))).await;
        let gaps = stack.gateway.metric("baton_trail_gaps_total", &[]).await;
        assert_eq!((search(&stack, &mai.id).len() == 2500, gaps == 0.0), (is_whole, is_whole));
    }
}

/// The lines of the gateway, the worker and the scheduler that have `id`. Every line has to be JSON.
fn search(stack: &Stack, id: &str) -> Vec<Value> {
    let logs = stack.logs();
    let lines = logs.lines().map(|line| serde_json::from_str::<Value>(line).expect(line));
    lines.filter(|line| line.to_string().contains(id)).collect()
}

fn messages(lines: &[Value]) -> Vec<&str> {
    lines.iter().map(|line| line["message"].as_str().unwrap()).collect()
}
