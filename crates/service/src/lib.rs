//! What every binary needs: logs, signals, the operations port, and patience with servers that are not up yet.

pub mod certificate;
mod logs;
mod ops;

use std::fmt::Display;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
pub use ops::Ops;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::runtime::Builder;
use tokio::signal::unix::{SignalKind, signal};
/// Cancelled when the process is asked to stop. Whoever holds it finishes what is in hand, and returns.
pub use tokio_util::sync::CancellationToken as Stop;

/// Under the 30 s that Kubernetes gives a pod, of which its `preStop` hook takes five.
const GRACE_PERIOD: Duration = Duration::from_secs(20);
const PATIENCE: Duration = Duration::from_secs(5);
const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(25))
    .with_max_delay(Duration::from_millis(400))
    .without_max_times();

/// Runs a binary until `main` returns, which it should soon after SIGTERM or SIGINT.
pub fn run(mut runtime: Builder, main: impl AsyncFnOnce(Stop) -> anyhow::Result<()>) -> ExitCode {
    logs::start();
    install_tls();
    raise_file_limit();
    let outcome = runtime.enable_all().build().map_err(anyhow::Error::from).and_then(|runtime| {
        let stop = Stop::new();
        let outcome = runtime.block_on(async {
            tokio::select! {
                biased;
                outcome = stop_on_signal(stop.clone()) => outcome,
                outcome = main(stop.clone()) => outcome,
            }
        });
        runtime.shutdown_background();
        outcome
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Chooses the process's TLS provider. It must be called before any client is built.
fn install_tls() {
    rustls::crypto::aws_lc_rs::default_provider().install_default().ok();
}

/// Tries `action` until it succeeds, for work that cannot go on without a server.
///
/// A try that hangs, as on a link that died in silence, is given up. The next gets twice as long, so slow work still ends.
pub async fn persist<T, E: Display, F: Future<Output = Result<T, E>>>(what: &str, mut action: impl FnMut() -> F) -> T {
    let (hangs, mut failures) = (&AtomicU32::new(0), 0_u32);
    let attempt = || {
        let answer = tokio::time::timeout(PATIENCE * 2_u32.saturating_pow(hangs.load(Ordering::Relaxed)), action());
        async move {
            let answer = answer.await.inspect_err(|_| _ = hangs.fetch_add(1, Ordering::Relaxed));
            answer.map_err(|_| "no answer in time")?.map_err(|error| format!("{error:#}"))
        }
    };
    let retries = attempt.retry(BACKOFF).notify(|cause: &String, _| {
        if failures.is_multiple_of(60) {
            tracing::warn!("waiting to {what}: {cause}");
        }
        failures += 1;
    });
    retries.await.expect("the tries never run out")
}

/// One try at a short call to a server, for a caller that goes on without it but must not hang on it.
pub async fn promptly<T>(action: impl Future<Output = Result<T, impl Into<anyhow::Error>>>) -> anyhow::Result<T> {
    within(PATIENCE, action).await
}

/// [`promptly`], for work that may take longer.
pub async fn within<T>(
    limit: Duration,
    action: impl Future<Output = Result<T, impl Into<anyhow::Error>>>,
) -> anyhow::Result<T> {
    tokio::time::timeout(limit, action).await.map_err(|_| anyhow::anyhow!("no answer in time"))?.map_err(Into::into)
}

async fn stop_on_signal(stop: Stop) -> anyhow::Result<()> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    tracing::info!("stopping");
    stop.cancel();
    tokio::time::sleep(GRACE_PERIOD).await;
    anyhow::bail!("still busy {GRACE_PERIOD:?} after being asked to stop; another replica will take over the rest")
}

/// Each connection is a file, and the usual soft limit is 1,024.
fn raise_file_limit() {
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).ok();
}
