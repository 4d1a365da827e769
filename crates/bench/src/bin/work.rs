//! What Work costs: a round, a sandbox, a flood of output, and busy tasks beside LINE and chat.

#![allow(clippy::unwrap_used)]

use std::time::{Duration, Instant};

use baton_bench::{CountingBot, Latencies, Load, Traffic, machine, peak_memory_mb};
use baton_kit::{Answer, Api, Stack, eventually};
use clap::Parser;
use serde_json::{Value, json};

const TRAFFIC: Traffic = Traffic { accounts: 20, users: 10_000, events: 1, agent_share: 0.0 };
const LOAD: Load = Load { connections: 8, seconds: 5, rate: Some(200), requests: None };

/// Measures Work through the API, with a model that answers at once.
#[derive(Parser)]
struct Options {
    /// Rounds in each of the runs that are timed
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(2..=1000))]
    rounds: u16,

    /// Tasks that each keep a processor busy while LINE and chat are timed
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u8).range(1..=20))]
    tasks: u8,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let options = Options::parse();
    let stack = baton_bench::stack().env("WORK_ROUNDS", options.rounds + 1).env("API_RATE_LIMIT", 1_000_000);
    let stack = stack.env("WORK_SANDBOXES", options.tasks).env("WORK_SANDBOXES_PER_USER", options.tasks).start().await;
    let admin = stack.admin().await;
    println!("On {}\n\n{:44}{:>10}{:>10}", machine(), "", "p50 ms", "p99 ms");

    print_row(
        "A round that lists files",
        &rounds(&stack, &admin, options.rounds, Answer::tool("list_files", json!({}))).await,
    );
    print_row("A round that runs `true`", &rounds(&stack, &admin, options.rounds, command("true", 1000)).await);
    let seconds = stack.worker.metric("baton_work_command_seconds_sum", &[]).await;
    println!("  of which the sandbox, on average {:.1} ms", seconds * 1e3 / f64::from(options.rounds));

    let before = peak_memory_mb(stack.worker.pid());
    stack.model.script([command("yes", 10_000)]);
    completed(&admin, &start(&admin).await).await;
    let after = peak_memory_mb(stack.worker.pid());
    println!("\nThe worker's peak memory before and after 10 s of `yes`: {before:.1} MB, {after:.1} MB\n");

    let bot = CountingBot::start(TRAFFIC, Duration::ZERO);
    TRAFFIC.install(&stack, &bot.url()).await;
    deliveries(&stack, &bot).await;
    print_row("LINE to the bot, no tasks", &deliveries(&stack, &bot).await);
    print_row("An automation's chat run, no tasks", &chat_runs(&admin).await);

    let tasks = spin(&stack, &admin, options.tasks).await;
    print_row(&format!("LINE to the bot, {} busy tasks", tasks.len()), &deliveries(&stack, &bot).await);
    print_row(&format!("An automation's chat run, {} busy tasks", tasks.len()), &chat_runs(&admin).await);
    for task in tasks {
        assert_eq!(admin.get(&task).await.data()["status"], "running", "a task did not stay busy to the end");
    }
}

/// From one request that the model gets to the next.
async fn rounds(stack: &Stack, admin: &Api, count: u16, call: Answer) -> Latencies {
    let earlier = stack.model.request_count();
    stack.model.script(vec![call; count.into()]);
    completed(admin, &start(admin).await).await;

    let requests = stack.model.requests().split_off(earlier);
    let results = requests.last().unwrap().texts("tool");
    let all_worked = results.iter().all(|result| ["The folder is empty", "[exit code 0]"].contains(&result.as_str()));
    assert!(results.len() == usize::from(count) && all_worked, "{results:?}");
    let mut latencies = Latencies::default();
    requests.windows(2).for_each(|pair| latencies.record(pair[1].at - pair[0].at));
    latencies
}

async fn deliveries(stack: &Stack, bot: &CountingBot) -> Latencies {
    let outcome = LOAD.run(stack.gateway.address(), TRAFFIC).await;
    let tally = bot.take_tally(outcome.accepted).await;
    assert_eq!((outcome.refused, tally.events), (0, outcome.accepted));
    tally.latencies
}

/// From Run now to `succeeded`, one run after another.
async fn chat_runs(admin: &Api) -> Latencies {
    let draft = json!({"name": "Hello", "instructions": "Say hello.", "triggers": [{"kind": "manual"}]});
    let id = text(&admin.post("/api/automations", draft).await.data()["id"]);
    let mut latencies = Latencies::default();
    for _ in 0..100 {
        let started = Instant::now();
        admin.post(format!("/api/automations/{id}/run"), json!({})).await.data();
        let latest = format!("/api/automations/runs?automationId={id}&limit=1");
        eventually("the run succeeds", async || admin.get(&latest).await.data()[0]["status"] == "succeeded").await;
        latencies.record(started.elapsed());
    }
    latencies
}

/// Returns once every task's command is spinning.
async fn spin(stack: &Stack, admin: &Api, count: u8) -> Vec<String> {
    let mut tasks = Vec::new();
    for _ in 0..count {
        stack.model.script([command("touch begun; while :; do :; done", 120_000)]);
        let task = start(admin).await;
        eventually("it spins", async || admin.get(format!("{task}/file?path=begun")).await.status == 200).await;
        tasks.push(task);
    }
    tasks
}

/// Returns the task's path.
async fn start(admin: &Api) -> String {
    format!("/api/work/tasks/{}", text(&admin.post("/api/work/tasks", json!({"message": "Go"})).await.data()["id"]))
}

async fn completed(admin: &Api, task: &str) {
    let is_completed = async || admin.get(format!("{task}/runs")).await.data()[0]["status"] == "completed";
    baton_kit::eventually_within(Duration::from_secs(300), "the task completes", is_completed).await;
}

fn command(line: &str, timeout_ms: u32) -> Answer {
    Answer::tool("run_command", json!({"command": line, "timeout_ms": timeout_ms}))
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

fn print_row(name: &str, latencies: &Latencies) {
    println!("{name:44}{:>10.1}{:>10.1}", latencies.percentile_ms(50.0), latencies.percentile_ms(99.0));
}
