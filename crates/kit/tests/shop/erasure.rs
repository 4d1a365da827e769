//! Erasing a LINE user.

use baton_line::{Route, Signature};
use baton_queue::{Content, Entry, Proof, partition_of};
use fred::prelude::{ClientLike, HashesInterface};
use futures::TryStreamExt;

use super::*;

/// The tables, Redis keys and streams that hold `id` in the clear.
async fn places_with(stack: &Stack, id: &str) -> Vec<String> {
    let mut places = Vec::new();
    let tables = sqlx::query_scalar::<_, String>("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'");
    for table in tables.fetch_all(&stack.db).await.unwrap() {
        let search =
            sqlx::AssertSqlSafe(format!("SELECT FROM {table} AS entry WHERE entry::text LIKE '%' || $1 || '%'"));
        places.extend(sqlx::query(search).bind(id).fetch_optional(&stack.db).await.unwrap().map(|_| table));
    }
    let redis = stack.redis_client().await;
    for key in redis.custom::<Vec<String>, _>(fred::cmd!("KEYS"), vec!["*"]).await.unwrap() {
        let values: Vec<String> = redis.hvals(&key).await.unwrap_or_default();
        places.extend((key.contains(id) || values.concat().contains(id)).then_some(key));
    }
    let jetstream = stack.jetstream().await;
    for info in jetstream.streams().try_collect::<Vec<_>>().await.unwrap() {
        let stream = jetstream.get_stream(&info.config.name).await.unwrap();
        for sequence in info.state.first_sequence..=info.state.last_sequence {
            let message = stream.get_raw_message(sequence).await;
            let holds_it = message.is_ok_and(|message| String::from_utf8_lossy(&message.payload).contains(id));
            places.extend(holds_it.then(|| info.config.name.clone()));
        }
    }
    places
}

#[tokio::test]
async fn nothing_of_the_user_is_left_in_any_store() {
    let shop = Shop::with_ai(json!({})).await;
    shop.stack.admin().await.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    shop.change(json!({"forwardWebhookUrl": shop.account.tap.url()})).await;
    shop.account.tap.fail("", Fault::Status(500));
    let [mai, noi] = ["Mai", "Noi"].map(|name| shop.account.user(name));
    let welcome = shop.automate(on("line-follow")).await;
    shop.automate(merged(on("line-handoff-started"), json!({"target": "work"}))).await;
    // LINE knows no such group, so what these runs say of a user becomes a dead letter.
    shop.automate(merged(on("line-handoff-started"), shop.deliver_to("C1"))).await;
    shop.automate(on("line-handoff-ended")).await;
    for user in [&mai, &noi] {
        user.send(event::follow()).await;
        user.say("hello").await;
        user.wait_for(1).await;
        shop.hand_off(user).await;
    }
    let ended = "SELECT count(finished_at) FROM automation_runs";
    eventually("the runs end", async || shop.count(ended).await == 6).await;
    shop.owner.delete(&welcome).await.data();
    let before = places_with(&shop.stack, &mai.id).await;
    for place in
        ["line_turns", "line_chats", "handoffs", "deliveries", "automation_runs", "ai_reply_counts", "agent_mode"]
    {
        assert_has(&before.join(" "), place);
    }

    let path = format!("/api/line/users/{}", mai.id);
    assert_eq!(shop.stack.user("bob").await.delete(&path).await.data()["accounts"], 0);
    let erasure = shop.owner.delete(&path).await.data();
    assert_eq!(erasure["done"], true);
    assert_has(&erasure["remaining"].to_string(), "Chatwoot");
    eventually("no store has the id", async || places_with(&shop.stack, &mai.id).await.is_empty()).await;

    // What is encrypted cannot be searched, so it is counted: one user's half is left.
    assert_eq!(shop.count("SELECT count(*) FROM chat_sessions").await, 2);
    assert_eq!(shop.count("SELECT count(*) FROM work_tasks").await, 1);
    assert_eq!(shop.count("SELECT count(*) FROM deliveries WHERE chats = '{C1}'").await, 1);
    assert_eq!(shop.count("SELECT count(payload) FROM jobs").await, 0);
    assert_eq!(shop.runs().await.len(), 4);
    assert!(places_with(&shop.stack, &noi.id).await.len() >= before.len() - 1);
}

#[tokio::test]
async fn parked_bodies_lose_the_users_events_and_nobody_elses() {
    shared_bodies_are_rewritten("1h", "retrying").await;
}

#[tokio::test]
async fn dead_letters_lose_the_users_events_and_nobody_elses() {
    shared_bodies_are_rewritten("1ms", "dead").await;
}

