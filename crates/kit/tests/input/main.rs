//! Input as people really send it, and as nobody should.

#![allow(clippy::unwrap_used)]

// Work's routes need a task, and only Linux has the sandbox.
#[cfg(target_os = "linux")]
mod belongings;
mod bodies;
#[cfg(target_os = "linux")]
mod generated;
mod hashes;
#[cfg(target_os = "linux")]
mod routes;

use baton_kit::{Api, Binary, Reply, Stack, eventually};
use reqwest::Method;
use serde_json::{Value, json};

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
