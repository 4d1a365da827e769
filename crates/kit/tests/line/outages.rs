//! Servers and workers that go away, and the cache that comes back.

use std::time::Duration;

use baton_kit::{Account, Binary, Fault, Proxy, Replica, Stack, eventually, eventually_within, never, sleep_ms};
use fred::prelude::{HashesInterface, KeysInterface};
use futures::future::join_all;
use serde_json::json;

use crate::{Shop, drained, flush_redis, numbers};

#[tokio::test]
async fn an_event_is_stored_while_redis_is_down_and_delivered_afterwards() {
    let shop = Shop::open(json!({})).await;
    let (with_agent, with_bot) = (shop.user_with_agent().await, shop.account.user("Nok"));
    shop.stack.redis.stop().await;
    with_bot.say("first").await;
    // A gateway that starts now has never seen the account's secret.
    shop.stack.gateway.restart().await;
    with_bot.say("second").await;
    with_agent.say("still there?").await;

    shop.stack.redis.start().await;
    shop.account.inbox.wait_for_text(&with_agent, "still there?").await;
    assert_eq!(shop.account.bot.wait_for_text("second").await, ["first", "second"]);
    assert!(shop.is_with_agent(&with_agent).await);
}

#[tokio::test]
async fn a_keyword_that_comes_again_after_a_flush_is_not_obeyed_again() {
    let shop = Shop::open(json!({})).await;
    let user = shop.account.user("Mai");
    let (ask, exit) = (user.say("agent").await, user.say("exit").await);
    let repeat = async |sent| {
        drained(&shop.stack).await;
        flush_redis(&shop.stack).await;
        shop.account.channel.redeliver(sent).await;
    };

    repeat(&ask).await;
    user.say("to the bot").await;
    shop.account.bot.wait_for_text("to the bot").await;

    user.say("agent").await;
    repeat(&exit).await;
    user.say("to the agent").await;
    shop.account.inbox.wait_for_text(&user, "to the agent").await;
}

#[tokio::test]
async fn an_unfinished_event_among_finished_ones_outlives_its_worker_and_a_command_is_not_run_again() {
    let shop = Shop::open(json!({})).await;
    let (stack, account) = (&shop.stack, &shop.account);
    // Nobody reads these. With a second subject in the stream, NATS finds messages by its index.
    for _ in 0..4 {
        stack.jetstream().await.publish("line_webhook.other", "".into()).await.unwrap().await.unwrap();
    }
    account.bot.fail("first", Fault::Slow(Duration::from_secs(3)));
    account.bot.fail("second", Fault::Stall);
    for text in ["first", "second", "third"] {
        account.user(text).say(text).await;
    }
    let user = account.user("Mai");
    shop.owner.post(account.path("/handoffs"), json!({"userId": user.id})).await.data();
    user.say("exit").await;
    user.wait_for_text(Account::END).await;
    account.bot.wait_for_text("first").await;
    eventually("the first is removed", async || {
        stack.jetstream().await.get_stream("line_webhook").await.unwrap().get_raw_message(5).await.is_err()
    })
    .await;

    stack.worker.kill().await;
    account.bot.heal();
    stack.worker.start().await;
    account.bot.wait_for_text("second").await;
    user.say("to the bot").await;
    account.bot.wait_for_text("to the bot").await;
    assert_eq!(shop.end_reasons(&user).await, ["exit-keyword"]);
}

#[tokio::test]
async fn a_flush_costs_no_session_and_no_account() {
    let shop = Shop::open(json!({})).await;
    let (stack, user) = (&shop.stack, shop.user_with_agent().await);
    let (foreign, deleted) = (stack.hash_account(json!({})).await, stack.hash_account(json!({})).await);
    for account in [&foreign, &deleted] {
        account.user("Nok").say("hello").await;
        account.bot.wait_for(1).await;
    }
    let hashes = (shop.account.hash(stack).await, foreign.hash(stack).await);
    stack.redis_client().await.del::<(), _>(deleted.config_key(stack)).await.unwrap();
    sleep_ms(600).await;
    deleted.user("Nok").say("too late").await;
    drained(stack).await;

    flush_redis(stack).await;
    user.say("next").await;
    shop.account.inbox.wait_for_text(&user, "next").await;
    assert!(shop.is_with_agent(&user).await && shop.account.bot.events().is_empty());
    eventually("the hashes are back", async || (shop.account.hash(stack).await, foreign.hash(stack).await) == hashes)
        .await;
    never(Duration::from_millis(1200), "a deleted hash is back", async || !deleted.hash(stack).await.is_empty()).await;

    stack.worker.stop().await;
    flush_redis(stack).await;
    user.say("after a restart").await;
    stack.worker.start().await;
    shop.account.inbox.wait_for_text(&user, "after a restart").await;
    assert_eq!(user.texts(), [Account::GREETING]);
}

