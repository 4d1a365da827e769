//! What Work can do here. Only a worker knows whether its host has a sandbox, so one is asked over NATS.

use std::time::Duration;

use async_nats::Request;
use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_sandbox::{FILE_LIMIT, Limits, OUTPUT_LIMIT, Sandbox};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Member;
use crate::agent::{Budget, COMMAND_TIMEOUT, LONGEST_COMMAND};
use crate::capacity::{self, Count, Runtimes};

pub(crate) const SUBJECT: &str = "work.sandbox";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkCapabilities)]
pub struct Capabilities {
    pub available: bool,
    pub runtime: &'static str,
    /// Always `host`: commands use the programs of the worker's host.
    pub image: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub limits: DefaultLimits,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enforcement: Option<Enforcement>,
    pub active_runtimes: Runtimes,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkLimits)]
pub struct DefaultLimits {
    pub memory_bytes: u64,
    pub cpus: f64,
    pub processes: u32,
    pub workspace_bytes: u64,
    pub command_timeout_ms: u64,
    pub max_command_timeout_ms: u64,
    pub max_output_bytes: usize,
    pub max_file_bytes: usize,
    pub max_rounds: usize,
    pub max_tool_calls: usize,
    pub max_run_ms: u64,
    pub max_active_runtimes_per_user: u32,
    pub max_active_runtimes_global: u32,
    pub max_tasks_per_user: u32,
    pub max_tasks_global: u32,
}

/// How each limit holds.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = WorkEnforcement)]
pub struct Enforcement {
    pub memory: Means,
    pub cpu: Means,
    pub processes: Means,
    pub workspace: Means,
}

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = WorkEnforcementMeans)]
pub enum Means {
    /// For a command and all that it starts.
    Cgroup,
    /// The same, by a resource limit.
    Rlimit,
    /// For each process by itself.
    RlimitPerProcess,
    /// Measured while a command runs, so it can be passed for a moment.
    Watched,
}

/// A worker's answer: how its limits hold, or why it has no sandbox.
pub(crate) type Report = Result<Enforcement, String>;

pub async fn get(backend: &Backend, member: Member) -> Result<Capabilities> {
    let report = ask(backend).await.unwrap_or_else(|| Err("No worker is running. Tasks wait until one is".into()));
    let (settings, limits) = (&backend.settings.work, Limits::default());
    let budget = Budget::new(settings);
    Ok(Capabilities {
        available: report.is_ok(),
        runtime: "bubblewrap",
        image: "host",
        reason: report.as_ref().err().cloned(),
        enforcement: report.ok(),
        limits: DefaultLimits {
            memory_bytes: limits.memory_bytes,
            cpus: limits.cpus,
            processes: limits.processes,
            workspace_bytes: limits.workspace_bytes,
            command_timeout_ms: COMMAND_TIMEOUT.as_millis() as u64,
            max_command_timeout_ms: LONGEST_COMMAND.as_millis() as u64,
            max_output_bytes: OUTPUT_LIMIT,
            max_file_bytes: FILE_LIMIT,
            max_rounds: budget.rounds,
            max_tool_calls: budget.calls,
            max_run_ms: budget.time.as_millis() as u64,
            max_active_runtimes_per_user: settings.work_sandboxes_per_user.get(),
            max_active_runtimes_global: settings.work_sandboxes.get(),
            max_tasks_per_user: settings.work_tasks_per_user.get(),
            max_tasks_global: settings.work_tasks.get(),
        },
        active_runtimes: capacity::runtimes(&backend.db, member.id, None, Count::Live).await?,
    })
}

/// Fails if a worker says that it has no sandbox. Silence is no refusal: the run waits in the ledger.
pub(crate) async fn require(backend: &Backend) -> Result<()> {
    ask(backend).await.transpose().map(drop).map_err(Error::Unavailable)
}

pub(crate) fn report(sandbox: &Result<Sandbox, String>) -> Report {
    let (each, processes) = match sandbox.as_ref()?.has_cgroups() {
        true => (Means::Cgroup, Means::Cgroup),
        false => (Means::RlimitPerProcess, Means::Rlimit),
    };
    Ok(Enforcement { memory: each, cpu: each, processes, workspace: Means::Watched })
}

async fn ask(backend: &Backend) -> Option<Report> {
    let request = Request::new().timeout(Some(Duration::from_secs(2)));
    serde_json::from_slice(&backend.nats.client.send_request(SUBJECT, request).await.ok()?.payload).ok()
}
