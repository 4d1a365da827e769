//! The connection to NATS.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use async_nats::connection::State;
use async_nats::jetstream::{self, ContextBuilder, stream};
use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions, ServerAddr};
use baton_config::NatsSettings;
use baton_service::{certificate, persist};
use tokio::sync::Mutex;
use url::Url;

use crate::room::Room;

#[derive(Clone)]
pub struct Nats {
    pub client: Client,
    pub jetstream: jetstream::Context,
    pub(crate) settings: NatsSettings,
    pub(crate) room: Arc<Mutex<Room>>,
}

impl Nats {
    /// Waits for the server. Refused credentials and a bad certificate are errors.
    pub async fn connect(settings: &NatsSettings) -> Result<Self> {
        let urls = &settings.nats_url.0;
        let servers: Vec<_> = urls.iter().map(address).collect::<Result<_, _>>().context("NATS_URL is not valid")?;
        let client = persist("reach NATS", || async {
            match options(urls).connect(&servers).await {
                Err(error) if !is_refusal(&error) => Err(error),
                answer => Ok(answer),
            }
        });
        let client = client.await.map_err(certificate::explain).context("cannot use the server in NATS_URL")?;
        if settings.nats_replicas.get() > 1 && !client.is_server_compatible(2, 10, 0) {
            tracing::warn!("upgrade NATS to 2.10 or later: an older cluster can stall, or deliver events out of order");
        }
        let jetstream = ContextBuilder::new().timeout(Duration::from_secs(3)).build(client.clone());
        Ok(Self { client, jetstream, settings: settings.clone(), room: Arc::default() })
    }

    /// Creates a stream unless it exists, and gives it the replicas that `NATS_REPLICAS` asks for if it has fewer.
    pub async fn ensure_stream(&self, config: stream::Config) -> Result<stream::Stream> {
        let (name, num_replicas) = (config.name.clone(), self.settings.nats_replicas.get().into());
        let stream = self.jetstream.get_or_create_stream(stream::Config { num_replicas, ..config }).await;
        let stream = stream
            .with_context(|| format!("cannot open the stream {name} (NATS needs JetStream on, and room for it)"))?;
        let config = &stream.cached_info().config;
        if config.num_replicas < num_replicas {
            let update = self.jetstream.update_stream(stream::Config { num_replicas, ..config.clone() }).await;
            update.with_context(|| format!("cannot give the stream {name} the copies that NATS_REPLICAS asks for"))?;
        }
        Ok(stream)
    }

    pub(crate) fn connections_made(&self) -> u64 {
        self.client.statistics().connects.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<()> {
        ensure!(self.client.connection_state() == State::Connected, "NATS is not connected");
        Ok(())
    }
}

/// Without its credentials, since the client logs an address whole.
fn address(url: &Url) -> std::io::Result<ServerAddr> {
    format!("{}://{}", url.scheme(), &url[url::Position::BeforeHost..]).parse()
}

fn is_refusal(error: &ConnectError) -> bool {
    matches!(error.kind(), ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Tls)
        || certificate::is_at_fault(error)
}

/// The first credentials in the list are for all of its servers.
fn options(urls: &[Url]) -> ConnectOptions {
    let options = ConnectOptions::new()
        .connection_timeout(Duration::from_secs(2))
        .ping_interval(Duration::from_secs(2))
        .reconnect_delay_callback(|attempts| Duration::from_millis(50 * attempts.min(10) as u64));
    let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    match urls.iter().map(|url| (url.username(), url.password())).find(|(user, _)| !user.is_empty()) {
        Some((user, Some(password))) => options.user_and_password(decode(user), decode(password)),
        Some((token, None)) => options.token(decode(token)),
        None => options,
    }
}
