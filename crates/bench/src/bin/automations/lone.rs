//! One automation on an idle system: from the tick's boundary, or from Run now, to the model's request.

use std::time::{Duration, Instant};

use baton_bench::Latencies;
use baton_kit::{Api, Binary, sleep_ms};
use chrono::Utc;
use serde_json::{Value, json};

use crate::{report, report_memory};

const SAMPLES: usize = 20;
const TICK_MS: i64 = 500;

pub async fn measure() {
    let stack = baton_bench::stack().only([Binary::Scheduler, Binary::Worker]);
    let stack = stack.env("TICK_INTERVAL", format!("{TICK_MS}ms")).start().await;
    let user = stack.user("bench").await;
    let (mut by_tick, mut by_request) = (Latencies::default(), Latencies::default());
    for sample in 0..SAMPLES {
        let (clock, now) = (Instant::now(), Utc::now().timestamp_micros());
        let at = ((now / 1000 + 200) / TICK_MS + 1) * TICK_MS;
        let path = create(&user, json!({"kind": "once", "at": at})).await;
        let boundary = clock + Duration::from_micros((at * 1000 - now).unsigned_abs());
        by_tick.record(stack.model.wait_for(2 * sample + 1).await[2 * sample].at - boundary);

        sleep_ms(100).await;
        let asked = Instant::now();
        user.post(format!("{path}/run"), json!({})).await.data();
        by_request.record(stack.model.wait_for(2 * sample + 2).await[2 * sample + 1].at - asked);
    }
    for (start, latencies) in [("The tick", by_tick), ("Run now", by_request)] {
        report(&format!("{start} to the model's request, median of {SAMPLES}"), latencies.percentile_ms(50.0), "ms");
        report(&format!("{start} to the model's request, worst"), latencies.percentile_ms(100.0), "ms");
    }
    report_memory(&stack);
}

/// Returns the automation's path.
async fn create(user: &Api, trigger: Value) -> String {
    let body = json!({"name": "Briefing", "instructions": "Write the morning briefing.", "triggers": [trigger]});
    format!("/api/automations/{}", user.post("/api/automations", body).await.data()["id"].as_str().unwrap())
}
