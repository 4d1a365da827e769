//! The connection to NATS.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use async_nats::connection::State;
use async_nats::jetstream::{self, ContextBuilder, stream};
use async_nats::{Client, ConnectErrorKind, ConnectOptions, ServerAddr};
use baton_config::NatsSettings;
use baton_service::persist;

#[derive(Clone)]
pub struct Nats {
    pub client: Client,
    pub jetstream: jetstream::Context,
    pub(crate) settings: NatsSettings,
}

impl Nats {
    /// Waits for the server. One that refuses the credentials is an error.
    pub async fn connect(settings: &NatsSettings) -> Result<Self> {
        let urls = settings.nats_url.0.iter().cloned();
        let servers: Vec<_> =
            urls.map(ServerAddr::from_url).collect::<Result<_, _>>().context("NATS_URL is not valid")?;
        let client = persist("reach NATS", || async {
            match options(&servers[0]).connect(&servers).await {
                Err(error) if error.kind() != ConnectErrorKind::AuthorizationViolation => Err(error),
                answer => Ok(answer),
            }
        });
        let client = client.await.context("NATS refused the credentials in NATS_URL")?;
        let jetstream = ContextBuilder::new().timeout(Duration::from_secs(3)).build(client.clone());
        Ok(Self { client, jetstream, settings: settings.clone() })
    }

    /// Creates a stream unless it exists, with the replicas that `NATS_REPLICAS` asks for.
    pub async fn ensure_stream(&self, config: stream::Config) -> Result<stream::Stream> {
        let name = config.name.clone();
        let config = stream::Config { num_replicas: self.settings.nats_replicas.get().into(), ..config };
        let stream = self.jetstream.get_or_create_stream(config).await;
        stream.with_context(|| format!("cannot open the stream {name} (NATS needs JetStream on, and room for it)"))
    }

    pub fn check(&self) -> Result<()> {
        ensure!(self.client.connection_state() == State::Connected, "NATS is not connected");
        Ok(())
    }
}

fn options(server: &ServerAddr) -> ConnectOptions {
    let options = ConnectOptions::new()
        .connection_timeout(Duration::from_secs(2))
        .ping_interval(Duration::from_secs(2))
        .reconnect_delay_callback(|attempts| Duration::from_millis(50 * attempts.min(10) as u64));
    let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    match (server.username(), server.password()) {
        (Some(user), Some(password)) => options.user_and_password(decode(user), decode(password)),
        (Some(token), None) => options.token(decode(token)),
        _ => options,
    }
}
