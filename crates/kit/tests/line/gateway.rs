//! What the gateway answers, and what it stores.

use std::time::Duration;

use baton_kit::{Binary, Stack, event, eventually, http, line, sleep_ms};
use fred::prelude::{HashesInterface, KeysInterface};
use serde_json::json;

use crate::{Shop, drained, queued};

async fn gateway_alone() -> Stack {
    Stack::builder().only([Binary::Gateway]).start().await
}

#[tokio::test]
async fn each_request_gets_its_status_and_only_events_are_stored() {
    let stack = gateway_alone().await;
    let account = stack.hash_account(json!({})).await;
    let (channel, empty) = (&account.channel, account.channel.body([]));
    let wrong = line::sign("another secret", empty.as_bytes());
    let padded = |size| format!("{}{empty}", " ".repeat(size - empty.len()));

    assert_eq!(channel.post([]).await.status, 200);
    assert_eq!(channel.post_signed(empty.clone(), None).await.status, 401);
    assert_eq!(channel.post_signed(empty.clone(), Some(&wrong)).await.status, 401);
    assert_eq!(channel.post_raw("hello").await.status, 400);
    assert_eq!(channel.post_patiently(padded(2 << 20)).await.status, 200);
    assert_eq!(channel.post_patiently(padded((2 << 20) + 1)).await.status, 413);
    assert_eq!(
        http().get(format!("{}/line/{}", stack.gateway.url(), account.webhook_id)).send().await.unwrap().status(),
        405
    );
    assert_eq!(http().post(format!("{}/metrics", stack.gateway.url())).send().await.unwrap().status(), 404);
    assert_eq!(queued(&stack).await, 0);

    account.user("Mai").say("hello").await;
    assert_eq!(queued(&stack).await, 1);
}

#[tokio::test]
async fn without_nats_the_answer_is_503_in_time_and_the_redelivery_arrives_once() {
    let Shop { stack, account, .. } = Shop::open(json!({})).await;
    stack.nats.stop().await;
    let sent = account.user("Mai").try_send(event::text("hello")).await;
    assert_eq!(sent.status, 503);
    assert!(sent.took < Duration::from_secs(2), "{:?}", sent.took);

    stack.nats.start().await;
    eventually("it is stored", async || account.channel.redeliver(&sent).await.status == 200).await;
    account.bot.wait_for_text("hello").await;
    drained(&stack).await;
    assert_eq!(account.bot.texts(), ["hello"]);
}

#[tokio::test]
async fn a_message_moves_last_activity_and_never_creates_the_key() {
    let stack = Stack::builder().only([Binary::Gateway]).env("REDIS_NAMESPACE", "SHOP:").start().await;
    let (account, redis) = (stack.hash_account(json!({})).await, stack.redis_client().await);
    let (with_agent, with_bot) = (account.user("Mai"), account.user("Nok"));
    let key = format!("SHOP:agent_mode:{}:{}", account.line_oa_id, with_agent.id);
    redis.hset::<(), _, _>(&key, ("lastActivity", "1")).await.unwrap();
    let last_activity = async || redis.hget::<i64, _, _>(&key, "lastActivity").await.unwrap();

    with_agent.send(event::postback("menu")).await;
    with_agent.in_group(&account.channel.group()).say("hello").await;
    assert_eq!(last_activity().await, 1);
    let before = chrono::Utc::now().timestamp_millis();
    account.channel.post([with_bot.stamp(event::text("a")), with_agent.stamp(event::text("b"))]).await;
    assert!((before..before + 2000).contains(&last_activity().await));
    assert_eq!(redis.ttl::<i64, _>(&key).await.unwrap(), -1);
    assert!(account.mode(&stack, &with_bot).await.is_empty());
}

#[tokio::test]
async fn a_new_secret_takes_effect_within_a_second() {
    let stack = gateway_alone().await;
    let account = stack.hash_account(json!({})).await;
    let old = account.user("Mai").say("hello").await;
    account.write_hash(&stack, &json!({"channelSecret": account.channel.reissue_secret()})).await;
    sleep_ms(1000).await;
    assert_eq!(account.channel.post_signed(old.body, old.signature.as_deref()).await.status, 401);
    account.user("Nok").say("hello").await;
}

