//! Running for years: retention, key rotation, and data that an earlier release stored.

#![allow(clippy::unwrap_used)]

mod fixture;
mod keys;
mod retention;
mod schema;

use std::path::{Path, PathBuf};
use std::time::Duration;

use baton_kit::{Api, Binary, Stack, assert_has, eventually, in_repository, never};
use serde_json::{Value, json};
use sqlx::AssertSqlSafe;

/// Long enough for something that should not happen to show itself.
const A_WHILE: Duration = Duration::from_secs(1);

async fn execute(stack: &Stack, statements: &str) {
    sqlx::raw_sql(AssertSqlSafe(statements)).execute(&stack.db).await.unwrap();
}

async fn count(stack: &Stack, rows: &str) -> i64 {
    sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM {rows}"))).fetch_one(&stack.db).await.unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

async fn tables(stack: &Stack) -> Vec<String> {
    let tables = sqlx::query_scalar("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'");
    tables.fetch_all(&stack.db).await.unwrap()
}

/// By name.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}
