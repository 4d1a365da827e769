//! Cleaning up after a process that died without running its destructors.

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// A shell that waits on a pipe from this process, and runs its script if the pipe closes. Dropping it disarms it.
pub(crate) struct Watchdog(Child);

impl Watchdog {
    /// The script sees `argument` as `$1`.
    pub fn arm(script: &str, argument: impl AsRef<OsStr>) -> Self {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("read -r _; {script}")).arg("watchdog").arg(argument);
        // A group of its own keeps it clear of the Ctrl-C that ends this process.
        shell.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Self(shell.spawn().unwrap())
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
