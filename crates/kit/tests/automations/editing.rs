use futures::future::join_all;

use super::*;

#[tokio::test]
async fn an_automation_is_created_replaced_paused_and_deleted() {
    let stack = without_worker().env("TZ", "America/Chicago").start().await;
    let user = stack.user("ann").await;
    let daily = json!([{"kind": "daily", "hour": 7, "minute": 0}]);
    let body = json!({"name": " Digest ", "triggers": daily, "model": "large", "notify": "off", "status": "paused",
        "timezone": "asia/bangkok", "overlap": "skip"});
    let created = user.post(AUTOMATIONS, draft(body)).await.data();
    let path = format!("{AUTOMATIONS}/{}", text(&created["id"]));
    let expected = json!({"id": created["id"], "name": "Digest", "instructions": "Sum up the day.", "triggers": daily,
        "model": "large", "notify": "off", "status": "active", "target": "chat", "timezone": "Asia/Bangkok",
        "overlap": "skip", "webhookEnabled": false, "nextRunAt": (now() / 86_400_000 + 1) * 86_400_000,
        "createdAt": created["createdAt"], "updatedAt": created["createdAt"]});
    assert_eq!(created, expected);
    assert_eq!(user.get(&path).await.data(), expected);

    let paused = act(&user, &path, "pause").await.data();
    assert_eq!((&paused["status"], paused.get("nextRunAt")), (&json!("paused"), None));
    let replaced = user.put(&path, draft(json!({"triggers": daily}))).await.data();
    assert_eq!((replaced.get("model"), replaced.get("nextRunAt")), (None, None));
    let kept = ["status", "notify", "timezone", "overlap"].map(|field| text(&replaced[field]));
    assert_eq!(kept, ["paused", "app", "Asia/Bangkok", "skip"]);
    assert_eq!(act(&user, &path, "resume").await.data()["nextRunAt"], created["nextRunAt"]);

    let other = user.automate(json!({})).await;
    let cleared = user.put(&path, draft(json!({"triggers": daily, "timezone": null, "overlap": null}))).await.data();
    assert_eq!((cleared.get("timezone"), &cleared["overlap"]), (None, &json!("allow")));
    let order: Vec<_> = user.list(AUTOMATIONS).await.iter().map(|automation| text(&automation["id"])).collect();
    assert_eq!(order, [id_in(&path), id_in(&other)]);

    // 2026-06-09 in the server's zone, where 07:00 is 12:00 UTC.
    let day = user.list("/api/automations/occurrences?from=1780963200000&to=1781049600000").await;
    assert_eq!(day, [json!({"automationId": created["id"], "name": "Digest", "at": 1_781_006_400_000_i64})]);

    user.run_now(&path).await;
    assert_eq!(user.delete(&path).await.body, json!({"success": true, "message": "Automation deleted"}));
    assert_eq!(user.get(&path).await.error(404), "Automation not found");
    assert!(runs(&user).await.is_empty());
}

#[tokio::test]
async fn a_bad_body_names_its_field() {
    let stack = without_worker().start().await;
    let user = stack.user("ann").await;
    let manual = json!({"kind": "manual"});
    for (field, value) in [
        ("name", json!("  ")),
        ("name", json!(7)),
        ("name", json!("x".repeat(201))),
        ("name", json!("😀".repeat(101))),
        ("name", json!("a\0")),
        ("instructions", json!("x".repeat(20_001))),
        ("triggers", json!([])),
        ("triggers", json!(vec![&manual; 6])),
        ("triggers", json!([{"kind": "once", "at": 1_700_000_000}])),
        ("triggers", json!([{"kind": "daily", "hour": 24, "minute": 0}])),
        ("model", json!("x".repeat(257))),
        ("notify", json!("email")),
        ("target", json!("fax")),
        ("timezone", json!("Mars/Olympus")),
        ("overlap", json!(true)),
    ] {
        let error = user.post(AUTOMATIONS, draft(json!({field: value}))).await.error(400);
        assert!(error.starts_with(field), "{field}: {error}");
    }
    let largest = json!({"name": "ก".repeat(200), "instructions": "ก".repeat(20_000), "triggers": vec![&manual; 5]});
    user.automate(largest).await;
    user.automate(json!({"triggers": [{"kind": "once", "at": 8.64e15}], "model": 7})).await;
}

