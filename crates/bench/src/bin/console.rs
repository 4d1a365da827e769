//! How long each page of the console takes for a user with a long history, and how much a first visit loads.

#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;
use std::time::Instant;

use baton_bench::{Latencies, machine};
use baton_kit::{Api, Binary, Stack};
use chrono::{Timelike, Utc};
use clap::Parser;
use serde_json::json;

const AUTOMATIONS: i32 = 50;

/// Asks for each page in turn, in Thai, over one connection.
#[derive(Parser)]
struct Options {
    /// Runs in the history of the user's 50 hourly automations
    #[arg(long, default_value_t = 100_000)]
    runs: i32,
    /// Requests for each page
    #[arg(long, default_value_t = 200)]
    samples: u32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Options { runs, samples } = Options::parse();
    let stack = baton_bench::stack().only([Binary::Scheduler]).env("API_RATE_LIMIT", 1_000_000).start().await;
    let admin = stack.admin().await;
    let pages = furnish(&stack, &admin, runs).await;
    let cookies = format!("baton_session={}; language=th; zone=Asia/Bangkok", session(&stack).await);
    let client = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).build().unwrap();
    let get = async |path: &str| {
        let answer = client.get(format!("{}{path}", admin.url)).header("cookie", &cookies).send().await.unwrap();
        assert_eq!(answer.status(), 200, "{path}");
        answer.text().await.unwrap()
    };

    println!("On {}, with {runs} runs\n\n| Page | p50 | p99 | First load |\n|---|---|---|---|", machine());
    for path in pages {
        let page = get(&path).await;
        let names = page.split("\"/assets/").skip(1).map(|rest| rest.split('?').next().unwrap());
        let mut bytes = page.len();
        for name in BTreeSet::from_iter(names) {
            bytes += get(&format!("/assets/{name}")).await.len();
        }
        let mut latencies = Latencies::default();
        for _ in 0..samples {
            let asked = Instant::now();
            get(&path).await;
            latencies.record(asked.elapsed());
        }
        let [p50, p99] = [50.0, 99.0].map(|percent| latencies.percentile_ms(percent));
        println!("| `{path}` | {p50:.1} ms | {p99:.1} ms | {} kB |", bytes / 1000);
    }
}

/// Gives the pages that there then are.
async fn furnish(stack: &Stack, admin: &Api, runs: i32) -> Vec<String> {
    let mut automation = String::new();
    for number in 0..AUTOMATIONS {
        let trigger = json!({"kind": "hourly", "minute": (Utc::now().minute() + 30) % 60});
        let name = format!("สรุปยอดขายของสาขาที่ {number}");
        let draft = json!({"name": name, "instructions": name.repeat(10), "triggers": [trigger]});
        automation = admin.post("/api/automations", draft).await.data()["id"].as_str().unwrap().into();
    }
    let mut chat = String::new();
    for _ in 0..30 {
        chat = admin.post("/api/chat/sessions", json!({})).await.data()["id"].as_str().unwrap().into();
        admin
            .post(format!("/api/chat/sessions/{chat}/generations"), json!({"message": "สวัสดี ".repeat(200)}))
            .await
            .data();
    }
    let account = stack.account(admin, json!({})).await.line_oa_id;
    baton_bench::seed_runs(stack, runs / AUTOMATIONS).await;
    sqlx::query("ANALYZE").execute(&stack.db).await.unwrap();

    let pages = format!(
        "/ /inbox /accounts /accounts/{account} /accounts/{account}/agents /accounts/{account}/handoffs /deliveries \
         /automations /automations/new /automations/{automation} /automations/runs /automations/runs?status=failed \
         /automations/runs?automationId={automation} /automations/calendar /chat /chat/{chat} /work /settings"
    );
    pages.split(' ').map(Into::into).collect()
}

async fn session(stack: &Stack) -> String {
    let printed = stack.run(Binary::Scheduler, &["user", "link", "admin"], &[]).await.stdout;
    let form = json!({"token": printed.trim().rsplit('=').next(), "username": "admin", "password": "correct horse"});
    stack.stranger().post("/api/auth/password", form.clone()).await.data();
    stack.stranger().post("/api/auth/login", form).await.data()["token"].as_str().unwrap().into()
}
