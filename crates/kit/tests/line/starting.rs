//! Every way in which an agent gets a conversation.

use std::time::Duration;

use baton_kit::chatwoot::Kind;
use baton_kit::{Account, Fault, Stack, Via, event, eventually};
use chrono::Datelike;
use fred::prelude::{HashesInterface, KeysInterface};
use serde_json::json;

use crate::{Shop, drained};

#[tokio::test]
async fn a_keyword_hands_over_and_the_exit_keyword_hands_back() {
    let shop = Shop::open(json!({})).await;
    shop.stack.chatwoot.configure(|options| options.drops_underscore_headers = true);
    let (account, user) = (&shop.account, shop.account.user("Mai"));
    user.say("hi bot").await;
    let keyword = user.say("Agent!").await;
    user.say("hello").await;
    assert_eq!(account.inbox.wait_for_text(&user, "hello").await, ["Agent!", "hello"]);
    assert_eq!(user.wait_for_text(Account::GREETING).await.via, Via::Reply);
    assert_eq!(account.inbox.conversation(&user).contact_name, "Mai");
    assert_eq!(shop.stack.redis_client().await.ttl::<i64, _>(account.mode_key(&shop.stack, &user)).await.unwrap(), -1);

    user.say("EXIT").await;
    user.say("hi again").await;
    account.channel.redeliver(&keyword).await;
    let conversation = account.inbox.wait_for_status(&user, "resolved").await;
    drained(&shop.stack).await;
    assert!(conversation.texts(Kind::Note).last().unwrap().contains("exit keyword"));
    assert_eq!(conversation.texts(Kind::Incoming), ["Agent!", "hello"]);
    assert_eq!(account.bot.texts(), ["hi bot", "hi again"]);
    assert_eq!(account.tap.texts(), ["hi bot", "Agent!", "hello", "EXIT", "hi again"]);
    assert_eq!(user.texts(), [Account::GREETING, Account::END]);
    assert_eq!(shop.end_reasons(&user).await, ["exit-keyword"]);
}

#[tokio::test]
async fn one_body_is_split_between_an_agent_and_the_bot() {
    let shop = Shop::open(json!({})).await;
    let (account, with_agent, with_bot) = (&shop.account, shop.user_with_agent().await, shop.account.user("Nok"));
    let in_group = with_agent.in_group(&account.channel.group());
    account
        .channel
        .post([
            with_bot.stamp(event::text("B")),
            with_agent.stamp(event::text("A")),
            in_group.stamp(event::text("agent")),
        ])
        .await;
    account.inbox.wait_for_text(&with_agent, "A").await;
    drained(&shop.stack).await;
    assert_eq!((account.bot.texts_from(&with_bot.id), account.bot.events().len()), (vec!["B".into()], 2));
    assert_eq!(
        (account.inbox.texts_from(&with_agent), account.inbox.conversations().len()),
        (vec!["agent".into(), "A".into()], 1)
    );
}

#[tokio::test]
async fn a_user_never_has_a_second_open_conversation() {
    let shop = Shop::open(json!({})).await;
    for is_locked in [false, true] {
        shop.stack
            .chatwoot
            .configure(|options| (options.lock_to_single_conversation, options.has_agent_bot) = (is_locked, true));
        let (inbox, user) = (&shop.account.inbox, shop.user_with_agent().await);
        for text in ["exit", "agent", "exit", "agent", "agent", "done"] {
            user.say(text).await;
        }
        inbox.wait_for_text(&user, "done").await;
        drained(&shop.stack).await;
        let statuses: Vec<_> =
            inbox.conversations_of(&user).into_iter().map(|it| it.status).filter(|it| it != "resolved").collect();
        assert_eq!(statuses, ["open"], "locked: {is_locked}");
        assert!(shop.is_with_agent(&user).await);
    }
}

#[tokio::test]
async fn a_bot_can_ask_for_a_human_and_end_the_session() {
    let shop = Shop::open(json!({})).await;
    let (account, user) = (&shop.account, shop.account.user("Mai"));
    let ask = json!({"userId": user.id, "teamId": 8});
    let started = shop.owner.post(account.path("/handoffs"), ask.clone()).await.data();
    assert_eq!((&started["outcome"], &started["handoff"]["origin"]), (&json!("with-agent"), &json!("api")));
    assert!(shop.is_with_agent(&user).await);
    assert_eq!(account.inbox.conversation(&user).team_id, Some(8));
    assert_eq!(
        shop.owner.post(account.path("/handoffs"), ask.clone()).await.data()["handoff"]["id"],
        started["handoff"]["id"]
    );
    assert_eq!(shop.owner.get(account.path("/handoffs?state=live")).await.data()[0]["userId"], user.id);
    shop.stack.user("other").await.post(account.path("/handoffs"), ask).await.error(404);
    assert!(
        shop.owner.post(account.path("/handoffs"), json!({"userId": "C123"})).await.error(400).starts_with("userId")
    );

    let path = account.path(&format!("/handoffs/{}", user.id));
    assert_eq!(shop.owner.delete(&path).await.data()["handoff"]["endReason"], "api");
    shop.owner.delete(&path).await.error(404);
    user.wait_for(2).await;
    assert_eq!(user.texts(), [Account::GREETING, Account::END]);
    account.inbox.wait_for_status(&user, "resolved").await;
}