#[tokio::test]
async fn fifty_is_the_limit_even_in_a_race() {
    let stack = without_worker().start().await;
    let user = stack.user("ann").await;
    let replies = join_all((0..60).map(|_| user.post(AUTOMATIONS, draft(json!({}))))).await;
    let count = |status| replies.iter().filter(|reply| reply.status == status).count();
    assert_eq!((count(200), count(409)), (50, 10));
    assert_eq!(user.list(AUTOMATIONS).await.len(), 50);
}

#[tokio::test]
async fn someone_elses_automation_looks_like_a_missing_one() {
    let stack = without_worker().start().await;
    let (ann, bob) = (stack.user("ann").await, stack.user("bob").await);
    let path = ann.automate(json!({"triggers": [{"kind": "hourly", "minute": 0}]})).await;
    let run_id = ann.run_now(&path).await;
    for path in [path.as_str(), "/api/automations/nonsense"] {
        let mut replies = vec![bob.get(path).await, bob.put(path, json!({})).await, bob.delete(path).await];
        replies
            .extend(join_all(["pause", "resume", "run", "webhook-secret"].map(|action| act(&bob, path, action))).await);
        replies.push(bob.delete(format!("{path}/webhook-secret")).await);
        assert!(replies.iter().all(|reply| reply.error(404) == "Automation not found"));
        assert!(bob.list(format!("/api/automations/runs?automationId={}", id_in(path))).await.is_empty());
    }
    act(&bob, &format!("/api/automations/runs/{run_id}"), "cancel").await.error(404);
    for path in [AUTOMATIONS, "/api/automations/runs", "/api/automations/occurrences?from=0&to=86400000"] {
        assert!(bob.list(path).await.is_empty());
        stack.stranger().get(path).await.error(401);
    }
}

#[tokio::test]
async fn occurrences_are_the_earliest_across_triggers_in_a_half_open_range() {
    const HOUR: i64 = 3_600_000;
    let stack = without_worker().start().await;
    let user = stack.user("ann").await;
    let triggers = json!([{"kind": "hourly", "minute": 0}, {"kind": "daily", "hour": 0, "minute": 30}]);
    let path = user.automate(json!({"triggers": triggers})).await;
    let range = |from: i64, to: i64| format!("/api/automations/occurrences?from={from}&to={to}");
    let times = async |from, to| Vec::from_iter(user.list(&range(from, to)).await.iter().map(|o| o["at"].clone()));

    assert_eq!(times(0, 2 * HOUR).await, [0, HOUR / 2, HOUR]);
    let capped = times(0, 62 * 24 * HOUR).await;
    assert_eq!((capped.len(), &capped[199]), (200, &json!(191 * HOUR)));
    assert!(times((1 << 53) - 2, (1 << 53) - 1).await.is_empty());
    for bad in [range(5, 5), range(-1, 5), range(0, 62 * 24 * HOUR + 1), range(1 << 53, (1 << 53) + 1)] {
        user.get(bad).await.error(400);
    }
    assert_eq!(user.get("/api/automations/occurrences?from=0").await.error(400), "to is required");
    act(&user, &path, "pause").await.data();
    assert!(times(0, 2 * HOUR).await.is_empty());
}

#[tokio::test]
async fn what_a_user_wrote_is_not_stored_in_the_clear() {
    let stack = without_worker().start().await;
    let user = stack.user("ann").await;
    let path = user.automate(json!({"name": "marmalade", "instructions": "marmalade"})).await;
    let secret = text(&act(&user, &path, "webhook-secret").await.data()["secret"]);
    user.with_token(&secret).post(format!("{path}/webhook"), json!({"jam": "marmalade"})).await.data();
    let rows = sqlx::query_scalar(
        "SELECT (a, t)::text FROM automations a JOIN automation_texts t USING (id) UNION ALL SELECT j::text FROM jobs j",
    );
    let rows: Vec<String> = rows.fetch_all(&stack.db).await.unwrap();
    assert_eq!(rows.len(), 2);
    let stored = rows.concat() + &stack.logs();
    for plain in ["marmalade", &secret] {
        assert!(!stored.contains(plain) && !stored.contains(&hex::encode(plain)));
    }
}
