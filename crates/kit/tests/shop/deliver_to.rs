//! Automations that speak on LINE.

use super::*;

#[tokio::test]
async fn a_long_answer_arrives_whole_as_plain_text_and_once() {
    let shop = Shop::open(json!({})).await;
    let group = shop.account.channel.group();
    let (staff, body) = (shop.account.user("Mai").in_group(&group), "น้ำชา😀".repeat(4000));
    shop.stack.model.always(Answer::text(format!("# Sales\n\n**{body}ok**")));
    shop.stack.line.fail_times(1, "/push", Fault::FailAfterwards(500));

    let run = shop.run(&shop.automate(shop.deliver_to(&group)).await).await;
    assert_eq!(shop.ended(&run).await["status"], "succeeded");
    assert_eq!(staff.texts().concat(), format!("Sales\n\n{body}ok"));
    assert_eq!((staff.texts().len(), shop.account.channel.quota_used()), (6, 2));
}

#[tokio::test]
async fn a_worker_that_dies_in_the_push_sends_no_second() {
    let shop = Shop::open(json!({})).await;
    let mai = shop.account.user("Mai");
    shop.stack.line.fail_times(1, "/push", Fault::Unanswered);
    let run = shop.run(&shop.automate(shop.deliver_to(&mai.id)).await).await;
    mai.wait_for(1).await;
    shop.stack.worker.kill().await;
    shop.stack.worker.start().await;
    assert_eq!(shop.ended(&run).await["status"], "succeeded");
    assert_eq!(mai.texts(), ["You said: Sum up the day."]);
}

#[tokio::test]
async fn a_work_runs_summary_is_pushed() {
    let shop = Shop::open(json!({})).await;
    shop.stack.admin().await.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    let mai = shop.account.user("Mai");
    shop.stack.model.always(Answer::text("The report is *ready*."));
    let run = shop.run(&shop.automate(merged(shop.deliver_to(&mai.id), json!({"target": "work"}))).await).await;
    assert_eq!(shop.ended(&run).await["status"], "succeeded");
    assert_eq!(mai.texts(), ["The report is ready."]);
}

#[tokio::test]
async fn an_answer_waits_out_a_handoff_unless_it_is_withdrawn() {
    let shop = Shop::on(quick().env("RUN_TIMEOUT", "3s"), json!({})).await;
    let mai = shop.account.user("Mai");
    shop.hand_off(&mai).await;
    let mut runs = Vec::new();
    for instructions in ["cancelled", "deleted", "kept"] {
        let automation = shop.automate(merged(shop.deliver_to(&mai.id), json!({"instructions": instructions}))).await;
        let run = shop.run(&automation).await;
        assert_eq!(shop.run_with("delivering", &run).await["status"], "running");
        runs.push((automation, run));
    }
    let cancelled = shop.owner.post(format!("/api/automations/runs/{}/cancel", runs[0].1), json!({})).await.data();
    assert_eq!(cancelled["error"], "cancelled");
    shop.owner.delete(&runs[1].0).await.data();
    never(Duration::from_secs(4), "it speaks over the agent", async || mai.texts().len() > 1).await;

    mai.say("exit").await;
    assert_eq!(shop.ended(&runs[2].1).await["status"], "succeeded");
    assert_eq!(Vec::from_iter(mai.texts().iter().filter(|text| text.starts_with("You said"))), ["You said: kept"]);
}

#[tokio::test]
async fn an_answer_that_is_held_midway_goes_on_where_it_stopped() {
    let shop = Shop::open(json!({})).await;
    let mai = shop.account.user("Mai");
    shop.stack.model.always(Answer::text("x".repeat(5000 * 5) + "end"));
    shop.stack.line.fail_times(1, "/push", Fault::Stall);
    let run = shop.run(&shop.automate(shop.deliver_to(&mai.id)).await).await;
    shop.stack.line.wait_for_calls("/push", 1).await;
    shop.hand_off(&mai).await;
    shop.stack.line.heal();
    mai.wait_for(1 + 5).await;
    shop.stack.worker.restart().await;

    mai.say("exit").await;
    assert_eq!(shop.ended(&run).await["status"], "succeeded");
    // LINE forgets a retry key after a day, so a second push of the first five could show them twice.
    let pushes = shop.stack.line.calls("/push");
    assert_eq!(Vec::from_iter(pushes.iter().map(|push| push.json()["messages"].as_array().unwrap().len())), [5, 1]);
}

