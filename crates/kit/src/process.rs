//! A child process that can be stopped and started again, and that never outlives us.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};

use parking_lot::Mutex;
pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};

use crate::eventually;
use crate::watchdog::Watchdog;

const LOG_LINES_SHOWN: usize = 40;

/// Makes the command afresh for each start.
pub type Launch = Box<dyn Fn() -> Command + Send + Sync>;

/// Its output goes to a log file, whose end is printed when a test fails.
pub struct Process {
    launch: Launch,
    log: PathBuf,
    last_signal: Signal,
    running: Mutex<Option<Running>>,
}

struct Running {
    child: Child,
    _watchdog: Watchdog,
}

impl Process {
    /// `last_signal` must end the process at once. It is sent on drop, or when we die.
    pub fn new(log: PathBuf, last_signal: Signal, launch: Launch) -> Self {
        File::create(&log).unwrap_or_else(|error| panic!("cannot write {}: {error}", log.display()));
        Self { launch, log, last_signal, running: Mutex::default() }
    }

    /// Starts it, and does not wait for it to be ready.
    pub fn spawn(&self) {
        assert!(!self.is_running(), "{} is running already", self.name());
        let log = File::options().append(true).open(&self.log).unwrap();
        let mut command = (self.launch)();
        command.process_group(0).stdout(log.try_clone().unwrap()).stderr(log);
        let child = command.spawn().unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
        let script = format!("kill -{} $1; kill -CONT $1", self.last_signal.as_raw());
        let _watchdog = Watchdog::arm(&script, child.id().to_string());
        *self.running.lock() = Some(Running { child, _watchdog });
    }

    /// `kill -9`, and waits until it is gone.
    pub async fn kill(&self) {
        self.end_with(Signal::KILL).await;
    }

    pub async fn end_with(&self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.exited().await
    }

    pub async fn exited(&self) -> ExitStatus {
        let status = eventually(&format!("{} exits", self.name()), async || self.exit_status()).await;
        self.running.lock().take();
        status
    }

    /// Suspends it with its connections open, as a long pause or a hung machine would.
    pub fn freeze(&self) {
        self.signal(Signal::STOP);
    }

    pub fn thaw(&self) {
        self.signal(Signal::CONT);
    }

    pub fn signal(&self, signal: Signal) {
        if self.is_running() {
            kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).ok();
        }
    }

    pub fn pid(&self) -> u32 {
        self.running.lock().as_ref().expect("the process is not running").child.id()
    }

    pub fn is_running(&self) -> bool {
        self.running.lock().as_mut().is_some_and(|running| running.child.try_wait().unwrap().is_none())
    }

    /// Only Linux tells.
    pub fn peak_memory_kb(&self) -> Option<usize> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.pid())).ok()?;
        Some(status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap())
    }

    /// All that it has written, over all its starts.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.log).unwrap_or_default()).into_owned()
    }

    pub fn log_path(&self) -> &Path {
        &self.log
    }

    pub fn name(&self) -> String {
        self.log.file_stem().unwrap().to_string_lossy().into_owned()
    }

    fn exit_status(&self) -> Option<ExitStatus> {
        self.running.lock().as_mut().expect("the process is not running").child.try_wait().unwrap()
    }

    fn print_end_of_log(&self) {
        let log = self.log();
        let lines: Vec<_> = log.lines().collect();
        if !lines.is_empty() {
            eprintln!("── {} ──\n{}", self.name(), lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n"));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.print_end_of_log();
        }
        self.signal(self.last_signal);
        self.thaw();
        if let Some(running) = self.running.get_mut() {
            running.child.wait().ok();
        }
    }
}