async fn shared_bodies_are_rewritten(retry_window: &str, state: &str) {
    let stack = quick().env("DELIVERY_RETRY_WINDOW", retry_window).start().await;
    let owner = stack.user("ann").await;
    let account = stack.account(&owner, json!({})).await;
    let (group, [mai, noi]) = (account.channel.group(), ["Mai", "Noi"].map(|name| account.user(name)));
    let (mai_there, noi_there) = (mai.in_group(&group), noi.in_group(&group));
    let mut mention = event::text("noi 2");
    mention["message"]["mention"] =
        json!({"mentionees": [{"type": "user", "index": 0, "length": 3, "userId": mai.id}]});
    for destination in [&account.bot, &account.tap] {
        destination.fail("", Fault::Status(500));
    }
    mai.say("mai 1").await;
    mai_there.say("mai 2").await;
    let [own, other] = [(&mai, "mai 3"), (&noi_there, "noi 1")].map(|(user, words)| user.stamp(event::text(words)));
    account.channel.post([own, other, mai_there.stamp(event::text("mai 4")), noi_there.stamp(mention)]).await;
    noi_there.say("noi 3").await;
    let waiting = async |state| owner.get(format!("/api/line/deliveries?state={state}")).await.data();
    eventually("all of it waits", async || waiting(state).await.as_array().unwrap().len() == 7 + 4).await;

    let erasure = erase(&owner, &mai).await;
    assert!(!erasure.contains("channel secret"), "{erasure}");
    assert_eq!(waiting(state).await.as_array().unwrap().len(), 3 + 2);
    eventually("no store has the id", async || places_with(&stack, &mai.id).await.is_empty()).await;

    // The simulators refuse a body whose signature is wrong.
    account.bot.heal();
    account.tap.heal();
    for destination in [&account.bot, &account.tap] {
        let has_all = async || {
            owner.post("/api/line/deliveries/replay", json!({})).await.data();
            destination.texts().len() >= 3
        };
        eventually("the others' events arrive", has_all).await;
        assert_eq!(destination.texts(), ["noi 1", "noi 2", "noi 3"]);
        assert!(!json!(destination.events()).to_string().contains(&mai.id));
    }
}

#[tokio::test]
async fn what_waits_in_a_workers_memory_goes_too() {
    let shop = Shop::open(json!({})).await;
    let (account, group) = (&shop.account, shop.account.channel.group());
    let [mai, noi] = ["Mai", "Noi"].map(|name| account.user(name).in_group(&group));
    shop.change(json!({"botWebhookUrl": account.bot.url()})).await;
    account.bot.fail("", Fault::Stall);
    for (user, words) in [(&noi, "first"), (&mai, "mine"), (&noi, "last")] {
        user.say(words).await;
    }
    erase(&shop.owner, &mai).await;
    account.bot.heal();
    assert_eq!(account.bot.wait_for_text("last").await, ["first", "last"]);
}

#[tokio::test]
async fn a_reply_that_is_under_way_leaves_no_turn() {
    let shop = Shop::open(json!({})).await;
    let mai = shop.account.user("Mai");
    shop.auto_respond("hours", "Nine to five.").await;
    sleep_ms(1000).await;
    shop.stack.line.fail("/reply", Fault::Slow(A_WHILE));
    mai.say("hours").await;
    shop.stack.line.wait_for_calls("/reply", 1).await;

    erase(&shop.owner, &mai).await;
    mai.wait_for(1).await;
    never(A_WHILE, "a turn is stored", async || shop.count("SELECT count(*) FROM line_turns").await > 0).await;
}

#[tokio::test]
async fn a_body_of_an_earlier_secret_loses_the_user_and_still_waits_for_its_owners_word() {
    let stack = quick().start().await;
    let owner = stack.user("ann").await;
    let account = stack.account(&owner, json!({})).await;
    let [mai, noi] = ["Mai", "Noi"].map(|name| account.user(name));
    noi.say("before").await;
    account.bot.wait_for(1).await;
    account.tap.wait_for(1).await;
    stack.worker.stop().await;
    stack.redis_client().await.flushall::<()>(false).await.unwrap();
    sleep_ms(600).await;
    mai.say("alone").await;
    account.channel.post([mai.stamp(event::text("mine")), noi.stamp(event::text("kept"))]).await;
    owner.patch(account.path(""), json!({"channelSecret": account.channel.reissue_secret()})).await.data();
    stack.worker.start().await;

    // The erasure comes right behind them, while they are being set aside.
    erase(&owner, &mai).await;
    let is_dead = async || owner.get("/api/line/deliveries?state=dead").await.text.contains("if you trust it");
    eventually("the rest is a dead letter", is_dead).await;
    eventually("no store has the id", async || places_with(&stack, &mai.id).await.is_empty()).await;
    assert!(!account.bot.texts().contains(&"kept".into()));

    owner.post("/api/line/deliveries/replay", json!({})).await.data();
    for destination in [&account.bot, &account.tap] {
        destination.wait_for_text("kept").await;
        assert!(destination.texts_from(&mai.id).is_empty());
    }
}

