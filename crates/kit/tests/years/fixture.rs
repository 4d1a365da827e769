//! Data that the real binaries stored, under `formats/`, a folder for each version of the stored format.
//!
//! A folder has `database.sql`, the messages of each stream under `queue/`, the workspaces under `work/`, and
//! `manifest.json`, which names its accounts and has what the API said of it all.

mod open;
mod queue;
mod write;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::*;
use crate::keys::{NEW, reencrypt};

const PASSWORD: &str = "a password for the fixture";
/// What one user wrote to the bot: one that is parked, and then one for each way in which the gateway queues a body.
const FOR_THE_BOT: [&str; 6] = ["parked", "routed", "in parts", "verified", "signed", "unverified"];
const FOR_THE_AGENT: [&str; 2] = ["parked for the agent", "queued for the agent"];

#[derive(Serialize, Deserialize)]
struct Manifest {
    token: String,
    /// It has a bot, a forward URL and an auto-response.
    shop: Identity,
    /// It has agents, departments and the AI reply.
    desk: Identity,
    /// It exists only as a hash.
    foreign: Identity,
    /// By path.
    answers: BTreeMap<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct Identity {
    line_oa_id: i64,
    webhook_id: String,
    secret: String,
}

#[tokio::test]
async fn every_stored_format_still_opens() {
    for folder in formats() {
        open::check(&open::restore(&folder).await, &folder).await;
    }
}

#[tokio::test]
async fn every_encrypted_column_is_reencrypted_and_then_opens_without_the_old_key() {
    let folder = formats().pop().unwrap();
    let stack = open::restore(&folder).await;
    let output = reencrypt(&stack, &[NEW, baton_kit::ENCRYPTION_KEY]).await;
    assert!(output.success, "{output:?}");

    // Only a digest may be bytes that are not `sealed`.
    let columns = "SELECT table_name || '.' || column_name FROM information_schema.columns
                   WHERE table_schema = 'public' AND udt_name LIKE '%bytea' AND column_name NOT LIKE '%digest'
                       AND table_name <> '_sqlx_migrations'";
    let columns: Vec<String> = sqlx::query_scalar(columns).fetch_all(&stack.db).await.unwrap();
    assert!(columns.contains(&"deliveries.payload".into()));
    for column in columns {
        let line = output.stdout.lines().find_map(|line| line.strip_prefix(&format!("{column}: ")));
        let line = line.unwrap_or_else(|| panic!("{column} is not re-encrypted: give it the type `sealed`"));
        assert!(!line.starts_with("0 "), "the newest fixture has no value in {column}: write one that has");
    }

    stack.scheduler.set_env("ENCRYPTION_KEY", NEW);
    stack.worker.set_env("ENCRYPTION_KEY", NEW);
    open::check(&stack, &folder).await;
}

/// `just fixture` keeps what this writes.
#[tokio::test]
async fn what_this_release_stores_opens_too() {
    let draft = tempfile::tempdir().unwrap();
    write::all(draft.path()).await;
    open::check(&open::restore(draft.path()).await, draft.path()).await;

    if let Ok(version) = std::env::var("WRITE_FORMAT") {
        let folder = in_repository("crates/kit/tests/years/formats").join(version.parse::<u32>().unwrap().to_string());
        std::fs::remove_dir_all(&folder).ok();
        copy(draft.path(), &folder);
    }
}

/// Oldest first.
fn formats() -> Vec<PathBuf> {
    let mut folders = entries(&in_repository("crates/kit/tests/years/formats"));
    folders.sort_by_key(|folder| name(folder).parse::<u32>().unwrap());
    assert!(!folders.is_empty());
    folders
}

/// LINE's id of a made-up user.
fn user_id(name: &str) -> String {
    format!("U{:0>32}", hex::encode(name))
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        std::fs::create_dir_all(to).unwrap();
        entries(from).iter().for_each(|entry| copy(entry, &to.join(name(entry))));
    } else {
        std::fs::copy(from, to).unwrap();
    }
}
