//! The ledger's promises, as a run's owner sees them.

use std::time::Duration;

use baton_kit::{Answer, Gate, never};

use super::*;

async fn start_run(stack: &Stack) -> (Api, String) {
    let user = stack.user("ann").await;
    let run_id = user.run_now(&user.automate(json!({})).await).await;
    (user, run_id)
}

/// The run succeeds with one session, which holds the prompt and this one answer.
async fn assert_answered(user: &Api, run_id: &str, answer: &str) {
    let run = user.ended(run_id).await;
    assert_eq!(run["status"], "succeeded", "{run}");
    assert_eq!(user.list("/api/chat/sessions").await.len(), 1);
    let session = user.get(format!("/api/chat/sessions/{}", text(&run["sessionId"]))).await.data();
    let messages = Vec::from_iter(session["messages"].as_array().unwrap().iter().map(|message| &message["content"]));
    assert_eq!(messages, ["Sum up the day.", answer]);
}

#[tokio::test]
async fn an_outage_is_ridden_out_and_retry_after_is_honoured() {
    let stack = quick().start().await;
    stack.model.script([Answer::error(429, "Slow down").retry_after(1)]);
    stack.model.script(vec![Answer::error(503, "Overloaded"); 5]);
    stack.model.script([Answer::text("At last")]);
    let (user, run_id) = start_run(&stack).await;
    assert_answered(&user, &run_id, "At last").await;
    let requests = stack.model.requests();
    assert!(requests[1].at - requests[0].at >= Duration::from_secs(1));
}

#[tokio::test]
async fn an_outage_that_does_not_end_fails_the_run_with_its_cause() {
    let stack = quick().env("JOB_RETRY_DELAY", "2ms").start().await;
    stack.model.always(Answer::error(503, "Overloaded"));
    let (user, run_id) = start_run(&stack).await;
    let run = user.ended(&run_id).await;
    assert!(run["status"] == "failed" && text(&run["errorDetail"]).contains("503"), "{run}");
    assert_eq!((stack.model.request_count(), user.list("/api/notifications").await.len()), (15, 1));
}

#[tokio::test]
async fn a_dead_workers_job_passes_on_and_a_live_ones_does_not() {
    let stack = quick().env("JOB_LEASE", "2s").start().await;
    stack.model.script([Answer::stall(), Answer::text("Second")]);
    let (user, run_id) = start_run(&stack).await;
    stack.model.wait_for(1).await;
    let _other = stack.replica(Binary::Worker, &[]).await;
    never(Duration::from_secs(3), "a renewed lease lapses", async || stack.model.request_count() > 1).await;
    stack.worker.kill().await;
    assert_answered(&user, &run_id, "Second").await;
}

#[tokio::test]
async fn a_worker_that_wakes_after_its_lease_changes_nothing() {
    let (stack, gate) = (quick().env("JOB_LEASE", "1s").start().await, Gate::default());
    stack.model.script([Answer::text("Stale").held_by(&gate), Answer::text("Fresh")]);
    let (user, run_id) = start_run(&stack).await;
    stack.model.wait_for(1).await;
    stack.worker.freeze();
    gate.open();
    let _other = stack.replica(Binary::Worker, &[("JOB_LEASE", "15s")]).await;
    user.ended(&run_id).await;
    stack.worker.thaw();
    assert!(stack.worker.stop().await.success());
    assert_answered(&user, &run_id, "Fresh").await;
}

#[tokio::test]
async fn a_stopping_worker_hands_its_job_back() {
    let stack = quick().env("JOB_LEASE", "10m").start().await;
    stack.model.script([Answer::stall(), Answer::text("Second")]);
    let (user, run_id) = start_run(&stack).await;
    stack.model.wait_for(1).await;
    assert!(stack.worker.stop().await.success());
    stack.worker.start().await;
    assert_answered(&user, &run_id, "Second").await;
}

#[tokio::test]
async fn jobs_are_announced_on_jetstream_and_run_without_it() {
    let stack = without_worker().start().await;
    let (user, run_id) = start_run(&stack).await;
    let jetstream = stack.jetstream().await;
    let waiting = async || Some(jetstream.get_stream("jobs").await.ok()?.cached_info().state.messages);
    eventually("the job is announced", async || waiting().await == Some(1)).await;
    stack.worker.start().await;
    user.ended(&run_id).await;
    eventually("the announcements are taken", async || waiting().await == Some(0)).await;

    stack.nats.kill().await;
    let run_id = user.run_now(&user.automate(json!({})).await).await;
    assert_eq!(user.ended(&run_id).await["status"], "succeeded");
}

#[tokio::test]
async fn one_users_slow_runs_hold_up_neither_another_user_nor_a_chat() {
    let stack = quick().env("JOB_CONCURRENCY", 6).start().await;
    let (ann, bob) = (stack.user("ann").await, stack.user("bob").await);
    stack.model.answer_with(|request| if request.prompt() == "Slow" { Answer::stall() } else { Answer::echo(request) });
    let slow = ann.automate(json!({"instructions": "Slow"})).await;
    for _ in 0..50 {
        ann.run_now(&slow).await;
    }
    stack.model.wait_for(4).await;

    let run_id = bob.run_now(&bob.automate(json!({})).await).await;
    assert_answered(&bob, &run_id, "You said: Sum up the day.").await;
    let session = ann.post("/api/chat/sessions", json!({"model": baton_kit::Model::NAME})).await.data();
    let generate = format!("/api/chat/sessions/{}/generate", text(&session["id"]));
    assert_eq!(ann.post(generate, json!({"message": "Hi"})).await.data()["content"], "You said: Hi");
    assert_eq!(stack.model.request_count(), 4 + 2);
}

#[tokio::test]
async fn ended_jobs_are_forgotten_after_their_retention() {
    let stack = quick().env("JOB_RETENTION", "500ms").start().await;
    let (user, run_id) = start_run(&stack).await;
    assert_answered(&user, &run_id, "You said: Sum up the day.").await;
    let jobs = async || sqlx::query("SELECT FROM jobs").fetch_all(&stack.db).await.unwrap().len();
    eventually("the ledger is empty", async || jobs().await == 0).await;
}
