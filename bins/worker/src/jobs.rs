//! The kinds of job that a worker runs.

use baton_backend::Backend;
use baton_config::WorkerSettings;
use baton_service::Stop;

pub async fn run(_backend: &Backend, _settings: &WorkerSettings, stop: &Stop) -> anyhow::Result<()> {
    stop.cancelled().await;
    Ok(())
}
