use baton_kit::{Answer, Model};
use futures::future::join_all;

use super::*;

async fn inbox(user: &Api) -> Vec<Value> {
    user.list("/api/notifications").await
}

async fn open_jobs(stack: &Stack) -> i64 {
    sqlx::query_scalar("SELECT count(*) FROM jobs WHERE finished_at IS NULL").fetch_one(&stack.db).await.unwrap()
}

#[tokio::test]
async fn a_run_becomes_a_chat_even_while_paused() {
    let stack = quick().start().await;
    let user = stack.user("ann").await;
    let path = user.automate(json!({"model": Model::OTHER})).await;
    act(&user, &path, "pause").await.data();
    let run = user.ended(&user.run_now(&path).await).await;
    assert_eq!([&run["status"], &run["source"]], ["succeeded", "manual"], "{run}");
    assert!(run["startedAt"].as_i64() <= run["finishedAt"].as_i64() && run.get("error").is_none());

    let session = user.get(format!("/api/chat/sessions/{}", text(&run["sessionId"]))).await.data();
    let day = chrono::DateTime::from_timestamp_millis(run["scheduledFor"].as_i64().unwrap()).unwrap();
    assert_eq!(session["title"], format!("Digest — {}", day.format("%-m/%-d/%Y")));
    let messages = Vec::from_iter(session["messages"].as_array().unwrap().iter().map(|message| &message["content"]));
    assert_eq!(messages, ["Sum up the day.", "You said: Sum up the day."]);
    assert_eq!(stack.model.requests()[0].model(), Model::OTHER);
    assert_eq!(user.get(&path).await.data().get("lastRunAt"), None);

    user.delete(&path).await;
    assert_eq!(user.list("/api/chat/sessions").await.len(), 1);
}

#[tokio::test]
async fn an_idempotency_key_gives_one_run() {
    let stack = without_worker().start().await;
    let user = stack.user("ann").await;
    let (first, second) = (user.automate(json!({})).await, user.automate(json!({})).await);
    let keyed = user.with_header("Idempotency-Key", "order-7");
    let repeats = join_all((0..8).map(|_| keyed.run_now(&first))).await;
    assert!(repeats.iter().all(|run_id| *run_id == repeats[0]));
    assert_ne!(keyed.run_now(&second).await, repeats[0]);
    assert_eq!((runs(&user).await.len(), open_jobs(&stack).await), (2, 2));
    act(&user.with_header("Idempotency-Key", &"k".repeat(256)), &first, "run").await.error(400);
}

#[tokio::test]
async fn a_failure_says_why_and_lands_in_the_inbox_unless_that_is_off() {
    let stack = quick().env("LLM_MODEL", "").start().await;
    let user = stack.user("ann").await;
    let run = user.ended(&user.run_now(&user.automate(json!({})).await).await).await;
    assert_eq!([&run["status"], &run["error"]], ["failed", "no-model"]);

    let quiet = user.automate(json!({"model": "m", "provider": "plugin:nowhere", "notify": "off"})).await;
    let run = user.ended(&user.run_now(&quiet).await).await;
    assert!(text(&run["errorDetail"]).contains("nowhere"), "{run}");

    let unknown = user.automate(json!({"model": "unheard-of", "notify": "off"})).await;
    let run = user.ended(&user.run_now(&unknown).await).await;
    assert!(text(&run["errorDetail"]).contains("unheard-of"), "{run}");
    assert_eq!(stack.model.request_count(), 1, "an error that cannot heal is not retried");

    let [notice] = &inbox(&user).await[..] else { panic!("expected one notification") };
    let shown = [&notice["type"], &notice["title"], &notice["href"]];
    assert_eq!(shown, ["automation-failed", "Automation failed: Digest", "/automations"]);
    assert!(text(&notice["body"]).starts_with("no-model"));
}

#[tokio::test]
async fn a_run_that_stalled_or_was_cancelled_never_starts() {
    let stack = without_worker().env("RUN_STALL_AFTER", "1s").start().await;
    let user = stack.user("ann").await;
    let path = user.automate(json!({})).await;
    let (stalled, cancelled) = (user.run_now(&path).await, user.run_now(&path).await);
    let run = act(&user, &format!("/api/automations/runs/{cancelled}"), "cancel").await.data();
    assert_eq!([&run["status"], &run["error"]], ["failed", "cancelled"]);
    assert_eq!(user.ended(&stalled).await["error"], "stalled");

    // This one passes its deadline with no scheduler there to notice.
    let late = user.run_now(&path).await;
    stack.scheduler.stop().await;
    baton_kit::sleep_ms(1000).await;
    stack.worker.start().await;
    eventually("the jobs end", async || open_jobs(&stack).await == 0).await;
    stack.scheduler.start().await;
    assert_eq!(user.ended(&late).await["error"], "stalled");
    assert_eq!((stack.model.request_count(), inbox(&user).await.len()), (0, 2));
    assert!(user.list("/api/chat/sessions").await.is_empty());
}

#[tokio::test]
async fn a_cancel_or_the_deadline_stops_the_generation() {
    let stack = quick().env("RUN_TIMEOUT", "3s").env("JOB_LEASE", "10m").start().await;
    let user = stack.user("ann").await;
    stack.model.always(Answer::stall());
    let path = user.automate(json!({})).await;
    let (cancelled, overdue) = (user.run_now(&path).await, user.run_now(&path).await);
    stack.model.wait_for(2).await;

    let cancel = async || act(&user, &format!("/api/automations/runs/{cancelled}"), "cancel").await;
    assert_eq!(cancel().await.data()["error"], "cancelled");
    cancel().await.error(409);
    assert_eq!(user.ended(&overdue).await["error"], "timed-out");
    eventually("both generations stop", async || open_jobs(&stack).await == 0).await;
    assert_eq!(inbox(&user).await.len(), 1);
}

#[tokio::test]
async fn a_disabled_owners_run_fails() {
    let stack = without_worker().start().await;
    let (admin, user) = (stack.admin().await, stack.user("ann").await);
    let run_id = user.run_now(&user.automate(json!({})).await).await;
    let ann = admin.list("/api/users").await.into_iter().find(|user| user["username"] == "ann").unwrap();
    let path = format!("/api/users/{}", text(&ann["id"]));
    admin.patch(&path, json!({"status": "disabled"})).await.data();
    stack.worker.start().await;
    eventually("the job ends", async || open_jobs(&stack).await == 0).await;
    admin.patch(&path, json!({"status": "active"})).await.data();
    assert_eq!(user.ended(&run_id).await["error"], "owner-disabled");
    assert_eq!(stack.model.request_count(), 0);
}
