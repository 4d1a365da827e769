//! The kinds of job that a worker runs.

use baton_backend::Backend;
use baton_config::WorkerSettings;
use baton_job::Runner;
use baton_service::Stop;

pub async fn run(backend: &Backend, settings: &WorkerSettings, stop: &Stop) -> anyhow::Result<()> {
    let mut runner = Runner::new(backend, &settings.jobs);
    baton_automation::register(&mut runner);
    baton_chat::register(&mut runner);
    baton_work::register(&mut runner, baton_automation::run::usher, stop).await?;
    runner.run(stop).await
}
