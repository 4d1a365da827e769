//! The metrics show what an operator has to know, and the alerts and the manual name only those that exist.

use baton_kit::{Binary, Replica, Stack, eventually};
use serde_json::json;

use crate::{files, in_repository, read, succeeded};

#[tokio::test]
async fn work_that_waits_for_a_worker_is_seen() {
    let stack = Stack::builder().only([Binary::Gateway, Binary::Scheduler]).start().await;
    let admin = stack.admin().await;
    let shop = stack.account(&admin, json!({})).await;
    shop.user("Mai").say("hello").await;
    let run_id = admin.run_now(&admin.automate(json!({})).await).await;

    let waiting = [
        "baton_queue_oldest_seconds",
        "baton_queue_bytes",
        "baton_partitions_unowned",
        "baton_job_lag_seconds",
        "baton_runs_unfinished",
    ];
    for name in waiting {
        assert!(stack.scheduler.metric(name, &[]).await > 0.0, "{name}");
    }

    stack.worker.start().await;
    succeeded(&admin, &run_id).await;
    for name in waiting {
        reaches(&stack.scheduler, name, 0.0).await;
    }
    assert_eq!(stack.gateway.metric("baton_gateway_requests_total", &[r#"answer="stored""#]).await, 1.0);
    assert_eq!(stack.worker.metric("baton_deliveries_total", &[r#""bot""#, r#""delivered""#]).await, 1.0);
    assert!(stack.worker.metric("baton_model_tokens_total", &[r#"kind="completion""#]).await > 0.0);
}

#[tokio::test]
async fn handoffs_and_failed_deliveries_are_counted_with_no_id_in_a_label() {
    let stack = Stack::builder().env("DELIVERY_RETRY_WINDOW", "3s").start().await;
    let shop = stack.account(&stack.admin().await, json!({})).await;
    let (mai, ken) = (shop.user("Mai"), shop.user("Ken"));
    mai.say("agent").await;
    reaches(&stack.scheduler, "baton_handoffs_live", 1.0).await;

    shop.bot.down().await;
    ken.say("hello").await;
    let is_failing = async || stack.scheduler.metric("baton_deliveries_failing_seconds", &[]).await > 0.0;
    eventually("a delivery is failing", is_failing).await;
    reaches(&stack.scheduler, "baton_deliveries_dead", 1.0).await;
    reaches(&stack.scheduler, "baton_deliveries_parked", 0.0).await;

    for replica in [&stack.gateway, &stack.worker, &stack.scheduler] {
        let metrics = replica.metrics().await;
        for id in [&shop.webhook_id, &shop.line_oa_id.to_string(), &mai.id, &ken.id] {
            assert!(!metrics.contains(id), "{metrics}");
        }
    }
}

#[tokio::test]
async fn a_tick_that_is_late_is_seen_and_so_is_a_census_that_fails() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    stack.admin().await.automate(json!({})).await;
    reaches(&stack.scheduler, "baton_tick_lag_seconds", 0.0).await;

    // The tick skips a row that is locked.
    let mut holder = stack.db.begin().await.unwrap();
    let overdue = sqlx::query("UPDATE automations SET next_run_at = now() - interval '5 minutes'");
    overdue.execute(&stack.db).await.unwrap();
    sqlx::query("SELECT FROM automations FOR UPDATE").execute(&mut *holder).await.unwrap();
    assert!(stack.scheduler.metric("baton_tick_lag_seconds", &[]).await >= 300.0);

    reaches(&stack.scheduler, "baton_census_ok", 1.0).await;
    stack.nats.stop().await;
    reaches(&stack.scheduler, "baton_census_ok", 0.0).await;
}

#[test]
fn the_alerts_and_the_manual_name_only_metrics_that_exist() {
    let sources = ["bins", "crates"].into_iter().flat_map(|folder| files(&in_repository(folder), "rs"));
    let source = String::from_iter(sources.filter(|path| !path.iter().any(|part| part == "tests")).map(read));
    let (alerts, manual) =
        (read(in_repository("deploy/prometheus/alerts.yaml")), read(in_repository("docs/operations.md")));

    let words = [&alerts, &manual].into_iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    for name in words.filter(|word| word.starts_with("baton_")).map(|name| name.trim_end_matches("_bucket")) {
        assert!(source.contains(&format!("\"{name}\"")) || source.contains(&format!("'{name}'")), "{name}");
    }
    for (_, alert) in alerts.lines().filter_map(|line| line.split_once("- alert: ")) {
        assert!(manual.contains(&format!("| `{alert}` |")), "the manual does not say what to do for {alert}");
    }
}

async fn reaches(replica: &Replica, name: &str, value: f64) {
    let line = format!("{name} {value}");
    eventually(&line, async || replica.metrics().await.lines().any(|found| found == line)).await;
}
