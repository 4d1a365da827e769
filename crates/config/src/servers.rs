//! Where Redis, NATS and PostgreSQL are.

use std::num::{NonZeroU8, NonZeroU32};
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use url::Url;

use crate::parse::{Checked, list, size, value};
use crate::server_url::{server_url, server_urls};

#[derive(Args, Clone)]
#[command(next_help_heading = "Redis")]
pub struct RedisSettings {
    /// The Redis server, as redis://:password@host:port, or rediss:// for TLS
    #[arg(long, env, value_parser = Checked(|text: &str| server_url(text, &["redis", "rediss"])))]
    pub redis_url: Url,

    /// Keys are <namespace>:<name>
    #[arg(long, env, default_value = "LINE_MANAGEMENT", value_parser = Checked(value::<String>))]
    pub redis_namespace: String,

    /// Seconds that an account's hash lives after Baton writes it; 0 is for ever
    #[arg(long, env, default_value = "0", value_parser = Checked(value::<u32>))]
    redis_ttl: u32,
}

impl RedisSettings {
    pub fn config_ttl(&self) -> Option<Duration> {
        (self.redis_ttl > 0).then(|| Duration::from_secs(self.redis_ttl.into()))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "NATS")]
pub struct NatsSettings {
    /// The NATS server, as nats://user:password@host:port, or tls:// for TLS; a comma list for a cluster
    #[arg(long, env, value_parser = Checked(nats_servers))]
    pub nats_url: NatsServers,

    /// Copies that JetStream keeps of each stream that Baton creates; 3 on a cluster
    #[arg(long, env, default_value = "1", value_parser = Checked(value::<NonZeroU8>))]
    pub nats_replicas: NonZeroU8,

    /// Room for LINE events that wait for a worker, set when the stream is created; past it the gateway answers 503
    #[arg(long, env, default_value = "2GiB", value_parser = Checked(size))]
    pub queue_max_bytes: ByteSize,
}

#[derive(Clone)]
pub struct NatsServers(pub Vec<Url>);

fn nats_servers(text: &str) -> Result<NatsServers, String> {
    let urls = server_urls(text, &["nats", "tls"])?;
    if urls.is_empty() { Err("it names no server".into()) } else { Ok(NatsServers(urls)) }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "PostgreSQL")]
pub struct DatabaseSettings {
    /// The database, as postgres://user:password@host:port/name; add ?sslmode=verify-full for TLS
    #[arg(long, env, value_parser = Checked(|text: &str| server_url(text, &["postgres", "postgresql"])))]
    pub database_url: Url,

    /// Connections in each process's pool; a worker opens up to four more, for its leases
    #[arg(long, env, default_value = "16", value_parser = Checked(value::<NonZeroU32>))]
    pub database_connections: NonZeroU32,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Encryption")]
pub struct EncryptionSettings {
    /// 64 hex digits, as from `openssl rand -hex 32`; a comma list to rotate, newest first
    #[arg(long, env, value_parser = Checked(str::parse::<EncryptionKeys>))]
    pub encryption_key: EncryptionKeys,
}

/// Newest first, and never empty.
#[derive(Clone)]
pub struct EncryptionKeys(Vec<[u8; 32]>);

impl EncryptionKeys {
    pub fn as_slice(&self) -> &[[u8; 32]] {
        &self.0
    }
}

impl std::str::FromStr for EncryptionKeys {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let keys = list(text, |key| hex::FromHex::from_hex(key).map_err(|_| "each key must be 64 hex digits".into()))?;
        if keys.is_empty() { Err("it holds no key".into()) } else { Ok(Self(keys)) }
    }
}
