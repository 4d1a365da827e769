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

use anyhow::{Context, Result};
use baton_config::RedisSettings;
use baton_service::certificate;
pub use config::Fields;
use fred::error::ErrorKind;
use fred::prelude::{Builder, Client, ClientLike, Config, EventInterface, ReconnectPolicy, TcpConfig};
pub use mode::{AgentMode, ModeKey};
use parking_lot::Mutex;
pub use seen::{Findings, Mark, Scope};
pub use throttle::Allowance;

/// Short enough to leave the gateway time to store a body unrouted within LINE's two seconds.
const COMMAND_TIMEOUT: Duration = Duration::from_millis(500);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Cache {
    client: Client,
    prefix: Arc<str>,
    connections: Arc<AtomicU64>,
    /// Why there is no connection.
    failure: Arc<Mutex<String>>,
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
        let (connections, failure) = follow(&client);
        let mut errors = client.error_rx();
        client.connect();
        tokio::select! {
            _ = tokio::time::timeout(CONNECT_TIMEOUT, client.wait_for_connect()) => {}
            Ok((error, _)) = errors.recv() => if *error.kind() == ErrorKind::Auth || certificate::is_at_fault(&error) {
                return Err(certificate::explain(error).context("cannot use the server in REDIS_URL"));
            },
        }
        let prefix: Arc<str> = format!("{}:", settings.redis_namespace.trim_end_matches(':')).into();
        tokio::spawn(watch::run(client.clone(), format!("{prefix}baton:absent")));
        Ok(Self { client, prefix, connections, failure })
    }

    pub async fn ping(&self) -> Result<()> {
        self.client()?.ping::<()>(None).await.context("Redis does not answer")
    }

    /// Fails at once during an outage, where a command would wait out its timeout.
    fn client(&self) -> Result<&Client> {
        anyhow::ensure!(self.client.is_connected(), "Redis is not connected: {}", self.failure.lock());
        Ok(&self.client)
    }

    fn key(&self, name: std::fmt::Arguments) -> String {
        format!("{}{name}", self.prefix)
    }
}

/// Counts the connections that are made, and keeps the cause of the latest failure. Each new cause is logged.
fn follow(client: &Client) -> (Arc<AtomicU64>, Arc<Mutex<String>>) {
    let (connections, failure) = (Arc::new(AtomicU64::new(0)), Arc::new(Mutex::new(String::new())));
    let (counter, cleared, latest) = (connections.clone(), failure.clone(), failure.clone());
    client.on_reconnect(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        cleared.lock().clear();
        std::future::ready(Ok(()))
    });
    client.on_error(move |(error, _)| {
        let cause = certificate::explain(error).to_string();
        if std::mem::replace(&mut *latest.lock(), cause.clone()) != cause {
            tracing::warn!("cannot reach Redis: {cause}");
        }
        std::future::ready(Ok(()))
    });
    (connections, failure)
}
