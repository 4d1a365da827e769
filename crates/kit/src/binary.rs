//! Baton's three binaries, as processes.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use crate::{Port, Process, Signal, Storage, eventually, http};

/// Environment variables.
pub(crate) type Settings = BTreeMap<String, String>;

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Gateway,
    Worker,
    Scheduler,
}

impl Binary {
    pub const ALL: [Self; 3] = [Self::Gateway, Self::Worker, Self::Scheduler];

    pub fn name(self) -> &'static str {
        match self {
            Self::Gateway => "webhook-gateway",
            Self::Worker => "worker",
            Self::Scheduler => "scheduler",
        }
    }

    /// Has this program run the binaries in `folder`. Call it before any is started.
    pub fn take_from(folder: PathBuf) {
        FOLDER.set(folder).expect("the binaries' folder is chosen already");
    }

    /// By default, the one that Cargo built along with the running test or program.
    pub fn path(self) -> PathBuf {
        let folder = FOLDER.get_or_init(|| {
            let ours = std::env::current_exe().unwrap();
            ours.ancestors().skip(1).find(|folder| !folder.ends_with("deps")).unwrap().into()
        });
        let path = folder.join(self.name());
        assert!(path.exists(), "{} is not built: test with --workspace, and add --test cli to any --test", self.name());
        path
    }

    /// Of our own environment it inherits only what no setting can hide in.
    pub(crate) fn command(self, settings: &Settings) -> Command {
        let inherited = ["PATH", "RUST_LOG", "RUST_BACKTRACE", "LLVM_PROFILE_FILE", "SSL_CERT_FILE", "SSL_CERT_DIR"];
        let mut command = Command::new(self.path());
        command.env_clear().envs(std::env::vars().filter(|(name, _)| inherited.contains(&name.as_str())));
        command.envs(settings).stdin(Stdio::null());
        command
    }
}

/// What a command that ran to its end wrote.
#[derive(Debug)]
pub struct Output {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

/// One process of a binary. It keeps its ports when it is stopped or killed, and started again.
pub struct Replica {
    process: Process,
    pub binary: Binary,
    settings: Arc<Mutex<Settings>>,
    public: Port,
    ops: Port,
}

impl Replica {
    pub(crate) fn new(binary: Binary, name: &str, public: Port, mut settings: Settings, storage: &Storage) -> Self {
        let ops = Port::reserve();
        settings.insert("LISTEN_ADDR".into(), public.address().to_string());
        settings.insert("OPS_ADDR".into(), ops.address().to_string());
        let settings = Arc::new(Mutex::new(settings));
        let current = settings.clone();
        let process = Process::new(storage.log(name), Signal::KILL, Box::new(move || binary.command(&current.lock())));
        Self { process, binary, settings, public, ops }
    }

    /// Changes a setting, from the next start on. An empty value unsets it.
    pub fn set_env(&self, name: &str, value: impl ToString) {
        self.settings.lock().insert(name.into(), value.to_string());
    }

    /// Starts it, and waits until it is ready.
    pub async fn start(&self) {
        self.spawn();
        self.ready().await;
    }

    pub async fn ready(&self) {
        let ready = async || {
            assert!(self.is_running(), "{} exited", self.name());
            self.is_ready().await
        };
        eventually(&format!("{} is ready", self.name()), ready).await;
    }

    pub async fn is_ready(&self) -> bool {
        http().get(format!("{}/readyz", self.ops_url())).send().await.is_ok_and(|answer| answer.status() == 200)
    }

    /// SIGTERM, and waits until it has drained.
    pub async fn stop(&self) -> ExitStatus {
        self.end_with(Signal::TERM).await
    }

    pub async fn restart(&self) {
        self.stop().await;
        self.start().await;
    }

    /// The public port's URL, with no slash at its end.
    pub fn url(&self) -> String {
        self.public.url()
    }

    pub fn address(&self) -> std::net::SocketAddr {
        self.public.address()
    }

    pub fn ops_url(&self) -> String {
        self.ops.url()
    }

    pub async fn metrics(&self) -> String {
        http().get(format!("{}/metrics", self.ops_url())).send().await.unwrap().text().await.unwrap()
    }

    /// The sum of a metric's series that have all of `labels`, each written like `status="200"`.
    pub async fn metric(&self, name: &str, labels: &[&str]) -> f64 {
        let metrics = self.metrics().await;
        let series = metrics.lines().filter(|line| line.split(['{', ' ']).next() == Some(name));
        let matching = series.filter(|line| labels.iter().all(|label| line.contains(label)));
        matching.map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap()).sum()
    }
}

impl Deref for Replica {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}
