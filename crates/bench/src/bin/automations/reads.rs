//! Each read route, for a user with 50 hourly automations and 100,000 runs.

use std::time::Instant;

use baton_bench::Latencies;
use baton_kit::Binary;
use chrono::{Timelike, Utc};
use reqwest::Method;
use serde_json::json;

use crate::lone::create;
use crate::{report, report_memory, settle_tables};

const SAMPLES: usize = 300;
const DAY_MS: i64 = 86_400_000;

pub async fn measure() {
    let stack = baton_bench::stack().only([Binary::Scheduler]).env("API_RATE_LIMIT", 1_000_000).start().await;
    let (user, now) = (stack.user("bench").await, Utc::now());
    let mut path = String::new();
    for _ in 0..50 {
        path = create(&user, json!({"kind": "hourly", "minute": (now.minute() + 30) % 60})).await;
    }
    baton_bench::seed_runs(&stack, 2000).await;
    settle_tables(&stack, "ANALYZE").await;

    let (id, now) = (path.rsplit('/').next().unwrap(), now.timestamp_millis());
    for (name, route) in [
        ("The list", String::new()),
        ("One automation", format!("/{id}")),
        ("Occurrences, a day", format!("/occurrences?from={now}&to={}", now + DAY_MS)),
        ("Occurrences, 62 days", format!("/occurrences?from={now}&to={}", now + 62 * DAY_MS)),
        ("Runs", "/runs".into()),
        ("Runs, 20 of them", "/runs?limit=20".into()),
        ("Runs of one automation", format!("/runs?automationId={id}")),
        ("Runs that failed", "/runs?status=failed".into()),
        ("Runs of 60 days ago", format!("/runs?before={}", now - 60 * DAY_MS)),
        ("The summary", "/runs/summary".into()),
    ] {
        let (mut latencies, mut bytes) = (Latencies::default(), 0);
        for _ in 0..SAMPLES {
            let asked = Instant::now();
            let answer = user.request(Method::GET, format!("/api/automations{route}")).send().await.unwrap();
            bytes = answer.error_for_status().unwrap().bytes().await.unwrap().len();
            latencies.record(asked.elapsed());
        }
        report(&format!("{name} ({:.1} kB), p99", bytes as f64 / 1e3), latencies.percentile_ms(99.0), "ms");
    }
    report_memory(&stack);
}