#[tokio::test]
async fn an_event_that_crashed_the_worker_goes_with_its_user() {
    let Shop { stack, owner, account } = Shop::open(json!({})).await;
    let mai = account.user("Mai");
    // A time that no gateway would write overflows.
    let body = account.channel.body([mai.stamp(event::text("agent"))]).into();
    let content = Content::Webhook { body, signature: Signature([0; 32]), proof: Proof::Routed(vec![Route::Handoff]) };
    let entry = Entry { accepted_at: i64::MAX, ..Entry::new(&account.webhook_id, content) };
    let subject = format!("line_webhook.{}", partition_of(&account.webhook_id));
    let message = [vec![1], entry.pack().into_bytes()].concat();
    stack.jetstream().await.publish(subject, message.into()).await.unwrap().await.unwrap();
    let dead = async || owner.get("/api/line/deliveries?state=dead").await.text;
    eventually("it is a dead letter", async || dead().await.contains("crashed")).await;

    erase(&owner, &mai).await;
    assert!(!dead().await.contains("crashed"));
}

#[tokio::test]
async fn a_shared_body_that_cannot_be_verified_yet_is_kept_and_reported() {
    let stack = quick().start().await;
    let (admin, account) = (stack.admin().await, stack.hash_account(json!({"channelSecret": null})).await);
    let [mai, noi] = ["Mai", "Noi"].map(|name| account.user(name));
    mai.say("alone").await;
    account.channel.post([mai.stamp(event::text("shared")), noi.stamp(event::text("kept"))]).await;
    let waiting = async || admin.get("/api/line/deliveries").await.data().as_array().unwrap().len();
    eventually("both wait", async || waiting().await == 2).await;

    assert_has(&admin.delete("/api/line/users/no-secret").await.error(400), "starts with U");
    assert_has(&erase(&admin, &mai).await, "wait for a channel secret hold this user beside others: 1");
    assert_eq!(waiting().await, 1);
    account.write_hash(&stack, &json!({"channelSecret": account.channel.secret()})).await;
    account.bot.wait_for_text("kept").await;
    assert!(!account.bot.texts().contains(&"alone".into()));
}

/// Gives what remains.
async fn erase(caller: &Api, user: &LineUser) -> String {
    let erasure = caller.delete(format!("/api/line/users/{}", user.id)).await.data();
    assert_eq!(erasure["done"], true);
    erasure["remaining"].to_string()
}

#[tokio::test]
async fn it_stops_what_is_under_way_and_says_what_remains() {
    let shop = Shop::with_ai(json!({})).await;
    let (mai, gate) = (shop.account.user("Mai"), Gate::default());
    shop.stack.model.always(Answer::text("About Mai").held_by(&gate));
    shop.automate(merged(on("line-follow"), shop.deliver_to(&mai.id))).await;
    mai.send(event::follow()).await;
    mai.say("hello").await;
    shop.stack.model.wait_for(2).await;

    let erasure = shop.owner.delete(format!("/api/line/users/{}", mai.id)).await.data();
    assert_has(&text(&erasure["remaining"][0]), "The automation \"Digest\"");
    gate.open();
    never(A_WHILE, "an answer goes out", async || !mai.texts().is_empty()).await;
    assert_eq!(shop.runs().await[0]["error"], "cancelled");
    assert_eq!(shop.count("SELECT count(*) FROM chat_sessions").await, 0);
    assert_eq!(places_with(&shop.stack, &mai.id).await, ["automations"]);
}

#[tokio::test]
async fn a_routines_task_loses_what_it_was_told_of_the_user_and_keeps_the_rest() {
    let shop = Shop::open(json!({})).await;
    shop.stack.admin().await.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    let begin = async || shop.owner.post("/api/work/tasks", json!({"message": "Keep a list"})).await.body.clone();
    let id = eventually("Work is up", async || begin().await["data"].get("id").cloned()).await;
    let task = format!("/api/work/tasks/{}", text(&id));
    let runs_ended = async |count| shop.count("SELECT count(finished_at) FROM work_runs").await == count;
    eventually("its first run ends", async || runs_ended(1).await).await;
    shop.automate(merged(on("line-follow"), json!({"target": "work", "workTaskId": id}))).await;
    let [mai, noi] = ["Mai", "Noi"].map(|name| shop.account.user(name));
    for (user, count) in [(&mai, 2), (&noi, 3)] {
        user.send(event::follow()).await;
        eventually("the routine ends", async || runs_ended(count).await).await;
    }
    let all_of_it = async || shop.owner.get(&task).await.text + &shop.owner.get(format!("{task}/runs")).await.text;
    assert_has(&all_of_it().await, &mai.id);

    let erasure = shop.owner.delete(format!("/api/line/users/{}", mai.id)).await.data();
    assert_has(&text(&erasure["remaining"][0]), &text(&id));
    let left = all_of_it().await;
    assert!(!left.contains(&mai.id) && left.contains(&noi.id) && left.contains("Keep a list"), "{left}");
    let miscount = "SELECT transcript_bytes - (SELECT sum(octet_length(step)) FROM work_messages) FROM work_tasks";
    assert_eq!(shop.count(miscount).await, 0);

    shop.owner.post(format!("{task}/runs"), json!({"message": "Go on"})).await.data();
    eventually("it goes on", async || runs_ended(4).await).await;
    let asked = shop.stack.model.requests().pop().unwrap().body.to_string();
    assert!(!asked.contains(&mai.id) && asked.contains(&noi.id), "{asked}");
}
