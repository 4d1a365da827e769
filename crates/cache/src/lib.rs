//! Namespaced Redis. This is the only crate that names `fred`.

mod config;
mod link;
mod marker;
mod mode;
mod script;
mod seen;
mod throttle;

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use baton_config::RedisSettings;
use baton_service::certificate;
pub use config::Fields;
use fred::error::ErrorKind;
use fred::prelude::{Builder, Client, ClientLike, Config, EventInterface, ReconnectPolicy, TcpConfig};
pub use mode::{AgentMode, ModeKey};
pub use seen::{Findings, Mark, Scope};
pub use throttle::Allowance;

use crate::link::Link;

/// Short enough to leave the gateway time to store a body unrouted within LINE's two seconds.
const COMMAND_TIMEOUT: Duration = Duration::from_millis(500);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Cache {
    client: Client,
    prefix: Arc<str>,
    link: Arc<Link>,
}

impl Cache {
    /// Does not wait for a server that is down: commands fail until it is up. A refused password and a
    /// bad certificate are errors.
    pub async fn connect(settings: &RedisSettings) -> Result<Self> {
        let mut config = Config::from_url(settings.redis_url.as_str()).context("cannot use REDIS_URL")?;
        config.fail_fast = false;
        let client = Builder::from_config(config)
            .set_policy(ReconnectPolicy::new_exponential(0, 25, 500, 2))
            .with_performance_config(|performance| performance.default_command_timeout = COMMAND_TIMEOUT)
            .with_connection_config(|connection| {
                connection.tcp = TcpConfig { nodelay: Some(true), ..TcpConfig::default() };
                connection.connection_timeout = CONNECT_TIMEOUT;
                connection.unresponsive.max_timeout = Some(Duration::from_secs(3));
                connection.max_command_buffer_len = 50_000;
                // A script that is sent again would count twice.
                connection.max_command_attempts = 1;
            })
            .build()?;
        let prefix: Arc<str> = format!("{}:", settings.redis_namespace.trim_end_matches(':')).into();
        let link = Link::watch(&client, format!("{prefix}baton:absent"));
        let mut errors = client.error_rx();
        client.connect();
        tokio::select! {
            _ = tokio::time::timeout(CONNECT_TIMEOUT, client.wait_for_connect()) => {}
            Ok((error, _)) = errors.recv() => if *error.kind() == ErrorKind::Auth || certificate::is_at_fault(&error) {
                return Err(certificate::explain(error).context("cannot use the server in REDIS_URL"));
            },
        }
        Ok(Self { client, prefix, link })
    }

    /// Whether Redis took a write within the last second or so. It costs no round trip.
    pub fn is_usable(&self) -> bool {
        self.client.is_connected() && self.link.takes_writes()
    }

    /// Changes whenever the link was lost, after which Redis may be back with an older copy of its data.
    pub fn connections_made(&self) -> u64 {
        self.link.connections_made()
    }

    pub async fn ping(&self) -> Result<()> {
        self.client()?.ping::<()>(None).await.context("Redis does not answer")
    }

    /// Fails at once during an outage, where a command would wait out its timeout.
    fn client(&self) -> Result<&Client> {
        anyhow::ensure!(self.client.is_connected(), "Redis is not connected: {}", self.link.failure());
        Ok(&self.client)
    }

    fn key(&self, name: std::fmt::Arguments) -> String {
        // One is made for each event, and `format!` would grow the string twice.
        let mut key = String::with_capacity(self.prefix.len() + 64);
        write!(key, "{}{name}", self.prefix).expect("a string takes any text");
        key
    }
}
