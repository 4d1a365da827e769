//! The first process of a sandbox. When it exits, the kernel kills every other.
//!
//! It starts the command, reaps orphans, and joins the sandbox's loopback ports to the worker's sockets. It exits with
//! the command, or when its standard input closes, which is how it learns that the worker has let go of it or died.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};
use rustix::process::{Pid, WaitOptions};
use tokio::net::UnixStream;

use crate::{door, port, proxy};

/// The name under which the worker's binary runs in a sandbox.
pub const PATH: &str = "/run/init";

/// If this process is a sandbox's PID 1, does that job and gives the status to exit with.
pub fn init() -> Option<ExitCode> {
    let mut args = std::env::args_os();
    args.next().filter(|name| name == PATH)?;
    Some(supervise(args).unwrap_or_else(|error| {
        eprintln!("sandbox: {error:#}");
        ExitCode::from(126)
    }))
}

fn supervise(mut args: impl Iterator<Item = OsString>) -> Result<ExitCode> {
    yield_to_the_host();
    // The command runs as the same user, and could otherwise stop this process by tracing it.
    #[cfg(target_os = "linux")]
    rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?;

    thread::spawn(|| {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        std::process::exit(137);
    });
    if let Some(socket) = socket(proxy::SOCKET) {
        // Bound here, so that it is open before the command looks for it.
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, proxy::PORT))?;
        in_background(bridge(listener, socket))?;
    }
    if let Some(socket) = socket(port::SOCKET) {
        in_background(port::answer(socket))?;
    }

    let program = args.next().context("no command")?;
    let command = Command::new(program).args(args).stdin(Stdio::null()).spawn().context("cannot start the command")?;
    loop {
        let reaped = rustix::io::retry_on_intr(|| rustix::process::wait(WaitOptions::empty()))?;
        if let Some((_, status)) = reaped.filter(|(pid, _)| *pid == Pid::from_child(&command)) {
            let code = status.exit_status().or(status.terminating_signal().map(|signal| 128 + signal));
            return Ok(ExitCode::from(code.unwrap_or(1) as u8));
        }
    }
}

/// Where Linux shares the processors out by session, `nice` counts only within one, so the session is made nice too.
/// The kernel takes one such request in 100 ms, from the whole host.
fn yield_to_the_host() {
    let Ok(mut session) = File::options().write(true).open("/proc/self/autogroup") else { return };
    thread::spawn(move || {
        while session.write_all(b"19").is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock) {
            thread::sleep(Duration::from_millis(100));
        }
    });
}

fn socket(name: &str) -> Option<PathBuf> {
    Some(Path::new(door::INSIDE).join(name)).filter(|path| path.exists())
}

/// One thread serves all connections, since threads count toward the command's process limit.
fn in_background(task: impl Future<Output = io::Result<()>> + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    thread::spawn(move || runtime.block_on(task));
    Ok(())
}

async fn bridge(listener: TcpListener, socket: PathBuf) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    loop {
        let (mut inside, _) = listener.accept().await?;
        let socket = socket.clone();
        tokio::spawn(async move {
            tokio::io::copy_bidirectional(&mut inside, &mut UnixStream::connect(socket).await?).await
        });
    }
}
