//! Deploying and operating Baton: its manifests, probes, metrics and logs, restarts, and backups.

#![allow(clippy::unwrap_used)]

mod backup;
mod compose;
mod logs;
mod manifests;
mod metrics;
mod probes;
mod restart;

use std::path::{Path, PathBuf};

use baton_kit::{Api, eventually};
use serde_json::{Value, json};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The files under a folder, at any depth, that have this extension.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all = entries.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// Returns the path of a new automation that only Run now starts.
async fn automation(user: &Api) -> String {
    let draft = json!({"name": "Digest", "instructions": "Sum up the day.", "triggers": [{"kind": "manual"}]});
    format!("/api/automations/{}", user.post("/api/automations", draft).await.data()["id"].as_str().unwrap())
}

async fn run_now(user: &Api, automation: &str) -> String {
    user.post(format!("{automation}/run"), json!({})).await.data()["runId"].as_str().unwrap().into()
}

async fn succeeded(user: &Api, run_id: &str) {
    let is_it = |run: &Value| run["id"] == run_id && run["status"] == "succeeded";
    let runs = async || user.get("/api/automations/runs").await.data();
    eventually("the run succeeds", async || runs().await.as_array().unwrap().iter().any(is_it)).await;
}
