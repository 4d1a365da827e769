//! Work's part in a worker: it runs the jobs, hosts previews, answers for its sandbox and clears old files away.

use std::sync::Arc;

use anyhow::Result;
use baton_backend::Backend;
use baton_job::Runner;
use baton_sandbox::Sandbox;
use baton_service::Stop;
use futures::StreamExt;
use futures::future::join3;

use crate::automated::Usher;
use crate::{agent, capabilities, preview, storage};

/// Requests to this group go to one worker each.
const WORKERS: &str = "workers";

pub(crate) struct Host {
    pub backend: Backend,
    /// Or why there is none.
    pub sandbox: Result<Sandbox, String>,
    pub stop: Stop,
}

pub async fn register(runner: &mut Runner, usher: Usher, stop: &Stop) -> Result<()> {
    let backend = runner.backend().clone();
    let settings = &backend.settings.work;
    let sandbox = Sandbox::detect(&settings.work_dir, settings.work_cgroup.as_deref()).await;
    let sandbox = sandbox.map_err(|cause| format!("Work is unavailable: {cause:#}"));
    if let Err(reason) = &sandbox {
        tracing::warn!("{reason}");
    }
    let nats = &backend.nats.client;
    let mut questions = nats.queue_subscribe(capabilities::SUBJECT, WORKERS.into()).await?;
    let mut orders = nats.queue_subscribe(preview::START_SUBJECT, WORKERS.into()).await?;

    let report = serde_json::to_vec(&capabilities::report(&sandbox))?;
    let host = Arc::new(Host { backend: backend.clone(), sandbox, stop: stop.clone() });
    runner.handle(agent::Agent { host: host.clone(), usher });

    let nats = nats.clone();
    let answer = async move {
        while let Some(question) = questions.next().await {
            if let Some(asker) = question.reply {
                nats.publish(asker, report.clone().into()).await.ok();
            }
        }
    };
    let start_previews = async move {
        while let Some(order) = orders.next().await {
            tokio::spawn(preview::obey(host.clone(), order));
        }
    };
    let chores = join3(answer, start_previews, storage::keep_sweeping(backend));
    tokio::spawn(stop.clone().run_until_cancelled_owned(chores));
    Ok(())
}
