//! Which settings each binary takes.

use std::net::{SocketAddr, ToSocketAddrs};

use clap::{Args, Parser};
use url::Url;

use crate::parse::{Checked, http_url};
use crate::*;

const AFTER_HELP: &str = "\
With no arguments it serves until SIGTERM or Ctrl-C, and then finishes what is in hand. It waits for servers that are \
not up yet. RUST_LOG chooses what is logged; the default is warn,baton=info.";

/// Receives LINE's and Chatwoot's webhooks, and stores each before it answers.
#[derive(Parser)]
#[command(name = "webhook-gateway", version, after_help = AFTER_HELP)]
pub struct GatewaySettings {
    /// The public port, for webhooks
    #[arg(long, env, default_value = "0.0.0.0:8080", value_parser = Checked(address))]
    pub listen_addr: SocketAddr,

    /// The private port, for /healthz, /readyz and /metrics
    #[arg(long, env, default_value = "127.0.0.1:9080", value_parser = Checked(address))]
    pub ops_addr: SocketAddr,

    #[command(flatten)]
    pub redis: RedisSettings,
    #[command(flatten)]
    pub nats: NatsSettings,
}

/// Delivers LINE events, hands conversations to agents and back, and runs jobs.
#[derive(Parser)]
#[command(name = "worker", version, after_help = AFTER_HELP)]
pub struct WorkerSettings {
    /// The private port, for /healthz, /readyz and /metrics
    #[arg(long, env, default_value = "127.0.0.1:9081", value_parser = Checked(address))]
    pub ops_addr: SocketAddr,

    #[command(flatten)]
    pub backend: BackendSettings,
    #[command(flatten)]
    pub delivery: DeliverySettings,
    #[command(flatten)]
    pub jobs: JobSettings,
}

/// Fires automations on time, and serves the API and the console.
#[derive(Parser)]
#[command(name = "scheduler", version, after_help = AFTER_HELP)]
pub struct SchedulerSettings {
    /// The public port, for the API and the console
    #[arg(long, env, default_value = "0.0.0.0:8082", value_parser = Checked(address))]
    pub listen_addr: SocketAddr,

    /// The private port, for /healthz, /readyz and /metrics
    #[arg(long, env, default_value = "127.0.0.1:9082", value_parser = Checked(address))]
    pub ops_addr: SocketAddr,

    /// Where people and LINE reach Baton, for the links and URLs that it shows
    #[arg(long, env, value_parser = Checked(http_url))]
    pub public_url: Option<Url>,

    #[command(flatten)]
    pub api: ApiSettings,
    #[command(flatten)]
    pub backend: BackendSettings,
    #[command(flatten)]
    pub retention: RetentionSettings,
}

/// What the worker and the scheduler share. Give both the same values.
#[derive(Args, Clone)]
pub struct BackendSettings {
    #[command(flatten)]
    pub redis: RedisSettings,
    #[command(flatten)]
    pub nats: NatsSettings,
    #[command(flatten)]
    pub database: DatabaseSettings,
    #[command(flatten)]
    pub encryption: EncryptionSettings,
    #[command(flatten)]
    pub outbound: OutboundSettings,
    #[command(flatten)]
    pub line: LineSettings,
    #[command(flatten)]
    pub model: ModelSettings,
    #[command(flatten)]
    pub schedule: ScheduleSettings,
    #[command(flatten)]
    pub work: WorkSettings,
}

/// `host:port`, or `:port` for every interface.
fn address(text: &str) -> Result<SocketAddr, String> {
    let text = if text.starts_with(':') { format!("0.0.0.0{text}") } else { text.to_owned() };
    let address = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    address.ok_or_else(|| "write it like 0.0.0.0:8080".into())
}
