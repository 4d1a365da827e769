//! Following an answer while it is written, and through faults.

use std::time::Duration;

use baton_kit::{Answer, Binary, Event, eventually};
use serde_json::json;

use crate::{Chat, api_only, column, shown, text, with_worker};

fn last_type(events: &[Event]) -> &str {
    text(&events.last().unwrap().data["type"])
}

#[tokio::test]
async fn a_stream_resumes_on_another_replica_with_nothing_lost_or_repeated() {
    let stack = with_worker().start().await;
    let other = stack.replica(Binary::Scheduler, &[]).await;
    let whole = "คำตอบ ".repeat(60);
    stack.model.script([Answer::text(&whole).slowly(Duration::from_millis(40))]);
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    let first = chat.stream("Hello").await.next().await.unwrap();
    let head = text(&first.data["content"]);
    assert!(head.len() < whole.len());
    stack.scheduler.kill().await;

    let (elsewhere, path) = (chat.api.at(other.url()), format!("{}/events", chat.path));
    let live = elsewhere.with_header("last-event-id", &first.id).events(format!("{path}?after=0")).await.rest().await;
    let stored = elsewhere.events(format!("{path}?after={}", first.id)).await.rest().await;
    for events in [&live, &stored] {
        assert_eq!((format!("{head}{}", shown(events)), last_type(events)), (whole.clone(), "done"));
    }
    for cursor in ["-1", "1", "9223372036854775807"] {
        assert_eq!(shown(&elsewhere.events(format!("{path}?after={cursor}")).await.rest().await), whole);
    }
}

#[tokio::test]
async fn when_its_worker_dies_the_answer_starts_over_and_is_stored_once() {
    let stack = with_worker().env("JOB_LEASE", "2s").start().await;
    stack.model.script([Answer::text("A false start").stall_after(2), Answer::text("The real one")]);
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    let mut events = chat.stream("Hello").await;
    assert!(text(&events.next().await.unwrap().data["content"]).starts_with("A "));
    stack.worker.kill().await;
    stack.worker.start().await;

    events.find(|event| event.data["type"] == "reset").await;
    assert_eq!(shown(&events.rest().await), "The real one");
    assert_eq!(column(&chat.read().await["messages"], "content"), ["Hello", "The real one"]);
}

#[tokio::test]
async fn without_nats_the_answer_still_comes() {
    let stack = with_worker().start().await;
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    stack.nats.kill().await;
    assert_eq!(shown(&chat.stream("Hello").await.rest().await), "You said: Hello");
}

#[tokio::test]
async fn a_cancel_keeps_what_was_written_and_a_delete_ends_the_stream() {
    let stack = with_worker().start().await;
    let stuck = Answer::text("So far").stall_after(1);
    stack.model.script([stuck.clone(), stuck]);
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    let mut events = chat.stream("Hello").await;
    let id = events.next().await.unwrap().data["messageId"].clone();
    let cancel = format!("{}/generations/{}/cancel", chat.path, text(&id));
    for _ in 0..2 {
        assert_eq!(chat.api.post(&cancel, json!({})).await.status, 202);
    }
    assert_eq!(Vec::from_iter(events.rest().await.iter().map(|event| event.data["code"].clone())), ["cancelled"]);
    assert_eq!(column(&chat.read().await["messages"], "content"), ["Hello", "So "]);

    let mut events = chat.stream("Go on").await;
    events.next().await.unwrap();
    chat.api.delete(&chat.path).await.data();
    assert_eq!(events.rest().await.last().unwrap().data["code"], "chat-missing");
    let cancelled = async || stack.worker.metric("baton_job_attempts_total", &["cancelled"]).await == 2.0;
    eventually("the worker has dropped both", cancelled).await;
}

#[tokio::test]
async fn a_cancel_frees_the_session_while_no_worker_runs() {
    let stack = api_only().start().await;
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    chat.queue(json!({ "message": "Never mind", "assistantMessageId": "a" })).await.data();
    chat.api.post(format!("{}/generations/a/cancel", chat.path), json!({})).await.data();
    let events = chat.stream("Hello").await;
    stack.worker.start().await;
    assert_eq!((last_type(&events.rest().await), stack.model.request_count()), ("done", 1));
}
