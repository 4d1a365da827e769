//! Runs untrusted commands in bubblewrap, and guards the files of their workspace.
//!
//! Each command gets a sandbox of its own, and only the [`Workspace`] outlives it:
//!
//! ```text
//! worker ── bwrap ──┬ namespaces ───────────────────────┐
//!   │               │ init (PID 1) ── prlimit ── bash … │
//!   ├─ proxy.sock ──┤ 127.0.0.1:3128, with the network  │
//!   └─ port.sock ───┤ 127.0.0.1:4173, for a server      │
//!                   └───────────────────────────────────┘
//! ```
//!
//! The sandbox has no route to anywhere. The worker listens on both sockets and never opens a path that the sandbox
//! could have changed. This crate knows nothing of tasks, users or models.

mod cgroup;
mod door;
mod init;
mod launch;
mod output;
mod port;
mod process;
mod proxy;
mod workspace;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
pub use init::init;
pub use port::{Port, SERVER_PORT};
pub use process::{Ending, Finished, Process};
pub use workspace::{Entry, EntryKind, FILE_LIMIT, Found, Workspace};

use crate::cgroup::Delegated;
use crate::door::Door;
use crate::launch::Launcher;

/// Where a command finds its workspace.
pub const WORKSPACE_PATH: &str = "/workspace";
/// The most of a command's output that is kept, in bytes.
pub const OUTPUT_LIMIT: usize = 50_000;

/// Proof that this host can sandbox a command.
pub struct Sandbox {
    launcher: Launcher,
    cgroups: Option<Delegated>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub memory_bytes: u64,
    pub cpus: f64,
    pub processes: u32,
    pub workspace_bytes: u64,
    /// Whether public web servers can be reached.
    pub network: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory_bytes: 2 << 30, cpus: 2.0, processes: 256, workspace_bytes: 1 << 30, network: false }
    }
}

impl Sandbox {
    /// Runs a trial command. The error tells an operator what the host lacks.
    ///
    /// The calling binary is what runs as PID 1, so its `main` must begin with [`init`].
    pub async fn detect(work_dir: &Path, cgroup: Option<&Path>) -> Result<Self> {
        ensure!(cfg!(target_os = "linux"), "its sandbox, bubblewrap, runs only on Linux");
        let sandbox = Self { launcher: Launcher::find(work_dir)?, cgroups: cgroup.map(Delegated::open).transpose()? };

        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let workspace = Workspace::open(&scratch.path().join("workspace"))?;
        let trial = sandbox.run(&workspace, &Limits::default(), "true", Duration::from_secs(10)).await?;
        ensure!(
            trial.ending == Ending::Exited(0),
            "the sandbox does not start; it needs bubblewrap 0.8 or later, and user namespaces ({})",
            trial.output.trim()
        );
        Ok(sandbox)
    }

    /// Whether the limits hold for all of a command's processes together, rather than for each.
    pub fn has_cgroups(&self) -> bool {
        self.cgroups.is_some()
    }

    /// Runs a shell command to its end. Dropping the future kills everything that it started.
    pub async fn run(&self, space: &Workspace, limits: &Limits, command: &str, timeout: Duration) -> Result<Finished> {
        Process::spawn(self, Door::new()?, space, limits, command, Some(timeout)).await?.finish().await
    }

    /// Starts a shell command that is to listen on [`SERVER_PORT`], and has no time limit.
    pub async fn serve(&self, space: &Workspace, limits: &Limits, command: &str) -> Result<(Process, Port)> {
        let door = Door::new()?;
        let port = Port::new(door.listen(port::SOCKET)?);
        Ok((Process::spawn(self, door, space, limits, command, None).await?, port))
    }
}
