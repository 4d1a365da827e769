//! What all routes share.

use baton_kit::{Reply, eventually};
use reqwest::Method;
use serde_json::json;

use crate::{Chat, api_only, shown, with_worker};

#[tokio::test]
async fn a_request_that_hangs_gets_503() {
    let stack = api_only().env("API_TIMEOUT", "3s").start().await;
    let ann = stack.user("ann").await;
    let mut lock = stack.db.begin().await.unwrap();
    sqlx::query("LOCK TABLE automations").execute(&mut *lock).await.unwrap();
    assert!(ann.get("/api/automations").await.error(503).contains("took too long"));
    lock.rollback().await.unwrap();
    eventually("it answers again", async || ann.get("/api/automations").await.status == 200).await;
}

#[tokio::test]
async fn bad_input_is_refused_with_its_cause() {
    let stack = api_only().start().await;
    let ann = stack.user("ann").await;
    for (body, status, cause) in [
        ("{", 400, "The body is not valid JSON"),
        ("[]", 400, "The body must be a JSON object"),
        (r#"{"title":7}"#, 400, "title must be a string"),
        (r#"{"title":"a\u0000"}"#, 400, "title must not contain a NUL"),
        (r#"{"personaId":"nope"}"#, 400, "personaId is not valid"),
        (r#"{"providerType":"plugin"}"#, 400, "providerId is required"),
    ] {
        let error = ann.raw(Method::POST, "/api/chat/sessions", body.to_owned()).await.error(status);
        assert!(error.starts_with(cause), "{error}");
    }
    for (path, status, cause) in [
        ("/api/notifications?limit=many", 400, "limit is not valid"),
        ("/api/notifications?limit=101", 400, "limit must be from 1 to 100"),
        ("/api/notifications?before=99999999999999999999", 400, "before is not valid"),
        ("/api/notifications?x=%00", 400, "The URL must not contain a NUL"),
        ("/api/chat/sessions/nope", 404, "Session not found"),
        ("/api/chat/sessions/%FF", 400, "The path does not fit /api/chat/sessions/{id}"),
        ("/api/auth/login", 405, "This route does not take that method"),
    ] {
        let error = ann.get(path).await.error(status);
        assert!(error.starts_with(cause), "{path}: {error}");
    }
    assert_eq!(ann.get("/api/notifications?limit=&before=9223372036854775807").await.data(), json!([]));
    assert_eq!(ann.get("/api/nothing").await.body["path"], "/api/nothing");

    let as_a_form = ann.request(Method::POST, "/api/chat/sessions").body("\u{feff}{\"title\":\" Hi \"}");
    assert_eq!(Reply::to(as_a_form).await.data()["title"], "Hi");
}

#[tokio::test]
async fn an_internal_error_shows_only_in_the_log_under_the_request_id() {
    let stack = api_only().start().await;
    let ann = stack.user("ann").await;
    sqlx::query("DROP TABLE preferences").execute(&stack.db).await.unwrap();
    let reply = ann.get("/api/preferences").await;
    assert!(!reply.error(500).contains("preferences"));
    let log = stack.scheduler.log();
    let line = log.lines().find(|line| line.contains(reply.header("x-request-id").unwrap())).unwrap();
    assert!(line.contains("does not exist"), "{line}");
    assert_eq!(ann.with_header("x-request-id", "mine-1").get("/").await.header("x-request-id"), Some("mine-1"));
}

#[tokio::test]
async fn users_are_limited_each_on_their_own_and_not_at_all_without_redis() {
    let stack = api_only().env("API_RATE_LIMIT", 3).start().await;
    let (ann, bob) = (stack.user("ann").await, stack.user("bob").await);
    for remaining in ["2", "1", "0"] {
        assert_eq!(ann.get("/api/preferences").await.header("ratelimit-remaining"), Some(remaining));
    }
    let refused = ann.get("/api/preferences").await;
    assert_eq!(refused.body["message"], refused.error(429));
    assert!((1..=60).contains(&refused.header("retry-after").unwrap().parse().unwrap()));
    bob.get("/api/preferences").await.data();

    stack.redis.kill().await;
    ann.get("/api/preferences").await.data();
    stack.stranger().get("/api/preferences").await.error(401);
}

#[tokio::test]
async fn an_address_is_limited_only_in_its_failures() {
    let stack = api_only().start().await;
    let ann = stack.user("ann").await.with_header("x-forwarded-for", "192.0.2.1");
    let wrong = ann.with_token("lwk_mistyped");
    for _ in 0..60 {
        let reply = wrong.get("/api/preferences").await;
        assert_eq!(reply.body["message"], reply.error(401));
    }
    wrong.get("/api/preferences").await.error(429);
    ann.get("/api/preferences").await.data();
    stack.stranger().with_header("x-forwarded-for", "192.0.2.2").get("/api/preferences").await.error(401);
}

#[tokio::test]
async fn stopping_ends_open_streams_and_loses_no_answer() {
    let stack = with_worker().start().await;
    let gate = baton_kit::Gate::default();
    stack.model.script([baton_kit::Answer::text("Still here").held_by(&gate)]);
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    let (answer, inbox) = (chat.stream("Hello").await, chat.api.events("/api/notifications/events").await);
    assert!(stack.scheduler.stop().await.success());
    assert_eq!((answer.rest().await.len(), inbox.rest().await.len()), (0, 0));

    gate.open();
    stack.scheduler.start().await;
    eventually("the answer is stored", async || chat.read().await["generation"].is_null()).await;
    assert_eq!(shown(&chat.api.events(format!("{}/events", chat.path)).await.rest().await), "Still here");
}
