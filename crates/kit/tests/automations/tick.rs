use std::time::Duration;

use baton_kit::{Answer, Gate, never};
use futures::future::join_all;

use super::*;

const HOUR: i64 = 3_600_000;

fn once_in(delays: &[i64]) -> Value {
    json!({"triggers": Vec::from_iter(delays.iter().map(|delay| json!({"kind": "once", "at": now() + delay})))})
}

/// Hourly, with its slots half an hour away from now.
fn hourly() -> (Value, i64) {
    let newest_slot = (now() - HOUR / 2) / 60_000 * 60_000;
    (json!({"triggers": [{"kind": "hourly", "minute": newest_slot / 60_000 % 60}]}), newest_slot)
}

/// As if the schedulers had been down since `due`.
async fn make_due(stack: &Stack, due: i64) {
    let rewind = sqlx::query("UPDATE automations SET next_run_at = to_timestamp($1 / 1000) WHERE status = 'active'");
    rewind.bind(due).execute(&stack.db).await.unwrap();
}

#[tokio::test]
async fn two_schedulers_and_two_workers_make_one_chat_for_each_occurrence() {
    let stack = quick().start().await;
    let _replicas = tokio::join!(stack.replica(Binary::Scheduler, &[]), stack.replica(Binary::Worker, &[]));
    let user = stack.user("ann").await;
    let paths = join_all((0..20).map(|_| user.automate(once_in(&[3000])))).await;
    let succeeded = async || user.list("/api/automations/runs?status=succeeded").await.len();
    eventually("all have run", async || succeeded().await >= 20).await;

    assert_eq!((runs(&user).await.len(), stack.model.request_count()), (20, 20));
    assert_eq!(user.list("/api/chat/sessions").await.len(), 20);
    let spent = user.get(&paths[0]).await.data();
    assert_eq!((&spent["status"], spent.get("nextRunAt")), (&json!("active"), None));
    let run = &user.list(format!("/api/automations/runs?automationId={}", id_in(&paths[0]))).await[0];
    assert_eq!((&run["source"], &run["scheduledFor"]), (&json!("schedule"), &spent["triggers"][0]["at"]));
    assert!(spent["lastRunAt"].as_i64() >= run["scheduledFor"].as_i64());
}

#[tokio::test]
async fn downtime_gives_one_run_for_the_newest_slot_and_a_pause_gives_none() {
    let stack = without_worker().start().await;
    let user = stack.user("ann").await;
    let (hourly, newest_slot) = hourly();
    let (active, paused) = (user.automate(hourly.clone()).await, user.automate(hourly).await);
    act(&user, &paused, "pause").await.data();
    make_due(&stack, newest_slot - 200 * HOUR).await;

    eventually("the tick catches up", async || !runs(&user).await.is_empty()).await;
    assert_eq!(act(&user, &paused, "resume").await.data()["nextRunAt"], newest_slot + HOUR);
    assert_eq!(user.get(&active).await.data()["nextRunAt"], newest_slot + HOUR);
    // Even a schedule that is set back, as by a clock's step, cannot repeat an occurrence.
    act(&user, &paused, "pause").await.data();
    make_due(&stack, newest_slot).await;
    eventually("it moves on", async || user.get(&active).await.data()["nextRunAt"] == newest_slot + HOUR).await;
    assert_eq!(Vec::from_iter(runs(&user).await.iter().map(|run| &run["scheduledFor"])), [newest_slot]);
}

#[tokio::test]
async fn an_edit_or_a_resume_keeps_an_occurrence_that_is_due() {
    let stack = without_worker().env("TICK_INTERVAL", "100years").start().await;
    let user = stack.user("ann").await;
    let (hourly, slot) = hourly();
    let (edited, resumed) = (user.automate(hourly.clone()).await, user.automate(hourly).await);
    make_due(&stack, slot).await;
    assert_eq!(user.put(&edited, draft(json!({}))).await.data().get("nextRunAt"), None);
    assert_eq!(act(&user, &resumed, "resume").await.data()["nextRunAt"], slot + HOUR);
    assert_eq!(Vec::from_iter(runs(&user).await.iter().map(|run| &run["scheduledFor"])), [slot, slot]);
}