#[tokio::test]
async fn a_missing_hash_is_warmed_and_a_foreign_one_gains_only_the_new_fields() {
    let shop = Shop::with_env("REDIS_TTL", "500", json!({})).await;
    let (stack, account, redis) = (&shop.stack, &shop.account, shop.stack.redis_client().await);
    let (key, user) = (account.config_key(stack), account.user("Mai"));
    redis.del::<(), _>(&key).await.unwrap();
    let body = account.channel.body([user.stamp(baton_kit::event::text("forged"))]);
    account.channel.post_signed(body.clone(), Some(&baton_kit::line::sign("guess", body.as_bytes()))).await;
    user.say("hello").await;
    assert_eq!(account.bot.wait_for_text("hello").await, ["hello"]);
    eventually("it is warmed", async || redis.ttl::<i64, _>(&key).await.unwrap() > 400).await;

    let replace = redis.pipeline();
    replace.del::<(), _>(&key).await.unwrap();
    replace
        .hset::<(), _, _>(&key, [("lineOaId", account.line_oa_id.to_string()), ("theirs", "kept".into())])
        .await
        .unwrap();
    replace.all::<()>().await.unwrap();
    sleep_ms(600).await;
    user.say("agent").await;
    account.bot.wait_for_text("agent").await;
    let mut fields: Vec<_> = account.hash(stack).await.into_keys().collect();
    fields.sort();
    assert_eq!(fields, ["botWebhookUrl", "channelSecret", "lineOaId", "mboxWebhookSecret", "theirs"]);
}

#[tokio::test]
async fn events_wait_for_a_hash_to_get_its_secret() {
    let stack = Stack::start().await;
    let (admin, account) = (stack.admin().await, stack.hash_account(json!({"channelSecret": null})).await);
    let user = account.user("Mai");
    for text in numbers(40) {
        user.say(&text).await;
    }
    eventually("an admin is told", async || admin.get("/api/notifications").await.text.contains("channelSecret")).await;
    assert_eq!(admin.get("/api/line/deliveries").await.data()[0]["destination"], "unverified");
    assert!(account.bot.events().is_empty() && account.tap.events().is_empty());

    account.write_hash(&stack, &json!({"channelSecret": account.channel.secret()})).await;
    user.say("40").await;
    assert_eq!(account.bot.wait_for_text("40").await, numbers(41));
    eventually("none waits", async || admin.get("/api/line/deliveries").await.data() == json!([])).await;
}

#[tokio::test]
async fn an_event_that_waited_for_a_secret_is_kept_until_the_bot_has_it() {
    let stack = Stack::start().await;
    let (admin, account) = (stack.admin().await, stack.hash_account(json!({"channelSecret": null})).await);
    let waiting = async || admin.get("/api/line/deliveries").await.data().as_array().unwrap().len();
    account.bot.fail("", Fault::Stall);
    account.user("Mai").say("hello").await;
    eventually("it is parked", async || waiting().await == 1).await;
    account.write_hash(&stack, &json!({"channelSecret": account.channel.secret()})).await;
    account.bot.wait_for_calls("hello", 1).await;

    // This has the worker look again at what is parked.
    admin.post("/api/line/deliveries/replay", json!({})).await.data();
    sleep_ms(2500).await;
    stack.worker.kill().await;
    account.bot.heal();
    stack.worker.start().await;
    eventually_within(Duration::from_secs(30), "it is sent again", async || account.bot.texts() == ["hello"]).await;
}

#[tokio::test]
async fn a_body_that_only_an_earlier_secret_verified_waits_for_its_owners_word() {
    let shop = Shop::open(json!({})).await;
    let (account, user) = (&shop.account, shop.account.user("Mai"));
    shop.stack.worker.stop().await;
    user.say("routed").await;
    flush_redis(&shop.stack).await;
    sleep_ms(600).await;
    user.say("unrouted").await;
    shop.owner.patch(account.path(""), json!({"channelSecret": account.channel.reissue_secret()})).await.data();
    shop.stack.worker.start().await;

    let is_unverified = |letter: &serde_json::Value| letter["destination"] == "unverified";
    eventually("it is a dead letter", async || shop.deliveries("dead").await.iter().any(is_unverified)).await;
    assert_eq!(account.bot.wait_for_text("routed").await, ["routed"]);
    shop.owner.post("/api/line/deliveries/replay", json!({})).await.data();
    account.bot.wait_for_text("unrouted").await;
}

