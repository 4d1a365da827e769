//! Namespaced Redis. This is the only crate that names `fred`.

mod config;
mod marker;
mod mode;
mod script;
mod seen;
mod throttle;
mod watch;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use baton_config::RedisSettings;
pub use config::Fields;
use fred::prelude::{Builder, Client, ClientLike, Config, EventInterface, ReconnectPolicy, TcpConfig};
pub use mode::{AgentMode, ModeKey};
pub use seen::{Findings, Mark, Scope};
pub use throttle::Allowance;

/// Short enough to leave the gateway time to store a body unrouted within LINE's two seconds.
const COMMAND_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Cache {
    client: Client,
    prefix: Arc<str>,
    connections: Arc<AtomicU64>,
}

impl Cache {
    /// Does not wait for a server that is down: commands fail until it is up. One that refuses the password is an error.
    pub async fn connect(settings: &RedisSettings) -> Result<Self> {
        let mut config = Config::from_url(settings.redis_url.as_str()).context("REDIS_URL is not valid")?;
        config.fail_fast = false;
        let client = Builder::from_config(config)
            .set_policy(ReconnectPolicy::new_exponential(0, 25, 500, 2))
            .with_performance_config(|performance| performance.default_command_timeout = COMMAND_TIMEOUT)
            .with_connection_config(|connection| {
                connection.tcp = TcpConfig { nodelay: Some(true), ..TcpConfig::default() };
                connection.connection_timeout = Duration::from_secs(2);
                connection.unresponsive.max_timeout = Some(Duration::from_secs(3));
                connection.max_command_buffer_len = 50_000;
                // A script that is sent again would count twice.
                connection.max_command_attempts = 1;
            })
            .build()?;
        let connections = Arc::new(AtomicU64::new(0));
        let counter = connections.clone();
        client.on_reconnect(move |_| {
            counter.fetch_add(1, Ordering::Relaxed);
            std::future::ready(Ok(()))
        });
        let mut errors = client.error_rx();
        client.connect();
        tokio::select! {
            _ = tokio::time::timeout(COMMAND_TIMEOUT, client.wait_for_connect()) => {}
            Ok((error, _)) = errors.recv() => if *error.kind() == fred::error::ErrorKind::Auth {
                bail!("Redis refused REDIS_URL: {}", error.details());
            },
        }
        let prefix: Arc<str> = format!("{}:", settings.redis_namespace.trim_end_matches(':')).into();
        tokio::spawn(watch::run(client.clone(), format!("{prefix}baton:absent")));
        Ok(Self { client, prefix, connections })
    }

    pub async fn ping(&self) -> Result<()> {
        self.client()?.ping::<()>(None).await.context("Redis does not answer")
    }

    /// Fails at once during an outage, where a command would wait out its timeout.
    fn client(&self) -> Result<&Client> {
        anyhow::ensure!(self.client.is_connected(), "Redis is not connected");
        Ok(&self.client)
    }

    fn key(&self, name: std::fmt::Arguments) -> String {
        format!("{}{name}", self.prefix)
    }
}
