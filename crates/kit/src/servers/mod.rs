//! Private Redis, NATS and PostgreSQL servers.
//!
//! `REDIS_SERVER`, `NATS_SERVER` and `POSTGRES_SERVER` name other programs than the installed ones.

mod postgres;
mod storage;

use std::ops::Deref;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub use storage::Storage;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::{Launch, Port, Process, Signal, eventually};

/// Keeps its port and its data when it is stopped or killed, and started again.
pub struct Server {
    process: Process,
    kind: Kind,
    port: Port,
    /// Where the other nodes of its cluster reach it.
    _route: Option<Port>,
    _storage: Storage,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Redis,
    Nats,
    Postgres,
}

impl Server {
    /// Like its siblings, it is not running yet. `options` are added to the server's command line.
    pub fn redis(storage: &Storage, options: &[String]) -> Self {
        let (port, data) = (Port::reserve(), storage.folder("redis"));
        let mut arguments = words(&format!("--bind 127.0.0.1 --port {} --loglevel warning", port.number()));
        arguments.extend(["--dir".into(), data.display().to_string()]);
        let launch = launch(program("REDIS_SERVER", "redis-server", []), [&arguments, options].concat());
        Self::new(Kind::Redis, Process::new(storage.log("redis"), Signal::KILL, launch), port, storage)
    }

    pub fn nats(storage: &Storage, options: &[String]) -> Self {
        let (port, data) = (Port::reserve(), storage.folder("nats"));
        let mut arguments = words(&format!("--addr 127.0.0.1 --port {} --jetstream", port.number()));
        arguments.extend(["--store_dir".into(), data.display().to_string()]);
        let program = program("NATS_SERVER", "nats-server", ["/usr/sbin".into()]);
        let launch = launch(program, [&arguments, options].concat());
        Self::new(Kind::Nats, Process::new(storage.log("nats"), Signal::KILL, launch), port, storage)
    }

    /// Three nodes, from `nats-0` on. They do not advertise each other, or a client would find its way around a proxy.
    pub fn nats_cluster(storage: &Storage) -> [Self; 3] {
        let routes = [0, 1, 2].map(|index| (format!("nats-{index}"), Port::reserve()));
        let url = |route: &Port| format!("nats://{}", route.address());
        let all = routes.each_ref().map(|(_, route)| url(route)).join(",");
        routes.map(|(name, route)| {
            let options = format!("--name {name} --cluster_name baton --cluster {} --routes {all}", url(&route));
            let node = Self::nats(&Storage::at(storage.folder(&name)), &words(&(options + " --no_advertise")));
            Self { _route: Some(route), _storage: storage.clone(), ..node }
        })
    }

    pub fn postgres(storage: &Storage, options: &[String]) -> Self {
        let port = Port::reserve();
        let launch = postgres::prepare(storage, port.number(), options);
        // SIGKILL would leave its shared memory behind.
        Self::new(Kind::Postgres, Process::new(storage.log("postgres"), Signal::QUIT, launch), port, storage)
    }

    fn new(kind: Kind, process: Process, port: Port, storage: &Storage) -> Self {
        Self { process, kind, port, _route: None, _storage: storage.clone() }
    }

    pub fn url(&self) -> String {
        self.url_at(self.port.address())
    }

    /// Its URL as reached through a proxy.
    pub fn url_at(&self, address: std::net::SocketAddr) -> String {
        match self.kind {
            Kind::Redis => format!("redis://{address}"),
            Kind::Nats => format!("nats://{address}"),
            Kind::Postgres => format!("postgres://baton@{address}/postgres"),
        }
    }

    pub fn address(&self) -> std::net::SocketAddr {
        self.port.address()
    }

    /// Starts it, and waits until it serves.
    pub async fn start(&self) {
        self.spawn();
        let serving = async || {
            if !self.is_running() {
                // A killed PostgreSQL cannot start until the last of its old children has noticed.
                assert!(self.kind == Kind::Postgres, "{} exited as it started", self.name());
                self.spawn();
            }
            self.serves().await.unwrap_or(false)
        };
        eventually(&format!("{} serves", self.name()), serving).await;
    }

    /// Shuts it down in good order. Redis saves its keys.
    pub async fn stop(&self) {
        self.end_with(Signal::INT).await;
    }

    pub async fn restart(&self) {
        self.stop().await;
        self.start().await;
    }

    /// Opens the protocol's conversation, since a server listens before it has loaded its data.
    async fn serves(&self) -> std::io::Result<bool> {
        let (greeting, answers): (&[u8], &[&[u8]]) = match self.kind {
            Kind::Redis => (b"PING\r\n", &[b"+PONG", b"-NOAUTH"]),
            Kind::Nats => (b"", &[b"INFO"]),
            Kind::Postgres => (b"\0\0\0\x26\0\x03\0\0user\0baton\0database\0postgres\0\0", &[b"R"]),
        };
        let mut socket = TcpStream::connect(self.address()).await?;
        socket.write_all(greeting).await?;
        let mut answer = [0; 1024];
        let length = socket.read(&mut answer).await?;
        Ok(answers.iter().any(|start| answer[..length].starts_with(start)))
    }
}

impl Deref for Server {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}

/// The program that `variable` names, else the one on the path, else the one in the first of `folders` that has it.
fn program(variable: &str, name: &str, folders: impl IntoIterator<Item = PathBuf>) -> PathBuf {
    let found = match std::env::var_os(variable).filter(|value| !value.is_empty()) {
        Some(named) => which::which(named).ok(),
        None => which::which(name).ok().or_else(|| folders.into_iter().map(|dir| dir.join(name)).find(|p| p.exists())),
    };
    found.unwrap_or_else(|| panic!("{name} was not found: run deploy/bootstrap.sh, or set {variable} to its path"))
}

fn launch(program: PathBuf, arguments: Vec<String>) -> Launch {
    Box::new(move || {
        let mut command = Command::new(&program);
        command.args(&arguments).stdin(Stdio::null());
        command
    })
}

fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}
