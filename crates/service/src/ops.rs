//! The private port: `/healthz`, `/readyz` and `/metrics`.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Context;
use bytes::Bytes;
use http_body_util::Full;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use tokio::net::TcpListener;

use crate::Stop;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const CHECK_TIMEOUT: Duration = Duration::from_secs(1);
const CENSUS_TIMEOUT: Duration = Duration::from_secs(3);
const SECONDS_BUCKETS: [f64; 12] = [0.001, 0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 10.0, 60.0, 600.0];

type Check = Box<dyn Fn() -> Pin<Box<dyn Future<Output = anyhow::Result<()>> + Send>> + Send + Sync>;

/// Answers from the start, so that a process which waits for a server is seen as alive but not ready.
#[derive(Clone)]
pub struct Ops {
    readiness: Arc<OnceLock<Check>>,
    census: Arc<OnceLock<Check>>,
    metrics: PrometheusHandle,
    stop: Stop,
}

impl Ops {
    pub async fn serve(address: SocketAddr, stop: &Stop) -> anyhow::Result<Self> {
        let listener = TcpListener::bind(address).await.with_context(|| format!("cannot use OPS_ADDR {address}"))?;
        let metrics = PrometheusBuilder::new().set_buckets(&SECONDS_BUCKETS)?.install_recorder()?;
        metrics::gauge!("baton_build_info", "binary" => binary(), "version" => VERSION).set(1);
        let ops = Self { readiness: Arc::default(), census: Arc::default(), metrics, stop: stop.clone() };
        tokio::spawn(ops.clone().accept(listener));
        Ok(ops)
    }

    /// Ends the start-up. From now on `/readyz` is whatever `check` says.
    pub fn ready_when<F>(&self, check: impl Fn() -> F + Send + Sync + 'static)
    where
        F: Future<Output = anyhow::Result<()>> + Send + 'static,
    {
        self.readiness.get_or_init(|| Box::new(move || Box::pin(check())));
        tracing::info!(binary = binary(), version = VERSION, "started");
    }

    /// Has `census` set its gauges before each answer to `/metrics`.
    pub fn on_scrape<F>(&self, census: impl Fn() -> F + Send + Sync + 'static)
    where
        F: Future<Output = anyhow::Result<()>> + Send + 'static,
    {
        self.census.get_or_init(|| Box::new(move || Box::pin(census())));
    }

    async fn accept(self, listener: TcpListener) {
        let mut upkeep = tokio::time::interval(Duration::from_secs(5));
        loop {
            tokio::select! {
                _ = upkeep.tick() => self.metrics.run_upkeep(),
                Ok((socket, _)) = listener.accept() => {
                    let ops = self.clone();
                    let service = service_fn(move |request| ops.clone().answer(request));
                    tokio::spawn(http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(socket), service));
                }
            }
        }
    }

    async fn answer<B>(self, request: Request<B>) -> Result<Response<Full<Bytes>>, Infallible> {
        let (status, text) = match request.uri().path() {
            "/healthz" => (StatusCode::OK, "ok\n".into()),
            "/readyz" => match self.check().await {
                Ok(()) => (StatusCode::OK, "ready\n".into()),
                Err(cause) => (StatusCode::SERVICE_UNAVAILABLE, format!("{cause:#}\n")),
            },
            "/metrics" => (StatusCode::OK, self.scrape().await),
            _ => (StatusCode::NOT_FOUND, "not found\n".into()),
        };
        let response = Response::builder().status(status).header("content-type", "text/plain; version=0.0.4");
        Ok(response.body(text.into()).expect("the header is valid"))
    }

    async fn scrape(&self) -> String {
        let (readiness, ()) = tokio::join!(self.check(), self.take_census());
        metrics::gauge!("baton_ready").set(u8::from(readiness.is_ok()));
        self.metrics.render()
    }

    async fn take_census(&self) {
        let Some(census) = self.census.get() else { return };
        let outcome = crate::within(CENSUS_TIMEOUT, census()).await;
        metrics::gauge!("baton_census_ok").set(u8::from(outcome.is_ok()));
        if let Err(error) = outcome {
            tracing::warn!("some gauges keep their last values: {error:#}");
        }
    }

    async fn check(&self) -> anyhow::Result<()> {
        anyhow::ensure!(!self.stop.is_cancelled(), "stopping");
        let check = self.readiness.get().context("waiting for its servers")?;
        tokio::time::timeout(CHECK_TIMEOUT, check()).await.context("a server is slow to answer")?
    }
}

/// The name of the program's file.
fn binary() -> String {
    let path = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
