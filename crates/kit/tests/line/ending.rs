//! Every way in which a session ends.

use std::time::{Duration, Instant};

use baton_kit::chatwoot::Kind;
use baton_kit::{Account, Binary, Fault, event, eventually, http, never, sleep_ms};
use serde_json::json;

use crate::{Shop, drained};

const SECOND: f64 = 1.0 / 60.0;

#[tokio::test]
async fn a_warning_is_armed_again_by_activity_and_the_timeout_comes_once() {
    let shop = Shop::open(json!({"mboxWarningMinutes": 1.5 * SECOND, "mboxTimeoutMinutes": 4.0 * SECOND, "mboxWarningMessage": "Still there?"})).await;
    let _second_worker = shop.stack.replica(Binary::Worker, &[]).await;
    let (inbox, user) = (&shop.account.inbox, shop.user_with_agent().await);
    user.wait_for_text("Still there?").await;
    let replied_at = Instant::now();
    inbox.reply(&user, "Hello");
    user.wait_for_text(Account::TIMEOUT).await;
    assert!(replied_at.elapsed() >= Duration::from_secs(4));

    // Chatwoot echoes the resolve.
    let conversation = inbox.wait_for_status(&user, "resolved").await;
    sleep_ms(300).await;
    drained(&shop.stack).await;
    assert_eq!(user.texts(), [Account::GREETING, "Still there?", "Hello", "Still there?", Account::TIMEOUT]);
    assert_eq!((inbox.conversation(&user).status, conversation.texts(Kind::Note).len()), ("resolved".into(), 1));
    assert_eq!(shop.end_reasons(&user).await, ["timeout"]);
}

#[tokio::test]
async fn with_no_answer_it_times_out_however_often_the_user_writes_and_stays_open() {
    let shop = Shop::open(json!({"mboxWaitMinutes": 2.0 * SECOND})).await;
    let (account, user) = (&shop.account, shop.user_with_agent().await);
    let mut said = vec!["agent".to_owned()];
    eventually("it times out", async || {
        said.push(said.len().to_string());
        user.say(said.last().unwrap()).await;
        user.texts().contains(&Account::TIMEOUT.into())
    })
    .await;

    let heard = || [account.inbox.texts_from(&user), account.bot.texts()].concat();
    eventually("each message has reached someone", async || heard().len() == said.len()).await;
    assert_eq!(heard(), said);
    shop.wait_for_deliveries("retrying", 0).await;
    assert_eq!(account.inbox.conversation(&user).status, "open");
    assert_eq!(shop.end_reasons(&user).await, ["unanswered"]);
}

#[tokio::test]
async fn a_shorter_timeout_applies_to_live_sessions() {
    let shop = Shop::open(json!({})).await;
    let user = shop.user_with_agent().await;
    shop.owner.patch(shop.account.path(""), json!({"mboxTimeoutMinutes": SECOND})).await.data();
    assert_eq!(shop.end_reasons(&user).await, ["timeout"]);
}

#[tokio::test]
async fn a_resolve_ends_it_by_webhook_or_by_polling() {
    for (poll_interval, has_webhook) in [("1h", true), ("200ms", false)] {
        let shop = Shop::with_env("CHATWOOT_POLL_INTERVAL", poll_interval, json!({})).await;
        let user = shop.user_with_agent().await;
        if !has_webhook {
            shop.stack.chatwoot.remove_webhooks();
        }
        shop.account.inbox.reply(&user, "Done");
        shop.account.inbox.resolve(&user);
        user.wait_for_text(Account::END).await;
        never(Duration::from_millis(1200), "the last reply takes over", async || shop.is_with_agent(&user).await).await;
        assert_eq!(shop.end_reasons(&user).await, ["resolved"]);
    }
}

#[tokio::test]
async fn a_late_resolve_of_an_earlier_session_spares_the_new_one() {
    let shop = Shop::open(json!({"mboxWebhookSecret": "s3cret"})).await;
    let (account, user) = (&shop.account, shop.user_with_agent().await);
    user.say("exit").await;
    let first = account.inbox.wait_for_status(&user, "resolved").await;
    user.say("agent").await;
    user.wait_for(3).await;

    let late = json!({"event": "conversation_status_changed", "id": first.id, "status": "resolved", "inbox_id": account.inbox.id, "contact_inbox": {"source_id": user.id}});
    let url = format!("{}/chatwoot/{}?token=s3cret", shop.stack.gateway.url(), account.webhook_id);
    assert_eq!(http().post(url).json(&late).send().await.unwrap().status(), 200);
    drained(&shop.stack).await;
    assert!(shop.is_with_agent(&user).await);
    assert_eq!(user.texts(), [Account::GREETING, Account::END, Account::GREETING]);
}

