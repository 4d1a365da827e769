//! What the Work tests share: a stack, an admin, and short ways to run a task.

use std::ops::Deref;

use baton_kit::{Answer, Api, Binary, Reply, Stack, eventually};
use serde_json::{Value, json};

pub struct Desk {
    stack: Stack,
    pub admin: Api,
}

impl Desk {
    pub async fn open() -> Self {
        Self::with(&[]).await
    }

    pub async fn with(settings: &[(&str, &str)]) -> Self {
        let stack = Stack::builder().only([Binary::Scheduler, Binary::Worker]).env("JOB_RETRY_DELAY", "50ms");
        let stack = settings.iter().fold(stack, |stack, (name, value)| stack.env(name, value)).start().await;
        let admin = stack.admin().await;
        let capabilities = async || {
            let capabilities = admin.get("/api/work/capabilities").await.data();
            (!capabilities["reason"].to_string().contains("No worker")).then_some(capabilities)
        };
        let capabilities = eventually("the worker has tried its sandbox", capabilities).await;
        assert_eq!(capabilities["available"], true, "{}", capabilities["reason"]);
        Self { stack, admin }
    }

    pub async fn policy(&self, mut overrides: Value) -> Value {
        overrides["name"] = uuid::Uuid::new_v4().to_string().into();
        self.admin.post("/api/work/policies", overrides).await.data()["id"].clone()
    }

    /// Starts a task with the model scripted so.
    pub async fn start(&self, script: impl IntoIterator<Item = Answer>) -> Task {
        self.start_under(Value::Null, script).await
    }

    pub async fn start_under(&self, policy: Value, script: impl IntoIterator<Item = Answer>) -> Task {
        self.model.script(script);
        self.task(&self.admin.post("/api/work/tasks", json!({"message": "Go", "policyId": policy})).await.data()["id"])
    }

    /// A task whose one run has completed.
    pub async fn finished(&self) -> Task {
        let task = self.start([Answer::text("Done")]).await;
        task.ends_as("completed").await;
        task
    }

    /// What each command gives, under a policy with these overrides.
    pub async fn outputs<const N: usize>(&self, overrides: Value, commands: [&str; N]) -> [String; N] {
        let script = commands.map(command).into_iter().chain([Answer::text("Done")]);
        let task = self.start_under(self.policy(overrides).await, script).await;
        task.ends_as("completed").await;
        task.results().await.try_into().unwrap()
    }

    pub fn task(&self, id: &Value) -> Task {
        Task { id: id.clone(), path: format!("/api/work/tasks/{}", id.as_str().unwrap()), api: self.admin.clone() }
    }
}

impl Deref for Desk {
    type Target = Stack;

    fn deref(&self) -> &Stack {
        &self.stack
    }
}

pub struct Task {
    pub id: Value,
    pub path: String,
    api: Api,
}

impl Task {
    pub async fn get(&self, tail: &str) -> Reply {
        self.api.get(format!("{}{tail}", self.path)).await
    }

    pub async fn post(&self, tail: &str, body: Value) -> Reply {
        self.api.post(format!("{}{tail}", self.path), body).await
    }

    pub async fn write(&self, path: &str, content: &str) -> Reply {
        self.api.put(format!("{}/file?path={path}", self.path), json!({"content": content})).await
    }

    pub async fn read(&self, path: &str) -> Option<String> {
        self.get(&format!("/file?path={path}")).await.body["data"]["content"].as_str().map(Into::into)
    }

    pub async fn has_written(&self, path: &str) {
        eventually(&format!("the command has written {path}"), async || self.read(path).await).await;
    }

    /// Waits for the latest run to end, and returns it.
    pub async fn ends_as(&self, status: &str) -> Value {
        let ended = async || Some(self.get("/runs").await.data()[0].clone()).filter(|run| run["finishedAt"].is_i64());
        let run = eventually("the run ends", ended).await;
        assert_eq!(run["status"], status, "{run}");
        run
    }

    /// What the tools returned.
    pub async fn results(&self) -> Vec<String> {
        let task = self.get("").await.data();
        let results = task["messages"].as_array().unwrap().iter().filter(|message| message["kind"] == "tool_result");
        results.map(|message| message["content"].as_str().unwrap().into()).collect()
    }
}

pub fn command(line: &str) -> Answer {
    Answer::tool("run_command", json!({"command": line}))
}

/// A process that a test can find on the host, by the odd length of its sleep.
pub struct Sleeper(String);

impl Sleeper {
    pub fn new() -> Self {
        Self(format!("300.{}", fastrand::u64(..)))
    }

    /// Starts it as a daemon would, in a session of its own and deaf to polite signals.
    pub fn daemon(&self) -> String {
        format!("(trap '' TERM HUP; setsid sleep {} >/dev/null 2>&1 &)", self.0)
    }

    pub async fn becomes(&self, is_alive: bool) {
        let command_line = format!("sleep\0{}\0", self.0);
        let is_it = |process: std::fs::DirEntry| {
            std::fs::read(process.path().join("cmdline")).is_ok_and(|found| found == command_line.as_bytes())
        };
        let matches = async || std::fs::read_dir("/proc").unwrap().flatten().any(is_it) == is_alive;
        eventually(if is_alive { "the daemon runs" } else { "the daemon is gone" }, matches).await;
    }
}
