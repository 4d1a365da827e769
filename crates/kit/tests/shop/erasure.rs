//! Erasing a LINE user.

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