#[tokio::test]
async fn an_edit_undoes_neither_a_pause_nor_a_delete() {
    let stack = without_worker().start().await;
    let user = stack.user("ann").await;
    let soon = once_in(&[3000]);
    for round in 0..6 {
        let path = user.automate(soon.clone()).await;
        let stop = async { if round % 2 == 0 { act(&user, &path, "pause").await } else { user.delete(&path).await } };
        let (edit, stop) = tokio::join!(user.put(&path, draft(soon.clone())), stop);
        assert!(matches!(edit.status, 200 | 404) && stop.status == 200, "{} {}", edit.text, stop.text);
    }
    never(Duration::from_millis(3500), "one runs", async || !runs(&user).await.is_empty()).await;
    assert_eq!(Vec::from_iter(user.list(AUTOMATIONS).await.iter().map(|left| &left["status"])), ["paused"; 3]);
}

#[tokio::test]
async fn no_run_outlives_its_automation_or_its_owner() {
    let stack = without_worker().start().await;
    let admin = stack.admin().await;
    for round in 0..6 {
        let user = stack.user(&format!("user{round}")).await;
        let path = user.automate(json!({})).await;
        user.run_now(&path).await;
        let owner = admin.list("/api/users").await.pop().unwrap();
        let (deleter, target) =
            if round % 2 == 0 { (&user, path.clone()) } else { (&admin, format!("/api/users/{}", text(&owner["id"]))) };
        let fire = || join_all((0..8).map(|_| act(&user, &path, "run")));
        assert_eq!(tokio::join!(fire(), deleter.delete(target), fire()).1.status, 200);
    }
    assert!(sqlx::query("SELECT FROM automation_runs").fetch_optional(&stack.db).await.unwrap().is_none());
}

#[tokio::test]
async fn runs_scan_no_table_that_was_empty_when_it_was_analysed() {
    let stack = quick().start().await;
    sqlx::query("VACUUM ANALYZE").execute(&stack.db).await.unwrap();
    let user = stack.user("ann").await;
    let path = user.automate(json!({})).await;
    for _ in 0..3 {
        user.ended(&user.run_now(&path).await).await;
    }
    // A connection reports its counts as it closes.
    stack.worker.stop().await;
    let rows_scanned = async || {
        let counts = "SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = 'chat_sessions' AND n_tup_ins = 3";
        sqlx::query_scalar::<_, i64>(counts).fetch_optional(&stack.db).await.unwrap()
    };
    assert_eq!(eventually("the counts are in", rows_scanned).await, 0);
}

#[tokio::test]
async fn overlap_skip_passes_over_an_occurrence_while_a_run_is_going() {
    let stack = quick().start().await;
    let (user, gate) = (stack.user("ann").await, Gate::default());
    stack.model.always(Answer::text("Done").held_by(&gate));
    let (mut body, slot) = hourly();
    let allowing = user.automate(body.clone()).await;
    body["overlap"] = "skip".into();
    let skipping = user.automate(body).await;
    let slow = [user.run_now(&allowing).await, user.run_now(&skipping).await];
    let scheduled = async || Vec::from_iter(runs(&user).await.into_iter().filter(|run| run["source"] == "schedule"));

    make_due(&stack, slot).await;
    eventually("the tick fires", async || !scheduled().await.is_empty()).await;
    assert_eq!(Vec::from_iter(scheduled().await.iter().map(|run| &run["automationId"])), [id_in(&allowing)]);
    assert_eq!(user.get(&skipping).await.data()["nextRunAt"], slot + HOUR);

    act(&user, &allowing, "pause").await.data();
    gate.open();
    join_all(slow.iter().map(|run_id| user.ended(run_id))).await;
    assert_eq!(user.get(&allowing).await.data()["status"], "paused");
    make_due(&stack, slot).await;
    eventually("it fires once it is idle", async || scheduled().await.len() == 2).await;
}

#[tokio::test]
async fn a_trigger_from_a_newer_release_stops_no_other_automation() {
    let stack = without_worker().start().await;
    let user = stack.user("ann").await;
    let (newer, other) = (user.automate(json!({})).await, user.automate(json!({})).await);
    let make_due = sqlx::query(
        r#"UPDATE automations SET next_run_at = now(),
               triggers = CASE id::text WHEN $1 THEN '[{"kind": "lunar", "phase": 2}]' ELSE triggers END"#,
    );
    make_due.bind(id_in(&newer)).execute(&stack.db).await.unwrap();
    eventually("the other fires", async || runs(&user).await.iter().any(|run| run["automationId"] == id_in(&other)))
        .await;
}
