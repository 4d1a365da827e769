//! The routes for tasks, access, policies and storage.

use baton_kit::{Answer, Gate, Model, eventually};
use serde_json::{Value, json};

use crate::desk::{Desk, command};

const TASKS: &str = "/api/work/tasks";

#[tokio::test]
async fn a_task_is_made_read_changed_and_deleted() {
    let desk = Desk::open().await;
    desk.model
        .script([command("mkdir -p locked/in; touch locked/in/file; chmod 0 locked/in locked"), Answer::text("Done")]);
    let made =
        desk.admin.post(TASKS, json!({"message": " Count the stock\nof every shop ", "model": Model::NAME})).await;
    assert_eq!((made.status, &made.data()["title"]), (201, &json!("Count the stock")));
    let task = desk.task(&made.data()["id"]);
    let run = task.ends_as("completed").await;
    assert_eq!(task.get(&format!("/runs/{}", run["id"].as_str().unwrap())).await.data(), run);

    let changed = desk.admin.patch(&task.path, json!({"title": "Stock", "model": Model::OTHER})).await.data();
    let listed = desk.admin.get(TASKS).await.data()[0].clone();
    for (field, value) in
        [("title", "Stock"), ("model", Model::OTHER), ("status", "completed"), ("statusBlurb", "Done")]
    {
        assert_eq!((&changed[field], &listed[field]), (&json!(value), &json!(value)));
    }
    assert!(listed["messages"].is_null() && listed["networkEnabled"] == false);

    let page = task.get("/messages?limit=3").await.data();
    assert_eq!(
        (&page["cursor"], &page["hasMore"], &page["messages"][0]["kind"]),
        (&json!(1), &json!(true), &json!("tool_call"))
    );
    assert_eq!(task.get("/messages?before=1").await.data()["messages"][0]["role"], "user");

    task.write("a/b.txt", "text").await.data();
    assert_eq!(task.get("/files?path=a").await.data()["entries"][0]["path"], "a/b.txt");
    task.write("big", &"x".repeat(2_000_001)).await.error(413);

    let owner = std::fs::read_dir(desk.setting("WORK_DIR")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(desk.admin.delete(&task.path).await.data(), json!({"id": task.id, "deleted": true}));
    task.get("").await.error(404);
    assert_eq!(std::fs::read_dir(owner).unwrap().count(), 0);
}

#[tokio::test]
async fn a_task_runs_at_the_only_provider_where_the_settings_name_none() {
    let desk = Desk::with(&[("LLM_BASE_URL", "")]).await;
    desk.admin.put("/api/providers/only", json!({"baseUrl": desk.model.url(), "apiKey": Model::KEY})).await.data();
    desk.finished().await;
}

#[tokio::test]
async fn a_task_goes_on_without_a_persona_that_was_deleted() {
    let desk = Desk::open().await;
    for change in [json!({"model": Model::OTHER}), json!({"personaId": ""})] {
        let persona = desk.admin.post("/api/personas", json!({"name": "Clerk"})).await.data()["id"].clone();
        let task =
            desk.task(&desk.admin.post(TASKS, json!({"message": "Go", "personaId": persona})).await.data()["id"]);
        task.ends_as("completed").await;
        assert_eq!(desk.admin.patch(&task.path, json!({"model": Model::NAME})).await.data()["personaId"], persona);

        desk.admin.delete(format!("/api/personas/{}", persona.as_str().unwrap())).await.data();
        assert_eq!(desk.admin.patch(&task.path, change).await.data().get("personaId"), None);
        task.post("/runs", json!({"message": "Again"})).await.data();
        task.ends_as("completed").await;
    }
}

#[tokio::test]
async fn bad_input_names_its_field() {
    let desk = Desk::open().await;
    for (body, status, field) in [
        (json!({}), 400, "message"),
        (json!({"message": " "}), 400, "message"),
        (json!({"message": "ก".repeat(22_000)}), 413, "message"),
        (json!({"message": "Go", "policyId": "none"}), 400, "policyId"),
        (json!({"message": "Go", "model": "m", "providerType": "agent", "providerId": "cli"}), 400, "providerType"),
    ] {
        let error = desk.admin.post(TASKS, body).await.error(status);
        assert!(error.starts_with(field), "{error}");
    }
    assert!(desk.admin.get(format!("{TASKS}?limit=0")).await.error(400).starts_with("limit"));
    desk.admin.get(format!("{TASKS}/not-an-id")).await.error(404);
}

#[tokio::test]
async fn work_is_for_admins_until_opened_and_a_task_only_for_its_owner() {
    let desk = Desk::open().await;
    let (user, task) = (desk.user("somchai").await, desk.finished().await);
    assert_eq!(user.get("/api/work/access").await.data(), json!({"mode": "admins", "allowed": false}));
    user.get(TASKS).await.error(403);
    user.put("/api/work/access", json!({"mode": "all-users"})).await.error(403);

    desk.admin.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    assert_eq!(user.get(TASKS).await.data(), json!([]));
    user.post("/api/work/policies", json!({"name": "Mine"})).await.error(403);
    let run = format!("/runs/{}", task.ends_as("completed").await["id"].as_str().unwrap());
    for tail in ["", "/runs", &run, &format!("{run}/events"), "/messages", "/files", "/file?path=a"] {
        user.get(format!("{}{tail}", task.path)).await.error(404);
    }
    for tail in ["/runs", "/cancel", "/preview/start", "/preview/stop"] {
        user.post(format!("{}{tail}", task.path), json!({"message": "Go", "reopen": true})).await.error(404);
    }
    user.put(format!("{}/file?path=a", task.path), json!({"content": ""})).await.error(404);
    user.patch(&task.path, json!({"title": "Mine"})).await.error(404);
    user.delete(&task.path).await.error(404);
}

#[tokio::test]
async fn a_policy_is_checked_and_its_tasks_outlive_it() {
    let desk = Desk::open().await;
    let policies = "/api/work/policies";
    let made = desk.admin.post(policies, json!({"name": "Online", "networkDefault": true, "memoryLimit": "1g"})).await;
    assert_eq!((made.status, &made.data()["memoryLimit"]), (201, &json!("1g")));
    desk.admin.post(policies, json!({"name": " online "})).await.error(409);
    assert!(
        desk.admin.post(policies, json!({"name": "GUI", "guiEnabled": true})).await.error(400).contains("enforced")
    );

    let path = format!("{policies}/{}", made.data()["id"].as_str().unwrap());
    let replaced = desk.admin.put(&path, json!({"name": "Online", "networkDefault": true})).await.data();
    assert!(replaced["memoryLimit"].is_null());
    assert_eq!(desk.admin.get(policies).await.data(), json!([replaced]));

    let task = desk.start_under(replaced["id"].clone(), []).await;
    assert_eq!(task.get("").await.data()["networkEnabled"], true);
    desk.admin.delete(&path).await.data();
    let task = task.get("").await.data();
    assert_eq!((&task["networkEnabled"], &task["policyId"]), (&json!(false), &Value::Null));
}

#[tokio::test]
async fn events_follow_a_run_and_resume() {
    let (desk, gate) = (Desk::open().await, Gate::default());
    let task = desk.start([command("true").held_by(&gate), Answer::text("Done")]).await;
    let path = format!("{}/runs/{}/events", task.path, task.get("").await.data()["activeRun"]["id"].as_str().unwrap());
    let mut events = desk.admin.events(&path).await;
    events.find(|event| event.data["run"]["status"] == "running").await;
    gate.open();

    let rest = events.rest().await;
    let kinds: Vec<_> = rest.iter().map(|event| event.data["message"]["kind"].as_str().unwrap_or("end")).collect();
    assert_eq!(kinds, ["tool_call", "tool_result", "message", "end"]);
    let resumed = desk.admin.with_header("Last-Event-ID", &rest[1].id).events(&path).await.rest().await;
    assert_eq!(resumed.iter().map(|event| &event.data).collect::<Vec<_>>(), [&rest[2].data, &rest[3].data]);
}

#[tokio::test]
async fn the_caps_hold_under_a_race() {
    let (desk, gate) = (Desk::with(&[("WORK_TASKS_PER_USER", "3")]).await, Gate::default());
    desk.model.always(Answer::text("Done").held_by(&gate));
    let race = async || {
        let replies = futures::future::join_all((0..6).map(|_| desk.admin.post(TASKS, json!({"message": "Go"})))).await;
        assert!(replies.iter().all(|reply| [201, 429].contains(&reply.status)));
        replies
            .iter()
            .filter(|reply| reply.status == 201)
            .map(|reply| desk.task(&reply.data()["id"]))
            .collect::<Vec<_>>()
    };
    let running = race().await;
    assert_eq!(running.len(), 2);
    running[0].post("/runs", json!({"message": "Again"})).await.error(409);

    gate.open();
    futures::future::join_all(running.iter().map(|task| task.ends_as("completed"))).await;
    assert_eq!(race().await.len(), 1);

    let all = desk.admin.get(TASKS).await.data();
    let after_second = desk.admin.get(format!("{TASKS}?before={}", all[1]["id"].as_str().unwrap())).await.data();
    assert_eq!((after_second.as_array().unwrap().len(), &after_second[0]["id"]), (1, &all[2]["id"]));
}

#[tokio::test]
async fn a_users_quota_bounds_all_their_workspaces() {
    let desk = Desk::with(&[("WORK_QUOTA", "1MiB")]).await;
    let (first, second) = (desk.finished().await, desk.finished().await);
    first.write("a", &"x".repeat(600_000)).await.data();
    assert!(second.write("a", &"x".repeat(600_000)).await.error(413).contains("full"));

    desk.model.script([command("for n in 1 2; do head -c 300000 /dev/zero > $n; done"), Answer::text("Done")]);
    second.post("/runs", json!({"message": "Fill it"})).await.data();
    second.ends_as("completed").await;
    assert!(desk.admin.get("/api/work/storage").await.data()["usedBytes"].as_u64().unwrap() > 1 << 20);
    assert!(desk.admin.post(TASKS, json!({"message": "Go"})).await.error(429).contains("quota"));
    desk.admin.delete(&second.path).await.data();
    for task in [first, desk.finished().await] {
        desk.admin.delete(&task.path).await.data();
    }
    assert_eq!(desk.admin.get("/api/work/storage").await.data()["usedBytes"], 0);
}

#[tokio::test]
async fn deleting_a_user_deletes_their_files() {
    let desk = Desk::with(&[("TICK_INTERVAL", "1s")]).await;
    let user = desk.user("somchai").await;
    desk.admin.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    let task = desk.task(&user.post(TASKS, json!({"message": "Go"})).await.data()["id"]);
    user.put(format!("{}/file?path=a", task.path), json!({"content": "text"})).await.data();

    let owner = std::fs::read_dir(desk.setting("WORK_DIR")).unwrap().next().unwrap().unwrap();
    assert_eq!(desk.admin.delete(format!("/api/users/{}", owner.file_name().display())).await.status, 200);
    eventually("the workspace is gone", async || std::fs::read_dir(owner.path()).unwrap().count() == 0).await;
}

#[tokio::test]
async fn what_a_task_holds_is_encrypted() {
    let desk = Desk::open().await;
    desk.model.script([command("touch swordfish; ls"), Answer::text("swordfish")]);
    desk.task(&desk.admin.post(TASKS, json!({"message": "swordfish"})).await.data()["id"]).ends_as("completed").await;

    let rows = sqlx::query_scalar(
        "SELECT concat(t, r, m) FROM work_tasks t JOIN work_runs r ON r.task_id = t.id JOIN work_messages m ON m.task_id = t.id",
    );
    let rows: Vec<String> = rows.fetch_all(&desk.db).await.unwrap();
    assert_eq!(rows.len(), 4);
    assert!(rows.iter().all(|row| !row.contains("swordfish") && !row.contains(&hex::encode("swordfish"))));
    assert!(!desk.logs().contains("swordfish"));
}
