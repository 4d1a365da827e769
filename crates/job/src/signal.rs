//! What NATS carries for jobs: announcements on a work-queue stream, and cancels to every worker.
//!
//! An announcement lists the jobs that one transaction put in a lane. It wakes one worker that has room, which then
//! takes from the ledger in fair order. Losing either kind of message costs time and nothing else.

use std::time::Duration;

use anyhow::Result;
use async_nats::jetstream::consumer::pull;
use async_nats::jetstream::stream::{self, RetentionPolicy};
use baton_backend::Backend;
use baton_service::{persist, within};
use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt, future};
use uuid::Uuid;

use crate::Lane;

/// The JetStream stream. Each message is a JSON array of job ids.
pub const STREAM: &str = "jobs";
const CANCELS: &str = "job_cancel";
const PUBLISH_TIMEOUT: Duration = Duration::from_secs(10);
const PULL_BATCH: usize = 64;

pub(crate) async fn announce(backend: Backend, lane: Lane, ids: Vec<Uuid>) {
    let publish = async || {
        backend.nats.jetstream.publish(subject(lane), serde_json::to_vec(&ids)?.into()).await?.await?;
        anyhow::Ok(())
    };
    let announce = async {
        backend.nats.check()?;
        if publish().await.is_err() {
            open_stream(&backend).await?;
            publish().await?;
        }
        anyhow::Ok(())
    };
    if let Err(error) = within(PUBLISH_TIMEOUT, announce).await {
        metrics::counter!("baton_job_announcements_lost_total").increment(1);
        tracing::debug!("jobs were not announced, and wait for the next sweep: {error:#}");
    }
}

/// Yields once for each burst of announcements, and pulls more only while it is polled. It outlasts any outage.
pub(crate) fn announcements(backend: Backend, lane: Lane) -> BoxStream<'static, ()> {
    let subscriptions = futures::stream::repeat(backend).then(move |backend| async move {
        let messages = persist("listen for jobs", || subscribe(&backend, lane)).await;
        let acknowledged = messages.map_err(Into::into).and_then(|message| async move { message.ack().await });
        acknowledged.take_while(|acknowledged| future::ready(acknowledged.is_ok()))
    });
    subscriptions.flatten().ready_chunks(16 * PULL_BATCH).map(drop).boxed()
}

pub(crate) async fn interrupt(backend: Backend, job_id: Uuid) {
    if backend.nats.check().is_ok() {
        backend.nats.client.publish(CANCELS, job_id.to_string().into()).await.ok();
    }
}

/// The ids of the jobs that are cancelled from now on.
pub(crate) async fn interruptions(backend: &Backend) -> Result<BoxStream<'static, Uuid>> {
    let messages = backend.nats.client.subscribe(CANCELS).await?;
    Ok(messages.filter_map(|message| future::ready(Uuid::try_parse_ascii(&message.payload).ok())).boxed())
}

async fn subscribe(backend: &Backend, lane: Lane) -> Result<pull::Stream> {
    let config =
        pull::Config { durable_name: Some(lane.name().into()), filter_subject: subject(lane), ..Default::default() };
    let consumer = open_stream(backend).await?.get_or_create_consumer(lane.name(), config).await?;
    let pull = consumer.stream().max_messages_per_batch(PULL_BATCH);
    Ok(pull.expires(Duration::from_secs(10)).heartbeat(Duration::from_secs(4)).messages().await?)
}

async fn open_stream(backend: &Backend) -> Result<stream::Stream> {
    let config = stream::Config {
        name: STREAM.into(),
        subjects: vec![format!("{STREAM}.*")],
        retention: RetentionPolicy::WorkQueue,
        max_bytes: 64 << 20,
        max_age: Duration::from_secs(60 * 60),
        ..Default::default()
    };
    backend.nats.ensure_stream(config).await
}

fn subject(lane: Lane) -> String {
    format!("{STREAM}.{}", lane.name())
}
