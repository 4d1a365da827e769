//! What Baton says to users, when LINE misbehaves.

use std::time::Duration;

use baton_kit::{Account, Fault, Via, eventually, sleep_ms};
use serde_json::json;

use crate::{Shop, drained};

#[tokio::test]
async fn a_spent_reply_token_becomes_one_push_under_one_retry_key() {
    let shop = Shop::open(json!({})).await;
    shop.account.channel.set_reply_window(Duration::ZERO);
    shop.stack.line.fail_times(1, "/push", Fault::FailAfterwards(500));
    let user = shop.user_with_agent().await;
    let pushes = shop.stack.line.wait_for_calls("/push", 2).await;
    shop.wait_for_deliveries("retrying", 0).await;
    assert_eq!(pushes[0].header("x-line-retry-key"), pushes[1].header("x-line-retry-key"));
    assert_eq!(user.received().iter().map(|it| it.via).collect::<Vec<_>>(), [Via::Push]);
    assert!(shop.deliveries("dead").await.is_empty());
}

#[tokio::test]
async fn a_reply_whose_answer_never_comes_is_not_pushed_as_well() {
    let shop = Shop::open(json!({})).await;
    shop.stack.line.fail_times(1, "/reply", Fault::Unanswered);
    let user = shop.user_with_agent().await;
    shop.stack.line.wait_for_calls("/reply", 2).await;
    shop.wait_for_deliveries("retrying", 0).await;
    assert_eq!(user.texts(), [Account::GREETING]);
    assert!(shop.stack.line.calls("/push").is_empty() && shop.deliveries("dead").await.is_empty());
}

#[tokio::test]
async fn a_rate_limit_is_waited_out() {
    let shop = Shop::open(json!({})).await;
    shop.account.channel.throttle(2);
    assert_eq!(shop.user_with_agent().await.texts(), [Account::GREETING]);
    assert!(shop.faults().await.is_empty());
}

#[tokio::test]
async fn a_spent_quota_is_told_once_and_not_retried() {
    let shop = Shop::open(json!({})).await;
    let channel = &shop.account.channel;
    channel.set_reply_window(Duration::ZERO);
    channel.set_quota(Some(0));
    for name in ["Mai", "Nok"] {
        shop.account.user(name).say("agent").await;
    }
    shop.wait_for_deliveries("dead", 2).await;
    shop.expect_fault("quota").await;
    sleep_ms(1200).await;
    assert_eq!(shop.stack.line.calls("/push").len(), 2);

    channel.set_quota(None);
    shop.owner.post("/api/line/deliveries/replay", json!({})).await.data();
    eventually("both are greeted", async || channel.received().len() == 2 && shop.faults().await.is_empty()).await;
}

#[tokio::test]
async fn a_revoked_token_is_told_once_and_no_credential_is_logged() {
    let shop = Shop::with_env("RUST_LOG", "warn,baton=trace", json!({})).await;
    let new_token = shop.account.channel.reissue_token();
    let user = shop.account.user("Mai");
    user.say("agent").await;
    shop.expect_fault("access-token").await;
    shop.wait_for_deliveries("dead", 1).await;

    shop.owner.patch(shop.account.path(""), json!({"channelAccessToken": new_token})).await.data();
    sleep_ms(1000).await;
    shop.owner.post("/api/line/deliveries/replay", json!({})).await.data();
    user.wait_for_text(Account::GREETING).await;
    drained(&shop.stack).await;
    let seen = [shop.stack.logs(), shop.stack.worker.metrics().await, shop.stack.gateway.metrics().await].concat();
    for secret in ["channelSecret", "channelAccessToken", "mboxApiToken", "mboxWebhookSecret"] {
        assert!(!seen.contains(shop.account.fields[secret].as_str().unwrap()), "{secret}");
    }
}