#[tokio::test]
async fn an_account_that_does_not_open_stops_nothing() {
    let Shop { stack, account, .. } = Shop::open(json!({})).await;
    sqlx::query("UPDATE line_accounts SET fields = 'damaged'").execute(&stack.db).await.unwrap();
    stack.worker.restart().await;
    account.user("Mai").say("hello").await;
    account.bot.wait_for_text("hello").await;
}

#[tokio::test]
async fn a_session_does_not_time_out_past_messages_that_an_outage_held_up() {
    let shop = Shop::open(json!({"mboxTimeoutMinutes": 0.05})).await;
    let user = shop.user_with_agent().await;
    shop.stack.redis.stop().await;
    for text in numbers(8) {
        user.say(&text).await;
        sleep_ms(500).await;
    }
    shop.stack.redis.start().await;
    assert_eq!(shop.account.inbox.wait_for_text(&user, "7").await[1..], numbers(8));
}

#[tokio::test]
async fn a_session_that_is_resolved_meanwhile_still_gets_what_was_queued_for_its_agent() {
    let shop = Shop::open(json!({"forwardWebhookUrl": null})).await;
    let (account, user) = (&shop.account, shop.user_with_agent().await);
    shop.stack.worker.stop().await;
    let crowd = Vec::from_iter(numbers(100).iter().map(|name| account.user(name)));
    for text in numbers(40) {
        let body = account.channel.body(crowd.iter().map(|user| user.stamp(baton_kit::event::text(&text))));
        assert_eq!(account.channel.post_raw(body).await.status, 200);
    }
    user.say("one more thing").await;
    account.inbox.resolve(&user);

    shop.stack.worker.start().await;
    let texts = || account.inbox.texts_from(&user);
    eventually_within(Duration::from_secs(60), "the agent has it", async || texts().len() == 2).await;
    assert!(account.bot.texts_from(&user.id).is_empty());
}

#[tokio::test]
async fn keywords_that_wait_behind_a_silent_chatwoot_do_not_each_wait_for_it() {
    let shop = Shop::open(json!({})).await;
    let user = shop.account.user("Mai");
    shop.stack.chatwoot.fail("", Fault::Stall);
    for _ in 0..30 {
        user.say("agent").await;
    }
    user.say("hello").await;
    // One after another, they would take minutes.
    let has_it = async || shop.account.bot.texts() == ["hello"];
    eventually_within(Duration::from_secs(60), "the bot has what came after", has_it).await;
}

