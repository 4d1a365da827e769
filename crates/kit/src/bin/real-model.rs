//! `just real-model`: llama.cpp answers an automation, a streamed follow-up, and a conversation that outgrows it.

#![allow(clippy::unwrap_used)]

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use baton_kit::{Api, Binary, Port, Process, Signal, Stack, eventually_within, http};
use clap::Parser;
use serde_json::json;

const MODEL: &str = "small";
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Parser)]
struct Arguments {
    llama_server: PathBuf,
    gguf: PathBuf,
}

#[tokio::main]
async fn main() {
    let (arguments, port) = (Arguments::parse(), Port::reserve());
    let stack = Stack::builder().only([Binary::Scheduler, Binary::Worker]);
    let stack = stack.env("LLM_BASE_URL", format!("{}/v1", port.url())).env("LLM_MODEL", MODEL);
    let stack = stack.env("TICK_INTERVAL", "1s").start().await;
    let _llama = start_llama(arguments, &port, &stack).await;

    let user = stack.user("demo").await;
    assert_eq!(user.get("/api/models").await.data()[0]["model"], MODEL);
    user.put("/api/preferences", json!({ "generationOptions": { "temperature": 0, "max_tokens": 60 } })).await.data();
    let session = run_automation(&user).await;
    follow_up(&user, &session).await;
    outgrow(&user, &session).await;
}

async fn start_llama(Arguments { llama_server, gguf }: Arguments, port: &Port, stack: &Stack) -> Process {
    let (number, key) = (port.number().to_string(), stack.setting("LLM_API_KEY").to_owned());
    let launch = move || {
        let mut command = Command::new(&llama_server);
        command.arg("--model").arg(&gguf).args(["--alias", MODEL, "--port", &number, "--api-key", &key]);
        command.args(["--ctx-size", "512", "--parallel", "1", "--threads", "1"]);
        command
    };
    let llama = Process::new(stack.storage.log("llama"), Signal::KILL, Box::new(launch));
    llama.spawn();
    let health = async || http().get(format!("{}/health", port.url())).send().await.is_ok_and(|it| it.status() == 200);
    eventually_within(PATIENCE, "llama.cpp has loaded the model", health).await;
    llama
}

/// Gives the path of the run's session.
async fn run_automation(user: &Api) -> String {
    let (instructions, at) = ("What is the capital of France?", chrono::Utc::now().timestamp_millis() + 2000);
    let automation =
        json!({ "name": "Quiz", "instructions": instructions, "triggers": [{ "kind": "once", "at": at }] });
    user.post("/api/automations", automation).await.data();
    println!("An automation asks, at the next tick: {instructions}");
    let finished = async || {
        Some(user.get("/api/automations/runs").await.data()[0].clone()).filter(|run| run["finishedAt"].is_i64())
    };
    let run = eventually_within(PATIENCE, "the run ends", finished).await;
    assert_eq!(run["status"], "succeeded", "{run}");

    let session = format!("/api/chat/sessions/{}", run["sessionId"].as_str().unwrap());
    let answer = user.get(&session).await.data()["messages"][1]["content"].as_str().unwrap().to_owned();
    println!("  {answer}");
    assert!(answer.contains("Paris"));
    session
}

async fn follow_up(user: &Api, session: &str) {
    let message = "Tell me more about that city.";
    println!("Its owner goes on: {message}");
    let queued = user.post(format!("{session}/generations"), json!({ "message": message })).await.data();
    let mut events = user.events(queued["eventStream"].as_str().unwrap()).await.rest().await;
    let done = events.pop().unwrap().data;
    let text = String::from_iter(events.iter().map(|chunk| chunk.data["content"].as_str().unwrap()));
    println!("  {text}\n  (in {} chunks)", events.len());
    assert!(events.len() > 1 && done["content"] == text, "{done}");
}

async fn outgrow(user: &Api, session: &str) {
    let message = format!("{}Say yes.", "The river is long. ".repeat(80));
    let answer = user.post(format!("{session}/generate"), json!({ "message": message })).await.data();
    println!("A question that leaves no room for the older turns is answered too: {}", answer["statistics"]);
    let refusal = user.post(format!("{session}/generate"), json!({ "message": message.repeat(2) })).await.error(502);
    println!("One that cannot fit at all is refused: {refusal}");
    assert!(refusal.contains("longer than the model takes"));
}
