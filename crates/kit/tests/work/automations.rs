//! Automations with the target `work`, routines, and each way in which their runs fail.

use baton_kit::{Answer, Api, Gate, Model, eventually};
use serde_json::{Value, json};

use crate::desk::{Desk, command};

const AUTOMATIONS: &str = "/api/automations";

fn draft(changes: Value) -> Value {
    baton_kit::draft(baton_kit::merged(
        json!({"name": "Tally", "instructions": "Add a line.", "target": "work"}),
        changes,
    ))
}

struct Automation {
    owner: Api,
    saved: Value,
}

impl Automation {
    async fn new(owner: &Api, changes: Value) -> Self {
        Self { owner: owner.clone(), saved: owner.post(AUTOMATIONS, draft(changes)).await.data() }
    }

    async fn fire(&self) -> Value {
        let path = format!("{AUTOMATIONS}/{}/run", self.saved["id"].as_str().unwrap());
        self.owner.post(path, json!({})).await.data()["runId"].clone()
    }

    /// Waits until the run has this field.
    async fn run_with(&self, id: &Value, field: &str) -> Value {
        let found = async || {
            let runs = self.owner.get(format!("{AUTOMATIONS}/runs")).await.data();
            runs.as_array().unwrap().iter().find(|run| run["id"] == *id && !run[field].is_null()).cloned()
        };
        eventually(&format!("the run has {field}"), found).await
    }

    async fn run(&self) -> Value {
        self.run_with(&self.fire().await, "finishedAt").await
    }

    /// Returns the cause in words.
    async fn fails_as(&self, error: &str) -> String {
        let run = self.run().await;
        assert_eq!((&run["status"], &run["error"]), (&json!("failed"), &json!(error)), "{run}");
        run["errorDetail"].as_str().unwrap().into()
    }
}