#[tokio::test]
async fn bad_signatures_are_throttled_and_told_to_the_owner_while_signed_traffic_flows() {
    let shop = Shop::open(json!({})).await;
    let (channel, user) = (&shop.account.channel, shop.account.user("Mai"));
    let body = channel.body([user.stamp(event::text("forged"))]);
    let mut statuses = Vec::new();
    for _ in 0..62 {
        statuses.push(channel.post_signed(body.clone(), Some(&line::sign("guess", body.as_bytes()))).await.status);
    }
    assert_eq!(statuses[58..], [401, 401, 429, 429]);
    let key = shop.stack.redis_key(&format!("throttle:app:signature:{}", shop.account.webhook_id));
    assert!(shop.stack.redis_client().await.exists::<bool, _>(key).await.unwrap());
    shop.expect_fault("signatures").await;

    user.say("real").await;
    assert_eq!(shop.account.bot.wait_for_text("real").await, ["real"]);
    assert!(shop.faults().await.is_empty());
}

#[tokio::test]
async fn bodies_for_an_unknown_id_have_a_budget_and_reach_nobody() {
    let Shop { stack, account, .. } = Shop::open(json!({})).await;
    let stranger = account.channel.at(&format!("{}/line/made-up", stack.gateway.url()));
    let body = " ".repeat(1 << 20) + &stranger.body([account.user("Mai").stamp(event::text("stray"))]);
    let post = async || stranger.post_raw(body.clone()).await.status;
    eventually("one is stored", async || post().await == 200).await;
    eventually("the budget is spent", async || post().await == 429).await;

    account.user("Nok").say("real").await;
    drained(&stack).await;
    assert_eq!(account.bot.texts(), ["real"]);
}

#[tokio::test]
async fn chatwoot_is_proved_by_its_signature_or_the_token_and_only_ids_are_queued() {
    let stack = gateway_alone().await;
    let account = stack.hash_account(json!({"mboxWebhookSecret": "s3cret"})).await;
    let contact_inbox = json!({"source_id": "U1", "pubsub_token": "private-token"});
    let body =
        json!({"event": "conversation_status_changed", "inbox_id": account.inbox.id, "contact_inbox": contact_inbox})
            .to_string();
    let post = async |query: &str, signed: &str| {
        let digest =
            base64::Engine::decode(&base64::prelude::BASE64_STANDARD, line::sign("s3cret", signed.as_bytes())).unwrap();
        let request = http().post(format!("{}/chatwoot/{}{query}", stack.gateway.url(), account.webhook_id));
        let request = request
            .header("x-chatwoot-timestamp", "1767225900")
            .header("x-chatwoot-signature", format!("sha256={}", hex::encode(digest)));
        request.body(body.clone()).send().await.unwrap().status()
    };

    assert_eq!(post("", &body).await, 401);
    assert_eq!(post("?token=s3cre", "").await, 401);
    assert_eq!(queued(&stack).await, 0);
    assert_eq!(post("", &format!("1767225900.{body}")).await, 200);
    assert_eq!(post("?token=s3cret", "").await, 200);

    let stream = stack.jetstream().await.get_stream("line_webhook").await.unwrap();
    let stored = String::from_utf8_lossy(&stream.get_raw_message(2).await.unwrap().payload).into_owned();
    assert!(stored.contains("U1") && !stored.contains("private-token") && !stored.contains("s3cret"), "{stored}");
    assert!(!stack.logs().contains("s3cre"));
}

#[tokio::test]
async fn stalled_uploads_do_not_crowd_out_a_large_signed_body() {
    let stack = gateway_alone().await;
    let account = stack.hash_account(json!({})).await;
    let mut stalled = Vec::new();
    for _ in 0..100 {
        let mut socket = stack.gateway.connect().await;
        socket.send("POST /line/x HTTP/1.1\r\nhost: x\r\ncontent-length: 2000000\r\n\r\n{").await;
        stalled.push(socket);
    }
    let body = " ".repeat(100_000) + &account.channel.body([account.user("Mai").stamp(event::text("large"))]);
    assert_eq!(account.channel.post_raw(body).await.status, 200);
}