#[tokio::test]
async fn partitions_are_shared_and_move_when_a_worker_dies() {
    let stack = Stack::start().await;
    let second = stack.replica(Binary::Worker, &[]).await;
    eventually("each has half", async || second.metric("baton_partitions_owned", &[]).await == 4.0).await;
    let accounts = join_all((0..12).map(|_| stack.hash_account(json!({"forwardWebhookUrl": null})))).await;
    let users: Vec<_> = accounts.iter().map(|account| account.user("Mai")).collect();
    accounts.iter().for_each(|account| account.bot.fail(r#""text":"3""#, Fault::Stall));
    for text in numbers(6) {
        join_all(users.iter().map(|user| user.say(&text))).await;
    }
    join_all(accounts.iter().map(|account| account.bot.wait_for_calls(r#""text":"3""#, 1))).await;
    sleep_ms(200).await;

    stack.worker.kill().await;
    accounts.iter().for_each(|account| account.bot.heal());
    let all_arrived = async || accounts.iter().all(|account| account.bot.texts().contains(&"5".into()));
    eventually_within(Duration::from_secs(20), "the other worker takes over", all_arrived).await;
    for account in &accounts {
        let mut texts = account.bot.texts();
        // Only the event that was under way may come twice.
        texts.dedup_by(|next, last| next == last && last == "3");
        assert_eq!(texts, numbers(6));
    }
}

#[tokio::test]
async fn a_worker_that_alone_has_lost_redis_or_nats_gives_up_its_partitions() {
    let lose = async |setting| {
        let stack = Stack::builder().only([Binary::Gateway, Binary::Worker]).start().await;
        let server = if setting == "REDIS_URL" { &stack.redis } else { &stack.nats };
        let link = Proxy::to(server.address());
        let second = stack.replica(Binary::Worker, &[(setting, &server.url_at(link.address()))]).await;
        let owns = async |worker: &Replica, count| worker.metric("baton_partitions_owned", &[]).await == count;
        eventually("each has half", async || owns(&second, 4.0).await).await;

        link.cut();
        eventually_within(Duration::from_secs(40), "the other has all", async || owns(&stack.worker, 8.0).await).await;
        link.restore();
        eventually("each has half again", async || owns(&second, 4.0).await).await;
    };
    join_all(["REDIS_URL", "NATS_URL"].map(lose)).await;
}

#[tokio::test]
async fn an_outage_that_all_workers_share_moves_no_partition() {
    let stack = Stack::builder().only([Binary::Gateway, Binary::Worker]).start().await;
    let second = stack.replica(Binary::Worker, &[]).await;
    eventually("each has half", async || second.metric("baton_partitions_owned", &[]).await == 4.0).await;
    stack.redis.stop().await;
    let count = async |query| sqlx::query_scalar::<_, i64>(query).fetch_one(&stack.db).await.unwrap();
    let epochs = async || count("SELECT sum(epoch)::int8 FROM partition_leases WHERE held_until > now()").await;
    let before = epochs().await;

    let long_gone =
        async || count("SELECT count(*) FROM workers WHERE alive_until > now() - interval '7 s'").await == 0;
    eventually_within(Duration::from_secs(40), "a lease would have lapsed", long_gone).await;
    assert_eq!(epochs().await, before);
}

#[tokio::test]
async fn a_message_that_stays_behind_the_reader_is_read_again_and_not_delivered_again() {
    let shop = Shop::open(json!({})).await;
    let (jetstream, user) = (shop.stack.jetstream().await, shop.account.user("Mai"));
    // NATS then answers a deletion as it does for a message that is gone.
    let mut config = jetstream.get_stream("line_webhook").await.unwrap().cached_info().config.clone();
    config.deny_delete = true;
    jetstream.update_stream(config).await.unwrap();

    user.say("first").await;
    let is_read_again = async || shop.stack.worker.metric("baton_events_total", &["repeat"]).await > 0.0;
    eventually_within(Duration::from_secs(40), "it is read again", is_read_again).await;
    user.say("second").await;
    assert_eq!(shop.account.bot.wait_for_text("second").await, ["first", "second"]);
}

#[tokio::test]
async fn what_a_handoff_still_owed_is_sent_after_a_crash() {
    let shop = Shop::open(json!({})).await;
    let user = shop.user_with_agent().await;
    let owed = || sqlx::query_scalar::<_, i64>("SELECT count(*) FROM handoff_outbox").fetch_one(&shop.stack.db);
    eventually("the start owes nothing", async || owed().await.unwrap() == 0).await;
    let mode = shop.account.mode(&shop.stack, &user).await;
    shop.stack.line.fail("", Fault::Stall);
    shop.stack.chatwoot.fail("", Fault::Stall);
    user.say("exit").await;
    shop.account.wait_for_bot_mode(&shop.stack, &user).await;
    drained(&shop.stack).await;
    shop.stack.worker.kill().await;
    sleep_ms(100).await;
    shop.stack.line.heal();
    shop.stack.chatwoot.heal();
    // As if it had died before it deleted the key.
    shop.stack.redis_client().await.hset::<(), _, _>(shop.account.mode_key(&shop.stack, &user), mode).await.unwrap();

    shop.stack.worker.start().await;
    eventually_within(Duration::from_secs(20), "the goodbye", async || user.texts().len() == 2).await;
    shop.account.inbox.wait_for_status(&user, "resolved").await;
    assert_eq!(shop.end_reasons(&user).await, ["exit-keyword"]);
}

#[tokio::test]
async fn delivery_resumes_after_nats_or_postgresql_restarts() {
    let Shop { stack, account, .. } = Shop::open(json!({})).await;
    let user = account.user("Mai");
    for (server, text) in [(&stack.nats, "0"), (&stack.postgres, "1")] {
        server.restart().await;
        stack.gateway.ready().await;
        user.say(text).await;
        account.bot.wait_for_text(text).await;
        drained(&stack).await;
    }
    assert_eq!(account.bot.texts(), numbers(2));
}

#[tokio::test]
async fn the_binaries_start_in_any_order() {
    let stack = Stack::builder().only([]).start().await;
    stack.nats.stop().await;
    stack.worker.spawn();
    stack.gateway.spawn();
    sleep_ms(300).await;
    assert!(stack.worker.is_running() && !stack.worker.is_ready().await && !stack.gateway.is_ready().await);
    stack.nats.start().await;
    stack.gateway.ready().await;
    let account = stack.hash_account(json!({})).await;
    account.user("Mai").say("early").await;
    stack.scheduler.start().await;
    account.bot.wait_for_text("early").await;
}
