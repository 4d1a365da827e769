//! What ten times the input costs in time and memory, for each job whose size a user chooses.

#![allow(clippy::unwrap_used)]

use std::time::{Duration, Instant};

use baton_bench::{cpu_time, machine, peak_memory_mb};
use baton_kit::{Account, Answer, Api, Stack, event};
use clap::{Parser, ValueEnum};
use serde_json::{Value, json};

#[derive(Parser)]
struct Arguments {
    /// All of them by default
    jobs: Vec<Job>,
    /// How long each size of each job is repeated
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..=60))]
    seconds: u64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Job {
    /// Events in one webhook, until the bot has them
    Events,
    /// Wildcard keywords that are saved, and then matched once
    Keywords,
    /// Departments that are saved
    Departments,
    /// Auto-responses that are listed
    Rules,
    /// Values in a JSON body
    Values,
    /// Characters of a chat message, until it is answered
    Question,
    /// Lines of a model's answer, until a LINE user has all of it
    Answer,
    /// Turns of a chat that is read
    Turns,
    /// Hourly automations whose occurrences are listed
    Automations,
}

struct Shop {
    stack: Stack,
    owner: Api,
    account: Account,
}

#[tokio::main]
async fn main() {
    let Arguments { jobs, seconds } = Arguments::parse();
    println!("{}\n\n| Job | Sizes | CPU, ms | Ratio | Peak memory, MB |\n|---|---|---|---|---|", machine());
    for &job in if jobs.is_empty() { Job::value_variants() } else { &jobs } {
        let (size, period) = (job.usual_size(), Duration::from_secs(seconds));
        let ((time, memory), (more_time, more_memory)) =
            (measure(job, size, period).await, measure(job, size * 10, period).await);
        let (sizes, ratio) = (format!("{size}, {}", size * 10), more_time / time);
        println!("| {job:?} | {sizes} | {time:.1}, {more_time:.1} | {ratio:.1} | {memory:.0}, {more_memory:.0} |");
    }
}

/// The milliseconds of CPU that one go takes, and the peak megabytes, both summed over the three binaries.
async fn measure(job: Job, size: usize, period: Duration) -> (f64, f64) {
    let stack = baton_bench::stack().env("API_RATE_LIMIT", 1_000_000).start().await;
    let owner = stack.user("owner").await;
    let shop = Shop { account: stack.account(&owner, json!({"forwardWebhookUrl": null})).await, stack, owner };
    let path = job.prepare(&shop, size).await;
    job.go(&shop, size, &path).await;

    let pids = [&shop.stack.gateway, &shop.stack.worker, &shop.stack.scheduler].map(|replica| replica.pid());
    let spent = || pids.map(cpu_time).iter().sum::<Duration>();
    let (start, before, mut goes) = (Instant::now(), spent(), 0.0);
    while start.elapsed() < period {
        job.go(&shop, size, &path).await;
        goes += 1.0;
    }
    ((spent() - before).as_secs_f64() * 1e3 / goes, pids.map(peak_memory_mb).iter().sum())
}

impl Job {
    /// Mostly a tenth of the limit.
    fn usual_size(self) -> usize {
        match self {
            Self::Automations => 5,
            Self::Turns => 20,
            Self::Departments => 50,
            Self::Keywords | Self::Rules => 100,
            Self::Events => 200,
            Self::Answer => 1000,
            Self::Values | Self::Question => 9000,
        }
    }

    /// Gives the path that each go calls.
    async fn prepare(self, Shop { stack, owner, account }: &Shop, size: usize) -> String {
        let fill = async |path: &str, body: Value| {
            for _ in 0..size {
                owner.post(path, body.clone()).await.data();
            }
        };
        match self {
            Self::Events | Self::Keywords | Self::Departments => account.path(""),
            Self::Values | Self::Question => "/api/chat/sessions".into(),
            Self::Rules => {
                let rule = json!({"keywords": ["*price*"], "messages": [{"type": "text", "text": "40 baht"}]});
                fill(&account.path("/auto-responses"), rule).await;
                account.path("/auto-responses")
            }
            Self::Answer => {
                stack.model.always(Answer::text("- **ชาเย็น**\u{a0}40\u{a0}บาท\n".repeat(size) + "\nEnd"));
                "/api/automations".into()
            }
            Self::Turns => {
                let session = create(owner, "/api/chat/sessions", json!({})).await;
                fill(&format!("{session}/generate"), json!({"message": "สวัสดี".repeat(100)})).await;
                session
            }
            Self::Automations => {
                let triggers = json!([{"kind": "hourly", "minute": 0}]);
                fill("/api/automations", json!({"name": "Brief", "instructions": "Go", "triggers": triggers})).await;
                "/api/automations/occurrences?from=0&to=5000000000".into()
            }
        }
    }

    async fn go(self, Shop { stack, owner, account }: &Shop, size: usize, path: &str) {
        let each = |make: fn(usize) -> Value| Vec::from_iter((0..size).map(make));
        match self {
            Self::Rules | Self::Turns | Self::Automations => _ = owner.get(path).await.data(),
            Self::Values => _ = owner.post(path, json!({"unknown": vec![0; size]})).await.data(),
            Self::Events => {
                let had = account.bot.deliveries().len();
                account.channel.post((0..size).map(|_| account.user("Mai").stamp(event::text("hello")))).await;
                account.bot.wait_for(had + size).await;
            }
            Self::Keywords => {
                let keywords = each(|_| format!("*{}*", fastrand::u64(..)).into());
                owner.patch(path, json!({"mboxAgentKeywords": keywords})).await.data();
                // The gateway and the worker keep a hash for half a second.
                baton_kit::sleep_ms(500).await;
                account.user("Mai").say(&"0123456789".repeat(size / 2)).await;
            }
            Self::Departments => {
                let departments = each(|number| json!({"name": format!("แผนก {number}"), "teamId": 7}));
                owner.patch(path, json!({"mboxDepartments": departments})).await.data();
            }
            Self::Question => {
                stack.model.always(Answer::text("Yes"));
                let session = create(owner, path, json!({})).await;
                owner.post(format!("{session}/generate"), json!({"message": "ก".repeat(size)})).await.data();
            }
            Self::Answer => {
                let (user, triggers) = (account.user("Mai"), json!([{"kind": "manual"}]));
                let to = json!({"lineOaId": account.line_oa_id, "to": user.id});
                let draft = json!({"name": "Menu", "instructions": "Go", "triggers": triggers, "deliverTo": to});
                let automation = create(owner, path, draft).await;
                owner.post(format!("{automation}/run"), json!({})).await.data();
                user.wait_for_text("End").await;
                owner.delete(automation).await.data();
            }
        }
    }
}

/// Posts `body`, and gives the path of what that made.
async fn create(api: &Api, path: &str, body: Value) -> String {
    format!("{path}/{}", api.post(path, body).await.data()["id"].as_str().unwrap())
}