#[tokio::test]
async fn rights_that_were_lost_during_a_hold_stop_the_answer() {
    let shop = Shop::open(json!({})).await;
    let (admin, bob, mai) = (shop.stack.admin().await, shop.stack.user("bob").await, shop.account.user("Mai"));
    let users = admin.get("/api/users").await.data();
    let change = async |name: &str, fields| {
        let user = users.as_array().unwrap().iter().find(|user| user["username"] == name).unwrap();
        admin.patch(format!("/api/users/{}", text(&user["id"])), fields).await.data()
    };
    change("bob", json!({"role": "admin"})).await;
    shop.hand_off(&mai).await;
    for user in [&bob, &shop.owner] {
        let automation = user.post("/api/automations", draft(shop.deliver_to(&mai.id))).await.data();
        user.post(format!("/api/automations/{}/run", text(&automation["id"])), json!({})).await.data();
    }
    eventually("both wait", async || shop.count("SELECT count(*) FROM automation_runs WHERE delivering").await == 2)
        .await;

    change("bob", json!({"role": "user"})).await;
    change("ann", json!({"status": "disabled"})).await;
    mai.say("exit").await;
    let refused = "SELECT count(*) FROM automation_runs WHERE error = 'delivery-refused'";
    eventually("both fail", async || shop.count(refused).await == 2).await;
    assert!(mai.texts().iter().all(|text| !text.contains("Sum up")));
}

#[tokio::test]
async fn a_refused_push_fails_the_run_with_the_cause() {
    let shop = Shop::open(json!({})).await;
    let run = shop.run(&shop.automate(shop.deliver_to(&format!("C{:032x}", 1))).await).await;
    assert_has(&shop.failure(&run, "delivery-refused").await, "Failed to send messages");

    let mai = shop.account.user("Mai");
    shop.account.channel.set_quota(Some(0));
    let run = shop.run(&shop.automate(shop.deliver_to(&mai.id)).await).await;
    assert_has(&shop.failure(&run, "delivery-refused").await, "this month");
    assert_has(&shop.owner.get("/api/notifications").await.text, "delivery-refused");

    shop.account.channel.set_quota(None);
    eventually("both are dead letters", async || shop.list("/api/line/deliveries?state=dead").await.len() == 2).await;
    shop.owner.post(format!("/api/line/deliveries/{run}/replay"), json!({})).await.data();
    mai.wait_for_text("Sum up the day.").await;
}

#[tokio::test]
async fn a_run_ends_however_its_delivery_does() {
    let shop = Shop::on(quick().env("DELIVERY_RETRY_WINDOW", "1s"), json!({})).await;
    let [mai, noi, ton] = ["Mai", "Noi", "Ton"].map(|name| shop.account.user(name));
    shop.stack.line.fail("/push", Fault::Status(500));
    let run = shop.run(&shop.automate(shop.deliver_to(&mai.id)).await).await;
    assert_has(&shop.failure(&run, "delivery-failed").await, "status 500");
    shop.stack.line.heal();

    let mut waiting = Vec::new();
    for user in [&noi, &ton] {
        shop.hand_off(user).await;
        let run = shop.run(&shop.automate(shop.deliver_to(&user.id)).await).await;
        waiting.push(text(&shop.run_with("delivering", &run).await["id"]));
    }
    shop.owner.delete(format!("/api/line/users/{}", noi.id)).await.data();
    assert_has(&shop.failure(&waiting[0], "delivery-failed").await, "erased");
    shop.owner.delete(shop.account.path("")).await.data();
    assert_has(&shop.failure(&waiting[1], "delivery-refused").await, "account was deleted");
    assert!(shop.account.channel.received().iter().all(|message| !message.text().contains("Sum up")));
}

#[tokio::test]
async fn the_account_is_checked_at_save_and_when_it_fires() {
    let shop = Shop::open(json!({})).await;
    let to_mai = shop.deliver_to(&shop.account.user("Mai").id);
    let stranger = shop.stack.user("bob").await;
    assert_has(&stranger.post("/api/automations", draft(to_mai.clone())).await.error(400), "deliverTo.lineOaId");
    for to in ["", "@mai", "U\0"] {
        assert_has(&shop.owner.post("/api/automations", draft(shop.deliver_to(to))).await.error(400), "deliverTo.to");
    }

    let automation = shop.automate(to_mai.clone()).await;
    assert_eq!(shop.owner.put(&automation, draft(json!({}))).await.data()["deliverTo"], to_mai["deliverTo"]);
    shop.owner.delete(shop.account.path("")).await.data();
    shop.failure(&shop.run(&automation).await, "line-account-missing").await;
    assert_eq!(shop.stack.model.request_count(), 0);
    assert_eq!(shop.owner.put(&automation, draft(json!({"deliverTo": null}))).await.data().get("deliverTo"), None);
}

#[tokio::test]
async fn the_chats_that_an_account_has_heard_from_are_listed() {
    let shop = Shop::open(json!({})).await;
    let (mai, group) = (shop.account.user("Mai"), shop.account.channel.group());
    mai.say("hello").await;
    mai.in_group(&group).say("hello").await;
    let path = shop.account.path("/chats");
    let chats = eventually("both are listed", async || Some(shop.list(&path).await).filter(|all| all.len() == 2)).await;
    assert_eq!([&chats[0]["id"], &chats[1]["id"], &chats[1]["name"]], [group.as_str(), &mai.id, "Mai"]);
    assert_eq!(chats[0]["name"], "Simulated group");
    shop.stack.user("bob").await.get(&path).await.error(404);
}