#[tokio::test]
async fn each_run_gets_a_new_task_that_the_cap_does_not_count() {
    let desk = Desk::with(&[("WORK_TASKS_PER_USER", "1")]).await;
    let policy = desk.policy(json!({"networkDefault": true})).await;
    let automation = Automation::new(&desk.admin, json!({"workPolicyId": policy, "model": Model::OTHER})).await;
    desk.model.script([Answer::text("Done"), Answer::text("Which file?")]);

    for status in ["completed", "needs_input"] {
        let run = automation.run().await;
        assert_eq!(run["status"], "succeeded", "{run}");
        let task = desk.task(&run["workTaskId"]).get("").await.data();
        assert!(task["title"].as_str().unwrap().starts_with("Tally — "));
        assert_eq!(
            [&task["status"], &task["model"], &task["messages"][0]["content"]],
            [status, Model::OTHER, "Add a line."]
        );
        assert_eq!((&task["policyId"], &task["networkEnabled"]), (&policy, &json!(true)));
    }
    desk.finished().await;
    assert_eq!(desk.admin.get("/api/work/tasks").await.data().as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn a_routine_appends_to_a_file_in_its_tasks_workspace() {
    let desk = Desk::open().await;
    let task = desk.finished().await;
    let changes = json!({"workTaskId": task.id, "workPolicyId": "dropped unchecked", "model": Model::OTHER});
    let routine = Automation::new(&desk.admin, changes).await;
    assert_eq!((&routine.saved["workTaskId"], &routine.saved["workPolicyId"]), (&task.id, &Value::Null));

    for expected in ["tick\n", "tick\ntick\n"] {
        desk.model.script([command("echo tick >> log.txt"), Answer::text("Added")]);
        let run = routine.run().await;
        assert_eq!((&run["status"], &run["workTaskId"]), (&json!("succeeded"), &task.id));
        assert_eq!(task.read("log.txt").await.unwrap(), expected);
    }
    let last = desk.model.requests().pop().unwrap();
    assert_eq!(last.model(), Model::NAME);
    assert_eq!(last.texts("user"), ["Go", "Add a line.", "Add a line."]);
}

#[tokio::test]
async fn the_binding_is_checked_at_save_and_access_when_it_fires() {
    let desk = Desk::open().await;
    let (user, task) = (desk.user("somchai").await, desk.finished().await);
    for (field, value) in [("workTaskId", &task.id), ("workTaskId", &json!(7)), ("workPolicyId", &task.id)] {
        assert!(user.post(AUTOMATIONS, draft(json!({field: value}))).await.error(400).starts_with(field));
    }
    let chat = Automation::new(&user, json!({"target": "chat", "workTaskId": task.id})).await;
    assert!(chat.saved["workTaskId"].is_null());
    let path = format!("{AUTOMATIONS}/{}", chat.saved["id"].as_str().unwrap());
    user.put(path, draft(json!({"workTaskId": task.id}))).await.error(400);

    let automation = Automation::new(&user, json!({})).await;
    automation.fails_as("work-access-denied").await;
    assert!(user.get("/api/notifications").await.data()[0]["body"].as_str().unwrap().starts_with("work-access-denied"));
    desk.admin.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    assert_eq!(automation.run().await["status"], "succeeded");
}

#[tokio::test]
async fn a_new_task_fails_for_its_policy_its_provider_or_its_model() {
    let desk = Desk::open().await;
    let policy = desk.policy(json!({})).await;
    let orphan = Automation::new(&desk.admin, json!({"workPolicyId": policy})).await;
    desk.admin.delete(format!("/api/work/policies/{}", policy.as_str().unwrap())).await.data();
    orphan.fails_as("work-policy-missing").await;

    let agent = Automation::new(&desk.admin, json!({"model": "any", "provider": "agent:cli"})).await;
    agent.fails_as("work-provider-unsupported").await;
    assert_eq!(desk.admin.get("/api/work/tasks").await.data(), json!([]));

    desk.model.refuse_tools();
    assert!(
        Automation::new(&desk.admin, json!({})).await.fails_as("work-task-failed").await.contains("cannot call tools")
    );
}

#[tokio::test]
async fn a_routine_fails_while_its_task_is_busy_and_once_it_is_gone() {
    let desk = Desk::open().await;
    let task = desk.start([Answer::stall()]).await;
    let routine = Automation::new(&desk.admin, json!({"workTaskId": task.id})).await;
    assert!(routine.fails_as("work-task-busy").await.contains("still running"));
    task.post("/cancel", json!({})).await.data();

    task.post("/preview/start", json!({"reopen": true})).await.data();
    assert!(routine.fails_as("work-task-busy").await.contains("preview"));
    assert_eq!(task.get("").await.data()["previewStatus"], "running");

    desk.admin.delete(&task.path).await.data();
    routine.fails_as("work-task-missing").await;
}

#[tokio::test]
async fn a_run_ends_with_its_own_work_run() {
    let desk = Desk::open().await;
    let automation = Automation::new(&desk.admin, json!({})).await;
    for error in ["work-task-cancelled", "work-task-missing", "cancelled"] {
        desk.model.script([command("touch begun; sleep 100")]);
        let id = automation.fire().await;
        let task = desk.task(&automation.run_with(&id, "workTaskId").await["workTaskId"]);
        task.has_written("begun").await;
        match error {
            "work-task-cancelled" => {
                task.post("/cancel", json!({})).await.data();
                // A quick follow-up does not change what the automation's run records.
                task.post("/runs", json!({"message": "Never mind"})).await.data();
                task.ends_as("completed").await
            }
            "work-task-missing" => desk.admin.delete(&task.path).await.data(),
            _ => {
                desk.admin.post(format!("{AUTOMATIONS}/runs/{}/cancel", id.as_str().unwrap()), json!({})).await.data();
                task.ends_as("cancelled").await
            }
        };
        assert_eq!(automation.run_with(&id, "finishedAt").await["error"], error);
    }
}

#[tokio::test]
async fn runs_wait_for_a_sandbox_and_a_crash_makes_no_second_task() {
    let (desk, gate) = (Desk::with(&[("JOB_LEASE", "2s")]).await, Gate::default());
    desk.model.always(Answer::text("Done").held_by(&gate));
    let automation = Automation::new(&desk.admin, json!({})).await;
    let ids = futures::future::join_all((0..4).map(|_| automation.fire())).await;
    desk.model.wait_for(2).await;
    let third_began = async || desk.model.request_count() > 2;
    baton_kit::never(std::time::Duration::from_millis(700), "a third task runs", third_began).await;

    desk.worker.kill().await;
    gate.open();
    desk.worker.start().await;
    for id in ids {
        assert_eq!(automation.run_with(&id, "finishedAt").await["status"], "succeeded");
    }
    assert_eq!(desk.admin.get("/api/work/tasks").await.data().as_array().unwrap().len(), 4);
}

#[tokio::test]
async fn a_run_is_queued_until_it_has_a_sandbox_and_does_not_start_late() {
    // No tick comes, so only the worker can keep the late run from starting.
    let (desk, gate) = (Desk::with(&[("WORK_SANDBOXES", "1"), ("TICK_INTERVAL", "3650d")]).await, Gate::default());
    desk.start([Answer::text("Done").held_by(&gate)]).await;
    desk.model.wait_for(1).await;
    let automation = Automation::new(&desk.admin, json!({})).await;
    let (late, timely) = (automation.fire().await, automation.fire().await);
    for id in [&late, &timely] {
        let run = automation.run_with(id, "workTaskId").await;
        assert_eq!((&run["status"], &run["startedAt"]), (&json!("queued"), &Value::Null));
    }

    let expire = sqlx::query("UPDATE automation_runs SET deadline = now() WHERE id::text = $1").bind(late.as_str());
    expire.execute(&desk.db).await.unwrap();
    gate.open();
    let run = automation.run_with(&timely, "finishedAt").await;
    assert!(run["status"] == "succeeded" && run["startedAt"].is_i64(), "{run}");
    let late_began = async || desk.model.request_count() > 2;
    baton_kit::never(std::time::Duration::from_secs(2), "the late run begins", late_began).await;

    desk.scheduler.restart().await;
    let run = automation.run_with(&late, "finishedAt").await;
    assert_eq!(run["error"], "stalled");
    desk.task(&run["workTaskId"]).ends_as("cancelled").await;
}

#[tokio::test]
async fn the_quota_bounds_their_tasks_and_only_a_retention_deletes_them() {
    let desk = Desk::with(&[("WORK_QUOTA", "100KiB"), ("TICK_INTERVAL", "100ms")]).await;
    let (own, automation) = (desk.finished().await, Automation::new(&desk.admin, json!({})).await);
    desk.model.script([command("head -c 80000 /dev/zero > data; cp data copy")]);
    let made = desk.task(&automation.run().await["workTaskId"]);
    automation.fails_as("work-quota-exceeded").await;

    sqlx::query("UPDATE work_tasks SET updated_at = now() - interval '8 days'").execute(&desk.db).await.unwrap();
    let is_gone = async || made.get("").await.status == 404;
    baton_kit::never(std::time::Duration::from_millis(400), "it is deleted unasked", is_gone).await;
    desk.admin.put("/api/work/storage", json!({"retentionDays": 0})).await.error(400);
    assert_eq!(desk.admin.put("/api/work/storage", json!({"retentionDays": 7})).await.data()["retentionDays"], 7);
    eventually("it is deleted", is_gone).await;
    own.get("").await.data();
    assert_eq!(automation.run().await["status"], "succeeded");
}
