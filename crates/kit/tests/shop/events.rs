//! LINE events that fire automations.

use super::*;

/// The facts that the model was given in its request with this number.
async fn facts(shop: &Shop, number: usize) -> Value {
    let prompt = shop.stack.model.wait_for(number).await[number - 1].prompt();
    serde_json::from_str(prompt.split_once("Trigger payload (JSON):\n").unwrap().1).unwrap()
}

#[tokio::test]
async fn each_event_fires_one_run_with_its_facts() {
    let shop = Shop::open(json!({})).await;
    for event in ["line-follow", "line-handoff-started", "line-handoff-ended"] {
        shop.automate(on(event)).await;
    }
    let mai = shop.account.user("Mai \"the boss\"");
    let follow = mai.send(event::follow()).await;
    let followed = facts(&shop, 1).await;
    assert_eq!(
        [&followed["event"], &followed["userId"], &followed["displayName"]],
        ["line-follow", &mai.id, &mai.name]
    );

    // Without its marks, the worker takes the repeat for a new event.
    sleep_ms(300).await;
    fred::prelude::ClientLike::flushall::<()>(&shop.stack.redis_client().await, false).await.unwrap();
    shop.account.channel.redeliver(&follow).await;
    shop.hand_off(&mai).await;
    let started = facts(&shop, 2).await;
    assert_eq!([&started["event"], &started["origin"]], ["line-handoff-started", "keyword"]);
    mai.say("exit").await;
    let ended = facts(&shop, 3).await;
    assert_eq!([&ended["event"], &ended["reason"]], ["line-handoff-ended", "exit-keyword"]);
    assert_eq!(Vec::from_iter(shop.runs().await.iter().map(|run| text(&run["source"]))), ["event"; 3]);
}

#[tokio::test]
async fn only_active_automations_of_the_accounts_owner_hear_of_it() {
    let shop = Shop::open(json!({})).await;
    let only = |id: i64| json!({"triggers": [{"kind": "event", "event": "line-follow", "lineOaId": id}]});
    let admin = shop.stack.admin().await;
    assert_has(
        &admin.post("/api/automations", draft(only(shop.account.line_oa_id))).await.error(400),
        "triggers[0].lineOaId",
    );
    admin.post("/api/automations", draft(on("line-follow"))).await.data();
    shop.automate(only(shop.stack.account(&shop.owner, json!({})).await.line_oa_id)).await;
    shop.owner.post(format!("{}/pause", shop.automate(on("line-follow")).await), json!({})).await.data();
    let listener = shop.automate(only(shop.account.line_oa_id)).await;

    shop.account.user("Mai").send(event::follow()).await;
    shop.stack.model.wait_for(1).await;
    never(A_WHILE, "another runs", async || shop.count("SELECT count(*) FROM automation_runs").await > 1).await;
    assert!(listener.ends_with(&text(&shop.runs().await[0]["automationId"])));
}

#[tokio::test]
async fn a_flood_is_bounded_across_workers_and_the_rest_is_counted() {
    let shop = Shop::on(quick().env("EVENT_RUNS_PER_HOUR", 5), json!({})).await;
    let _second = shop.stack.replica(Binary::Worker, &[]).await;
    let automation = shop.automate(on("line-follow")).await;
    let accounts = futures::future::join_all((0..4).map(|_| shop.stack.account(&shop.owner, json!({})))).await;
    let floods = accounts.iter().map(|it| it.channel.post((0..10).map(|_| it.user("Fan").stamp(event::follow()))));
    futures::future::join_all(floods).await;
    eventually("the rest is counted", async || shop.owner.get(&automation).await.data()["skippedEvents"] == 35).await;
    assert_eq!(shop.runs().await.len(), 5);

    sqlx::query("UPDATE automations SET event_hour = event_hour - interval '1 hour'")
        .execute(&shop.stack.db)
        .await
        .unwrap();
    shop.account.user("Mai").send(event::follow()).await;
    eventually("the next hour has room", async || shop.runs().await.len() == 6).await;
}

#[tokio::test]
async fn a_work_run_that_calls_the_api_does_not_set_itself_off() {
    let shop = Shop::open(json!({})).await;
    shop.stack.admin().await.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    let automation = shop.automate(merged(on("line-handoff-ended"), json!({"target": "work"}))).await;
    shop.stack.model.always(Answer::text("Done.").held_by(&Gate::default()));
    let start_and_end = async |user: &LineUser| {
        shop.owner.post(shop.account.path("/handoffs"), json!({"userId": user.id})).await.data();
        shop.owner.delete(shop.account.path(&format!("/handoffs/{}", user.id))).await.data();
    };
    let mai = shop.account.user("Mai");
    start_and_end(&mai).await;
    shop.stack.model.wait_for(1).await;

    // The test makes the calls that the run's agent could.
    start_and_end(&mai).await;
    eventually("the echo is skipped", async || shop.owner.get(&automation).await.data()["skippedEvents"] == 1).await;
    start_and_end(&shop.account.user("Noi")).await;
    eventually("another user's event fires", async || shop.runs().await.len() == 2).await;
}
