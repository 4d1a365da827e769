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

use baton_kit::{Api, in_repository};

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The files under a folder, at any depth, that have this extension.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all = entries.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

async fn succeeded(user: &Api, run_id: &str) {
    assert_eq!(user.ended(run_id).await["status"], "succeeded");
}