#[tokio::test]
async fn an_agent_who_writes_first_takes_over_with_or_without_the_webhook() {
    let shop = Shop::with_env("CHATWOOT_POLL_INTERVAL", "200ms", json!({})).await;
    let inbox = &shop.account.inbox;
    for has_webhook in [true, false] {
        let user = shop.account.user("Mai");
        inbox.open(&user);
        inbox.write(&user, Kind::Note, "only a note");
        inbox.reply(&user, "How can I help?");
        shop.account.wait_for_agent_mode(&shop.stack, &user).await;
        user.say("like this").await;
        inbox.wait_for_text(&user, "like this").await;
        assert_eq!(user.texts(), ["How can I help?"], "webhook: {has_webhook}");
        shop.stack.chatwoot.remove_webhooks();
    }
    assert!(shop.account.bot.events().is_empty());
}

#[tokio::test]
async fn an_agent_who_writes_after_the_end_reopens_the_conversation() {
    let shop = Shop::open(json!({})).await;
    let (inbox, user) = (&shop.account.inbox, shop.user_with_agent().await);
    user.say("exit").await;
    inbox.wait_for_status(&user, "resolved").await;
    inbox.reply(&user, "One more thing");
    shop.account.wait_for_agent_mode(&shop.stack, &user).await;
    assert_eq!(inbox.conversation(&user).status, "open");
}

#[tokio::test]
async fn without_chatwoot_the_user_is_told_and_an_agent_sees_the_request_later() {
    let shop = Shop::open(json!({"mboxUnavailableMessage": "Sorry, not now"})).await;
    let (account, user) = (&shop.account, shop.account.user("Mai"));
    shop.stack.chatwoot.fail("", Fault::Respond(502, "<html>Bad gateway</html>".into()));
    user.say("agent").await;
    user.say("hello").await;
    user.wait_for_text("Sorry, not now").await;
    assert_eq!(account.bot.wait_for_text("hello").await, ["hello"]);
    assert!(!shop.is_with_agent(&user).await);

    shop.stack.chatwoot.heal();
    assert_eq!(account.inbox.wait_for_text(&user, "agent").await, ["agent"]);
    shop.wait_for_deliveries("retrying", 0).await;
    assert!(account.inbox.conversation(&user).texts(Kind::Note).last().unwrap().contains("still with the bot"));
    assert!(!shop.is_with_agent(&user).await);
}

#[tokio::test]
async fn outside_opening_hours_the_request_is_filed() {
    let other_day = (chrono::Utc::now().weekday().num_days_from_sunday() + 3) % 7;
    let hours = json!({"timezone": "UTC", "ranges": [{"days": [other_day], "from": "00:00", "to": "24:00"}]});
    let shop = Shop::open(json!({"mboxHours": hours, "mboxClosedMessage": "We are closed"})).await;
    let user = shop.user_with_agent().await;
    user.say("hello").await;
    shop.account.bot.wait_for_text("hello").await;
    assert_eq!((user.texts(), shop.is_with_agent(&user).await), (vec!["We are closed".into()], false));

    shop.account.inbox.reply(&user, "Good morning");
    shop.account.wait_for_agent_mode(&shop.stack, &user).await;
}

#[tokio::test]
async fn the_owner_hears_when_chatwoot_drops_the_first_message() {
    let shop = Shop::open(json!({})).await;
    shop.stack.chatwoot.configure(|options| options.drops_messages = true);
    shop.account.user("Mai").say("agent").await;
    shop.expect_fault("chatwoot-drops").await;

    shop.stack
        .chatwoot
        .configure(|options| (options.drops_messages, options.job_delay) = (false, Duration::from_millis(300)));
    shop.user_with_agent().await;
    eventually("the fault is cleared", async || shop.faults().await.is_empty()).await;
}

#[tokio::test]
async fn a_key_that_another_system_wrote_is_adopted_and_the_rest_left_alone() {
    let stack = Stack::start().await;
    let account = stack.hash_account(json!({"mboxTimeoutMinutes": "0.03", "mboxWaitMinutes": "soon"})).await;
    let (redis, [writes, released, silent]) =
        (stack.redis_client().await, ["Mai", "Nok", "Ton"].map(|name| account.user(name)));
    for user in [&writes, &released, &silent] {
        redis.hset::<(), _, _>(account.mode_key(&stack, user), ("agentName", "Ann")).await.unwrap();
    }
    for user in [&writes, &released] {
        user.say("hello").await;
        account.inbox.wait_for_text(user, "hello").await;
    }
    redis.del::<(), _>(account.mode_key(&stack, &released)).await.unwrap();
    released.say("free").await;

    assert_eq!(account.bot.wait_for_text("free").await, ["free"]);
    writes.wait_for_text(Account::TIMEOUT).await;
    assert!(account.mode(&stack, &writes).await.is_empty() && released.texts().is_empty());
    assert_eq!(account.mode(&stack, &silent).await.len(), 1);
    assert_eq!(stack.worker.log().matches("mboxWaitMinutes must be").count(), 1);
}

#[tokio::test]
async fn a_second_handoff_goes_where_that_version_of_chatwoot_files_messages() {
    let shop = Shop::open(json!({})).await;
    for (is_old, statuses) in [(false, &["resolved", "open"][..]), (true, &["open"])] {
        shop.stack.chatwoot.configure(|options| options.files_under_oldest = is_old);
        let (inbox, user) = (&shop.account.inbox, shop.user_with_agent().await);
        inbox.resolve(&user);
        user.wait_for(2).await;
        user.say("agent?").await;
        inbox.wait_for_text(&user, "agent?").await;
        assert_eq!(inbox.conversations_of(&user).iter().map(|it| &*it.status).collect::<Vec<_>>(), statuses);
    }
}
