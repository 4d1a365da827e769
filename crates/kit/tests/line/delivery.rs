//! From the queue to the bot and the forward URL.

use std::time::Duration;

use baton_kit::{Fault, Stack, event, eventually, never, sleep_ms};
use futures::future::join_all;
use serde_json::json;

use crate::{Shop, drained, numbers};

#[tokio::test]
async fn bytes_pass_untouched_and_an_odd_event_costs_no_other() {
    let Shop { stack, account, .. } = Shop::open(json!({})).await;
    let text = account.user("Mai").stamp(event::text("FACE✋")).to_string().replace("FACE", r"\uD83E\uDD28");
    let unknown = r#"{"type":"somethingNew","source":7,"weight":1.50}"#;
    let sent = account.channel.post_raw(format!(r#"{{"events":[ {text}, null, {unknown} ], "extra":true}}"#)).await;
    account.tap.wait_for(3).await;
    drained(&stack).await;

    let forwarded = account.tap.deliveries();
    assert_eq!(
        (forwarded.len(), &forwarded[0].body, Some(&forwarded[0].signature)),
        (1, &sent.body, sent.signature.as_ref())
    );
    let mut bodies: Vec<_> =
        account.bot.deliveries().iter().map(|it| String::from_utf8_lossy(&it.body).into_owned()).collect();
    let mut expected = [&*text, "null", unknown].map(|event| format!(r#"{{"events":[ {event} ], "extra":true}}"#));
    bodies.sort();
    expected.sort();
    assert_eq!(bodies, expected);
}

#[tokio::test]
async fn a_body_at_the_size_limit_is_delivered_and_leaves_nothing_in_the_stream() {
    let Shop { stack, account, .. } = Shop::open(json!({})).await;
    let user = account.user("Mai");
    for round in 1..=3 {
        let body = account.channel.body([user.stamp(event::text("large"))]);
        let sent = account.channel.post_patiently(" ".repeat((2 << 20) - body.len()) + &body).await;
        assert_eq!(sent.status, 200);
        account.tap.wait_for(round).await;
        assert!(account.tap.deliveries()[round - 1].body == sent.body);
    }
    drained(&stack).await;
}

#[tokio::test]
async fn a_redelivery_is_delivered_only_if_it_is_new() {
    let Shop { stack, account, .. } = Shop::open(json!({})).await;
    let user = account.user("Mai");
    account.bot.fail_times(1, "", Fault::Slow(Duration::from_millis(300)));
    let sent = user.say("once").await;
    assert_eq!(account.channel.redeliver(&sent).await.status, 200);
    drained(&stack).await;
    assert_eq!(account.channel.redeliver(&sent).await.status, 200);

    let mut unseen = user.stamp(event::text("unseen"));
    unseen["deliveryContext"]["isRedelivery"] = true.into();
    account.channel.post([unseen]).await;
    drained(&stack).await;
    assert_eq!(account.bot.texts(), ["once", "unseen"]);
    assert_eq!(account.tap.texts(), ["once", "unseen"]);
}

#[tokio::test]
async fn each_conversation_keeps_its_order_through_failures() {
    let Shop { account, .. } = &Shop::open(json!({})).await;
    for receiver in [&account.bot, &account.tap] {
        receiver.fail_times(2, r#""text":"3""#, Fault::Status(500));
        receiver.fail_times(3, r#""text":"5""#, Fault::Slow(Duration::from_millis(200)));
    }
    let users: Vec<_> = (0..6).map(|_| account.user("Mai")).collect();
    for (round, text) in numbers(12).iter().enumerate() {
        let events = users.iter().map(|user| user.stamp(event::text(text))).collect::<Vec<_>>();
        // Bodies that mix users tie their conversations together, for the forward URL.
        join_all(events.chunks(1 + round % 3).map(|events| account.channel.post(events.to_vec()))).await;
    }
    for receiver in [&account.bot, &account.tap] {
        receiver.wait_for(72).await;
        users.iter().for_each(|user| assert_eq!(receiver.texts_from(&user.id), numbers(12)));
    }
}

#[tokio::test]
async fn a_stalled_destination_delays_nobody_else() {
    let shop = Shop::open(json!({})).await;
    let (account, with_agent) = (&shop.account, shop.user_with_agent().await);
    let (stuck, other) = (account.user("Nok"), account.user("Ton"));
    account.bot.fail(&stuck.id, Fault::Stall);
    shop.stack.chatwoot.fail("", Fault::Stall);

    assert!(stuck.say("first").await.took.max(with_agent.say("waiting").await.took) < Duration::from_secs(1));
    stuck.say("second").await;
    other.say("through").await;
    assert_eq!(account.bot.wait_for_text("through").await, ["through"]);
    account.tap.wait_for_text("second").await;

    account.bot.heal();
    assert_eq!(account.bot.wait_for_text("second").await, ["through", "first", "second"]);
}

#[tokio::test]
async fn more_than_memory_holds_overflows_to_postgresql_and_drains_in_order() {
    let Shop { stack, account, .. } = Shop::open(json!({"forwardWebhookUrl": null})).await;
    let users: Vec<_> = (0..300).map(|_| account.user("Mai")).collect();
    account.bot.fail("", Fault::Stall);
    for text in numbers(8) {
        assert_eq!(account.channel.post(users.iter().map(|user| user.stamp(event::text(&text)))).await.status, 200);
    }
    let parked =
        async || sqlx::query_scalar::<_, i64>("SELECT count(*) FROM deliveries").fetch_one(&stack.db).await.unwrap();
    eventually("some are parked", async || parked().await > 0).await;

    account.bot.heal();
    eventually("none is parked", async || parked().await == 0).await;
    drained(&stack).await;
    let mut texts = std::collections::HashMap::<_, Vec<_>>::new();
    for event in account.bot.events() {
        texts
            .entry(event["source"]["userId"].to_string())
            .or_default()
            .push(event::text_of(&event).unwrap().to_owned());
    }
    assert_eq!(texts.into_values().collect::<Vec<_>>(), vec![numbers(8); 300]);
}

#[tokio::test]
async fn an_outage_is_probed_gently_told_once_and_drained_in_order() {
    let shop = Shop::with_env("DELIVERY_ALERT_AFTER", "1s", json!({})).await;
    let account = &shop.account;
    let users: Vec<_> = (0..20).map(|_| account.user("Mai")).collect();
    account.bot.fail("", Fault::Status(502));
    for text in ["secret plan", "b", "c"] {
        join_all(users.iter().map(|user| user.say(text))).await;
    }
    let parked = shop.wait_for_deliveries("retrying", 60).await;
    assert!(parked.iter().any(|it| it["lastError"] == "botWebhookUrl answered 502 Bad Gateway"), "{parked:?}");
    let readable = sqlx::query_scalar::<_, i64>(
        "SELECT count(*) FROM deliveries WHERE position('secret plan'::bytea IN payload) > 0",
    );
    assert_eq!(readable.fetch_one(&shop.stack.db).await.unwrap(), 0);
    shop.expect_fault("bot-down").await;
    let tries = account.bot.calls("").len();
    sleep_ms(1000).await;
    assert!(account.bot.calls("").len() - tries <= 3);
    assert_eq!(shop.stack.user("other").await.get("/api/line/deliveries").await.data(), json!([]));

    shop.stack.worker.restart().await;
    account.bot.heal();
    shop.wait_for_deliveries("retrying", 0).await;
    users.iter().for_each(|user| assert_eq!(account.bot.texts_from(&user.id), ["secret plan", "b", "c"]));
    assert!(shop.faults().await.is_empty());
}

#[tokio::test]
async fn after_the_window_it_is_a_dead_letter_that_can_be_replayed() {
    let shop = Shop::with_env("DELIVERY_RETRY_WINDOW", "300ms", json!({})).await;
    let (account, user) = (&shop.account, shop.account.user("Mai"));
    account.bot.fail("", Fault::Status(500));
    account.channel.post(numbers(4).iter().map(|text| user.stamp(event::text(text)))).await;
    let dead = shop.wait_for_deliveries("dead", 4).await;
    assert!(
        dead.iter()
            .all(|letter| letter["lastError"].as_str().unwrap().contains("500") && letter["chats"] == json!([user.id]))
    );

    account.bot.heal();
    let path = |index: usize| format!("/api/line/deliveries/{}", dead[index]["id"].as_str().unwrap());
    let other = shop.stack.user("other").await;
    other.post(path(1) + "/replay", json!({})).await.error(404);
    other.delete(path(1)).await.error(404);
    shop.owner.post(path(1) + "/replay", json!({})).await.data();
    account.bot.wait_for_text("2").await;
    assert_eq!(shop.owner.delete(path(0)).await.status, 200);
    shop.wait_for_deliveries("retrying", 0).await;
    assert_eq!(shop.owner.post("/api/line/deliveries/replay", json!({})).await.data(), json!({"replayed": 2}));
    assert_eq!(account.bot.wait_for_text("1").await, ["2", "0", "1"]);
}

#[tokio::test]
async fn an_event_that_alone_keeps_failing_dies_early_and_unblocks_its_conversation() {
    let shop = Shop::open(json!({})).await;
    let (user, other) = (shop.account.user("Mai"), shop.account.user("Nok"));
    shop.account.bot.fail("poison", Fault::Status(500));
    user.say("poison").await;
    user.say("next").await;
    eventually("it is a dead letter", async || {
        other.say("fine").await;
        sleep_ms(100).await;
        // Each retry is hurried, in place of waiting out the backoff.
        for letter in shop.deliveries("retrying").await {
            shop.owner.post(format!("/api/line/deliveries/{}/replay", letter["id"].as_str().unwrap()), json!({})).await;
        }
        shop.account.bot.texts_from(&user.id) == ["next"]
    })
    .await;
    assert_eq!(shop.wait_for_deliveries("dead", 1).await.len(), 1);
}

#[tokio::test]
async fn what_is_parked_for_the_bot_waits_while_an_agent_has_the_user() {
    let shop = Shop::open(json!({})).await;
    let (account, user) = (&shop.account, shop.account.user("Mai"));
    account.bot.fail("", Fault::Status(500));
    user.say("anyone?").await;
    user.say("agent").await;
    account.inbox.wait_for_text(&user, "agent").await;
    account.bot.heal();
    never(Duration::from_millis(2500), "the bot hears it", async || !account.bot.events().is_empty()).await;

    user.say("exit").await;
    user.say("back").await;
    assert_eq!(account.bot.wait_for_text("back").await, ["anyone?", "back"]);
}

#[tokio::test]
async fn a_hash_cannot_send_events_to_an_address_that_is_not_allowed() {
    let stack = Stack::builder().env("OUTBOUND_ALLOW", "").start().await;
    let (admin, account) = (stack.admin().await, stack.hash_account(json!({})).await);
    account.write_hash(&stack, &json!({"botWebhookUrl": account.bot.url().replace("127.0.0.1", "localhost")})).await;
    account.user("Mai").say("hello").await;
    eventually("both are refused", async || {
        let letters = admin.get("/api/line/deliveries").await.data();
        letters
            .as_array()
            .unwrap()
            .iter()
            .filter(|letter| letter["lastError"].to_string().contains("OUTBOUND_ALLOW"))
            .count()
            == 2
    })
    .await;
    assert!(account.bot.calls("").is_empty() && account.tap.calls("").is_empty());
}

#[tokio::test]
async fn what_waits_for_a_handoff_outlasts_the_retry_window() {
    let shop = Shop::with_env("DELIVERY_RETRY_WINDOW", "4s", json!({})).await;
    let (account, user) = (&shop.account, shop.account.user("Mai"));
    account.bot.fail("", Fault::Status(500));
    account.channel.post(["0", "1", "agent"].map(|text| user.stamp(event::text(text)))).await;
    account.inbox.wait_for_text(&user, "agent").await;
    account.user("Nok").say("doomed").await;
    shop.wait_for_deliveries("dead", 1).await;

    account.bot.heal();
    user.say("exit").await;
    assert_eq!(account.bot.wait_for_text("1").await, numbers(2));
}
