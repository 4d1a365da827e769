//! More than Baton can take, from LINE and from strangers, and an event that it cannot take at all.

use std::time::Duration;

use baton_kit::{Account, Binary, Proxy, Stack, event, eventually, eventually_within, line};
use baton_line::{Route, Signature};
use baton_queue::{Content, Entry, Proof};
use futures::future::join_all;
use serde_json::{Value, json};

use crate::{Shop, drained, queued};

#[tokio::test]
async fn what_cannot_be_stored_in_time_gets_503_and_the_gateway_recovers_by_itself() {
    let stack = Stack::builder().only([]).start().await;
    let link = Proxy::to(stack.nats.address());
    stack.gateway.set_env("NATS_URL", stack.nats.url_at(link.address()));
    stack.gateway.start().await;
    let account = stack.hash_account(json!({})).await;

    // The link now carries 64 KiB in half a second, and this is twice what it can in LINE's two seconds.
    link.slow(Duration::from_millis(500));
    let (user, text) = (account.user("Mai"), "ก".repeat(5000));
    let sent = join_all((0..32).map(|_| user.try_send(event::text(&text)))).await;
    assert!(sent.iter().all(|sent| sent.status == 200 || sent.status == 503));
    let refused = sent.iter().find(|sent| sent.status == 503).unwrap();

    link.restore();
    eventually("it is stored", async || account.channel.redeliver(refused).await.status == 200).await;
}

#[tokio::test]
async fn idle_and_slow_connections_give_way_to_signed_traffic_even_if_that_was_refused() {
    let stack = Stack::builder().only([]).start().await;
    let link = Proxy::to(stack.nats.address());
    stack.gateway.set_env("NATS_URL", stack.nats.url_at(link.address()));
    stack.gateway.start().await;
    let account = stack.hash_account(json!({})).await;
    let request = signed_request(&account, 0);

    link.cut();
    let mut lines_own = stack.gateway.connect().await;
    assert_eq!(lines_own.ask(&request).await, 503);
    link.restore();

    let mut strangers = Vec::new();
    for number in 0..2048 {
        let mut socket = stack.gateway.connect().await;
        socket.send(&request[..number % 20]).await;
        strangers.push(socket);
    }
    let mut newcomer = stack.gateway.connect().await;
    eventually("NATS is back", async || newcomer.ask(&request).await == 200).await;
    assert_eq!(lines_own.ask(&request).await, 200);
    assert_eq!([strangers[0].status().await, strangers[1].ask(&request[1..]).await], [0, 200]);
}

#[tokio::test]
async fn strangers_unfinished_uploads_leave_room_for_a_large_signed_body() {
    let stack = Stack::builder().only([Binary::Gateway]).start().await;
    let account = stack.hash_account(json!({})).await;
    let mut lines_own = stack.gateway.connect().await;
    assert_eq!(lines_own.ask(&signed_request(&account, 0)).await, 200);
    let large = signed_request(&account, 128 << 10);

    // Past the first 32 KiB of each, these come to the whole allowance of 64 MiB.
    let unfinished = signed_request(&account, (1 << 20) + (32 << 10));
    let upload = async |_| {
        let mut socket = stack.gateway.connect().await;
        socket.send(&unfinished[..(1 << 20) + (32 << 10)]).await;
        socket
    };
    let _strangers = join_all((0..64).map(upload)).await;
    assert_eq!(lines_own.ask(&large).await, 200);
}

#[tokio::test]
async fn a_flood_of_made_up_ids_has_one_budget_and_spends_none_of_an_accounts() {
    let stack = Stack::builder().only([Binary::Gateway]).start().await;
    let account = stack.hash_account(json!({})).await;
    let body = " ".repeat(1 << 20) + &account.channel.body([account.user("Mai").stamp(event::text("stray"))]);
    let is_throttled = async || {
        let stranger = account.channel.at(&format!("{}/line/{}", stack.gateway.url(), uuid::Uuid::new_v4()));
        stranger.post_signed(body.clone(), Some(&line::sign("a guess", b""))).await.status == 429
    };
    eventually_within(Duration::from_secs(60), "the budget is spent", is_throttled).await;

    let before = queued(&stack).await;
    assert_eq!(account.channel.post_patiently(body).await.status, 200);
    assert!(queued(&stack).await > before);
}

#[tokio::test]
async fn an_event_that_crashes_its_handler_is_a_dead_letter_and_blocks_nothing() {
    let shop = Shop::open(json!({})).await;
    let (account, user) = (&shop.account, shop.account.user("Mai"));
    crash_on(&shop, user.stamp(event::text("agent"))).await;
    user.say("after").await;

    account.bot.wait_for_text("beside").await;
    account.bot.wait_for_text("after").await;
    let letter = shop.wait_for_deliveries("dead", 1).await.remove(0);
    assert!(letter["lastError"].as_str().unwrap().contains("crashed"), "{letter}");
    drained(&shop.stack).await;

    shop.owner.post("/api/line/deliveries/replay", json!({})).await.data();
    let crashes = || shop.stack.worker.log().matches("crashed on an event").count();
    eventually("the replay is tried", async || crashes() == 2).await;
    assert_ne!(shop.wait_for_deliveries("dead", 1).await[0]["id"], letter["id"]);
}

#[tokio::test]
async fn a_crash_in_a_chat_costs_none_of_its_commands() {
    let shop = Shop::open(json!({})).await;
    let user = shop.account.user("Mai");
    // With no id of its own, it puts its whole chat under suspicion.
    let mut nameless = user.stamp(event::text("agent"));
    nameless.as_object_mut().unwrap().remove("webhookEventId");
    crash_on(&shop, nameless).await;
    shop.wait_for_deliveries("dead", 1).await;

    shop.owner.post(shop.account.path("/handoffs"), json!({"userId": user.id})).await;
    eventually("the user is with an agent", async || shop.is_with_agent(&user).await).await;
}

/// Queues `keyword`, and another user's "beside" with it. No request is known to crash the worker, but a time that no
/// gateway would write does, where overflow is checked.
async fn crash_on(shop: &Shop, keyword: Value) {
    let account = &shop.account;
    let body = account.channel.body([keyword, account.user("Nok").stamp(event::text("beside"))]);
    let proof = Proof::Routed(vec![Route::Handoff, Route::Bot]);
    let content = Content::Webhook { body: body.into(), signature: Signature([0; 32]), proof };
    let entry = Entry { accepted_at: i64::MAX, ..Entry::new(&account.webhook_id, content) };
    let subject = format!("line_webhook.{}", baton_queue::partition_of(&account.webhook_id));
    let message = [vec![1], entry.pack().into_bytes()].concat();
    shop.stack.jetstream().await.publish(subject, message.into()).await.unwrap().await.unwrap();
}

fn signed_request(account: &Account, padding: usize) -> String {
    let body = account.channel.body([account.user("Mai").stamp(event::text("hello"))]);
    account.signed_request(&(" ".repeat(padding) + &body))
}
