//! Chats that automations open, where keys, users and history change under them.

use baton_kit::{Answer, Gate, eventually};

use super::*;

/// Returns the path that runs it.
async fn automation(user: &Api) -> String {
    let draft = json!({ "name": "Digest", "instructions": "Sum up the day.", "triggers": [{ "kind": "manual" }] });
    format!("/api/automations/{}/run", text(&user.post("/api/automations", draft).await.data()["id"]))
}

async fn succeeded(user: &Api) -> Value {
    let ended = async || {
        Some(user.get("/api/automations/runs").await.data()[0].clone()).filter(|run| run["finishedAt"].is_i64())
    };
    let run = eventually("the run ends", ended).await;
    assert_eq!(run["status"], "succeeded", "{run}");
    run
}

async fn holds(stack: &Stack, condition: &'static str) -> bool {
    sqlx::query_scalar(condition).fetch_one(&stack.db).await.unwrap()
}

#[tokio::test]
async fn an_idempotency_key_whose_run_has_left_the_history_opens_a_new_chat() {
    let stack = with_worker().start().await;
    let ann = stack.user("ann").await.with_header("Idempotency-Key", "order-7");
    let run_now = automation(&ann).await;
    ann.post(&run_now, json!({})).await.data();
    let first = succeeded(&ann).await;

    sqlx::raw_sql("DELETE FROM automation_runs; DELETE FROM jobs").execute(&stack.db).await.unwrap();
    ann.post(&run_now, json!({})).await.data();
    assert_ne!(succeeded(&ann).await["sessionId"], first["sessionId"]);
}

#[tokio::test]
async fn a_job_under_an_unknown_key_waits_until_it_can_be_read() {
    let stack = api_only().env("JOB_LEASE", "20ms").env("JOB_RETRY_DELAY", "1ms").start().await;
    let ann = stack.user("ann").await;
    ann.post(automation(&ann).await, json!({})).await.data();
    let flip_key_id = || sqlx::query("UPDATE jobs SET payload = set_bit(payload, 8, 1 - get_bit(payload, 8))");
    flip_key_id().execute(&stack.db).await.unwrap();
    stack.worker.start().await;
    let has_tried = async || holds(&stack, "SELECT bool_and(claims > 20) FROM jobs").await;
    eventually("it has tried more often than a job may fail", has_tried).await;
    assert!(stack.logs().contains("not in ENCRYPTION_KEY"));
    assert_eq!(stack.model.request_count(), 0);

    stack.worker.stop().await;
    flip_key_id().execute(&stack.db).await.unwrap();
    stack.worker.set_env("JOB_LEASE", "15s");
    stack.worker.start().await;
    succeeded(&ann).await;
}

#[tokio::test]
async fn a_run_that_fails_while_its_owner_is_being_deleted_holds_nothing_of_theirs() {
    let (stack, gate) = (with_worker().start().await, Gate::default());
    let ann = stack.user("ann").await;
    stack.model.script([Answer::error(400, "No").held_by(&gate)]);
    ann.post(automation(&ann).await, json!({})).await.data();
    stack.model.wait_for(1).await;

    // A delete that has taken the user's row, and has yet to cascade.
    let mut delete = stack.db.begin().await.unwrap();
    sqlx::raw_sql("SELECT FROM users FOR UPDATE").execute(&mut *delete).await.unwrap();
    gate.open();
    let waiting = "SELECT count(*) > 0 FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%FROM users%'";
    eventually("the worker waits for the user", async || holds(&stack, waiting).await).await;
    let cascade = "SELECT FROM chat_sessions, automations FOR UPDATE NOWAIT; DELETE FROM users";
    sqlx::raw_sql(cascade).execute(&mut *delete).await.unwrap();
    delete.commit().await.unwrap();

    let have_ended = async || holds(&stack, "SELECT bool_and(finished_at IS NOT NULL) FROM jobs").await;
    eventually("the jobs end", have_ended).await;
}