#[tokio::test]
async fn a_resolve_that_was_parked_spares_the_next_session() {
    let shop = Shop::open(json!({})).await;
    let user = shop.user_with_agent().await;
    shop.stack.chatwoot.fail("resolved", Fault::Status(500));
    user.say("exit").await;
    shop.wait_for_deliveries("retrying", 1).await;
    user.say("agent").await;
    user.wait_for(3).await;
    shop.stack.chatwoot.heal();
    user.say("again").await;
    shop.account.inbox.wait_for_text(&user, "again").await;
    assert_eq!(shop.account.inbox.conversations().iter().map(|it| &it.status).collect::<Vec<_>>(), ["open"]);
}

#[tokio::test]
async fn an_unfollow_ends_it_in_silence() {
    let shop = Shop::open(json!({})).await;
    let user = shop.user_with_agent().await;
    user.send(event::unfollow()).await;
    shop.account.inbox.wait_for_status(&user, "resolved").await;
    assert_eq!(shop.account.bot.wait_for(1).await[0]["type"], "unfollow");
    assert_eq!(shop.end_reasons(&user).await, ["unfollow"]);
    assert_eq!(shop.stack.line.calls("/message/").len(), 1);
    assert_eq!(shop.owner.get("/api/line/deliveries").await.data(), json!([]));
}

#[tokio::test]
async fn deleting_the_account_ends_its_sessions_and_stops_its_events() {
    let shop = Shop::open(json!({})).await;
    let user = shop.user_with_agent().await;
    assert_eq!(shop.owner.delete(shop.account.path("")).await.status, 200);
    user.wait_for_text(Account::END).await;
    shop.account.inbox.wait_for_status(&user, "resolved").await;
    let reasons =
        sqlx::query_scalar::<_, String>("SELECT end_reason FROM handoffs").fetch_all(&shop.stack.db).await.unwrap();
    assert_eq!((reasons, shop.is_with_agent(&user).await), (vec!["account-deleted".into()], false));

    user.say("anyone?").await;
    drained(&shop.stack).await;
    assert!(shop.account.bot.events().is_empty() && shop.account.hash(&shop.stack).await.is_empty());
    shop.owner.get(shop.account.path("")).await.error(404);
}

#[tokio::test]
async fn requests_stay_inside_chatwoots_rate_limit() {
    let shop = Shop::with_env("CHATWOOT_RATE_LIMIT", "240", json!({})).await;
    let user = shop.user_with_agent().await;
    shop.account.channel.post(crate::numbers(25).iter().map(|text| user.stamp(event::text(text)))).await;
    assert_eq!(shop.account.inbox.wait_for_text(&user, "24").await.len(), 26);
    let calls = shop.stack.chatwoot.calls("");
    assert!(calls[20].at - calls[0].at > Duration::from_secs(3), "twenty requests are the budget for five seconds");
}

#[tokio::test]
async fn a_reply_whose_webhook_was_lost_still_puts_the_timeout_off() {
    let shop = Shop::with_env("CHATWOOT_POLL_INTERVAL", "1h", json!({"mboxWaitMinutes": 2.0 * SECOND})).await;
    shop.stack.chatwoot.remove_webhooks();
    let user = shop.user_with_agent().await;
    shop.account.inbox.reply(&user, "Hello");
    never(Duration::from_secs(3), "it times out", async || !shop.is_with_agent(&user).await).await;
}

#[tokio::test]
async fn the_resolve_waits_for_chatwoot_to_file_the_last_message() {
    let shop = Shop::open(json!({})).await;
    let user = shop.user_with_agent().await;
    shop.stack.chatwoot.configure(|options| options.job_delay = Duration::from_millis(500));
    user.say("thanks").await;
    user.say("exit").await;
    shop.account.inbox.wait_for_text(&user, "thanks").await;
    shop.account.inbox.wait_for_status(&user, "resolved").await;
    assert_eq!(shop.account.inbox.conversations().len(), 1);
}
