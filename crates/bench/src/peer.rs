//! Another program that does the same job, measured in turn with Baton on the same kind of servers.

use std::ops::Deref;
use std::process::{Command, Stdio};
use std::str::FromStr;

use baton_kit::{Port, Process, Signal, Stack, eventually};

/// A flag's value: `NAME=COMMAND`.
#[derive(Clone)]
pub struct PeerCommand {
    pub name: String,
    command: String,
}

pub struct Peer {
    process: Process,
    /// Its `LISTEN_ADDR`.
    pub port: Port,
}

impl FromStr for PeerCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = text.split_once('=').ok_or("write it as NAME=COMMAND")?;
        Ok(Self { name: name.into(), command: command.into() })
    }
}

impl PeerCommand {
    /// Runs it with `LISTEN_ADDR`, `REDIS_ADDR`, `REDIS_URL`, `NATS_URL` and `DATABASE_URL`.
    pub fn spawn(&self, stack: &Stack) -> Peer {
        let port = Port::reserve();
        let settings = [
            ("LISTEN_ADDR", port.address().to_string()),
            ("REDIS_ADDR", stack.redis.address().to_string()),
            ("REDIS_URL", stack.redis.url()),
            ("NATS_URL", stack.nats.url()),
            ("DATABASE_URL", stack.postgres.url()),
        ];
        // `exec` makes the process that is measured the peer itself, and `env` lets the command start with variables.
        let script = format!("exec env {}", self.command);
        let launch = move || {
            let mut shell = Command::new("sh");
            shell.args(["-c", &script]).envs(settings.clone()).stdin(Stdio::null());
            shell
        };
        let process = Process::new(stack.storage.log(&self.name), Signal::KILL, Box::new(launch));
        process.spawn();
        Peer { process, port }
    }

    /// Runs it, and waits until it listens.
    pub async fn start(&self, stack: &Stack) -> Peer {
        let peer = self.spawn(stack);
        let listens = async || {
            assert!(peer.is_running(), "{} exited", self.name);
            peer.port.is_listening()
        };
        eventually(&format!("{} listens", self.name), listens).await;
        peer
    }
}

impl Deref for Peer {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}
