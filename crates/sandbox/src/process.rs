//! A command in its sandbox, watched until it ends, runs out of time or overfills its workspace.

use std::fmt;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::net::unix::pipe;
use tokio::process::{Child, ChildStdin, Command};
use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;

use crate::cgroup::Cgroup;
use crate::door::Door;
use crate::launch::{Launch, stand_in_user};
use crate::{Limits, Sandbox, Workspace, output, proxy};

const MEASURE_EVERY: Duration = Duration::from_millis(250);

/// Dropping it kills the command and everything that the command started.
pub struct Process {
    child: Child,
    /// The sandbox's PID 1 exits when this closes.
    lifeline: Option<ChildStdin>,
    output: AbortOnDropHandle<String>,
    workspace: Workspace,
    workspace_bytes: u64,
    size_at_start: u64,
    timeout: Option<Duration>,
    _proxy: Option<AbortOnDropHandle<()>>,
    _cgroup: Option<Cgroup>,
    _door: Door,
}

pub struct Finished {
    pub ending: Ending,
    /// Standard output and standard error, as they were interleaved.
    pub output: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// As a shell reports it: 128 plus the signal for a command that was killed.
    Exited(i32),
    TimedOut,
    WorkspaceFull,
}

impl Process {
    pub(crate) async fn spawn(
        sandbox: &Sandbox,
        door: Door,
        workspace: &Workspace,
        limits: &Limits,
        command: &str,
        timeout: Option<Duration>,
    ) -> Result<Self> {
        // In a workspace that is over its cap a command can delete, but not write.
        let size_at_start = workspace.size().await;
        let file_bytes = if size_at_start > limits.workspace_bytes { 0 } else { limits.workspace_bytes };
        let proxy = limits.network.then(|| door.listen(proxy::SOCKET)).transpose()?;
        let cgroup = sandbox.cgroups.as_ref().map(|cgroups| cgroups.create(limits)).transpose()?;
        let line = sandbox.launcher.command_line(&Launch {
            workspace: workspace.path(),
            door: &door.path(),
            cgroup: cgroup.as_ref().map(Cgroup::procs),
            limits: &Limits { workspace_bytes: file_bytes, ..*limits },
            command,
            timeout,
        });

        let (reader, writer) = std::io::pipe()?;
        // Only its owner can reopen a pipe, as `> /dev/stderr` does.
        std::os::unix::fs::fchown(&writer, stand_in_user(), None)?;
        // bubblewrap dies with the thread that starts it, so this must stay on the runtime's own threads.
        let mut child = Command::new(&line[0])
            .args(&line[1..])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            // Ctrl-C at the worker's terminal is for the worker.
            .process_group(0)
            .kill_on_drop(true)
            .spawn()
            .context("cannot start the sandbox")?;
        let reader = pipe::Receiver::from_owned_fd(reader.into())?;

        Ok(Self {
            lifeline: child.stdin.take(),
            child,
            output: AbortOnDropHandle::new(tokio::spawn(output::collect(reader))),
            workspace: workspace.clone(),
            workspace_bytes: limits.workspace_bytes,
            size_at_start,
            timeout,
            _proxy: proxy.map(|listener| AbortOnDropHandle::new(tokio::spawn(proxy::serve(listener)))),
            _cgroup: cgroup,
            _door: door,
        })
    }

    /// When this returns, none of the command's processes is left.
    pub async fn finish(mut self) -> Result<Finished> {
        let ending = tokio::select! {
            status = self.child.wait() => Ending::Exited(status?.code().unwrap_or(137)),
            () = sleep(self.timeout.unwrap_or(Duration::MAX)) => Ending::TimedOut,
            () = overfilled(&self.workspace, self.workspace_bytes, self.size_at_start) => Ending::WorkspaceFull,
        };
        drop(self.lifeline);
        self.child.kill().await.ok();
        Ok(Finished { ending, output: self.output.await? })
    }
}

/// Returns when the workspace has grown past its cap. One that was over it already can still be cleaned up,
/// unless it is too deep to measure: that one could grow unseen.
async fn overfilled(workspace: &Workspace, cap: u64, size_at_start: u64) {
    let mut pause = MEASURE_EVERY;
    loop {
        sleep(pause).await;
        let started = Instant::now();
        let size = workspace.size().await;
        if size > cap.max(size_at_start) || size == u64::MAX {
            return;
        }
        // However many files there are, measuring takes a twentieth of the time at most.
        pause = MEASURE_EVERY.max(started.elapsed() * 20);
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(f, "exit code {code}"),
            Self::TimedOut => f.write_str("killed: it ran out of time"),
            Self::WorkspaceFull => f.write_str("killed: the workspace is over its size limit"),
        }
    }
}
