//! A worker's side of a preview: it starts the server, holds the lease, and stops it when it is no longer wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_nats::{Message, Subscriber};
use baton_backend::Backend;
use baton_database::in_time;
use baton_error::Result;
use baton_sandbox::{Finished, Port, SERVER_PORT};
use baton_service::promptly;
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::{LEASE, Order, START_TIMEOUT, Status, end, order_place, relay, subject};
use crate::worker::Host;
use crate::{storage, task};

const DEFAULT_COMMAND: &str = r#"if grep -qs '"dev" *:' package.json; then exec npm run dev -- --port "$PORT"; fi
exec python3 -m http.server "$PORT" --bind 127.0.0.1"#;
const MAX_VISITS: usize = 64;

/// Carries out a scheduler's order to start a preview.
pub async fn obey(host: Arc<Host>, message: Message) -> Result<()> {
    let backend = &host.backend;
    let order: Order = backend.vault.open_json(&order_place(), &message.payload)?;
    let task = in_time(task::Stored::find(&backend.db, order.user_id, order.task_id)).await?;
    let outcome = launch(&host, task, order.id, order.command).await;
    if let Some(asker) = message.reply {
        backend.nats.client.publish(asker, backend.vault.seal_json(&order_place(), &outcome).into()).await.ok();
    }
    Ok(())
}

/// Starts the preview that was claimed as `id`. Returns once its server listens, or with why it does not.
pub async fn launch(host: &Arc<Host>, task: task::Stored, id: Uuid, command: Option<String>) -> Result<(), String> {
    let (host, (ready, is_ready)) = (host.clone(), oneshot::channel());
    let supervisor = tokio::spawn(async move {
        let command = command.as_deref().unwrap_or(DEFAULT_COMMAND);
        let (status, why) = supervise(&host, &task, id, command, ready).await.unwrap_or_else(|error| {
            tracing::error!(task_id = %task.id, "a preview failed: {error:#}");
            (Status::Failed, "Baton itself failed. The worker's log has the cause".into())
        });
        // If this fails, the lease ends it.
        end(&host.backend, id, status).await.ok();
        why
    });
    match is_ready.await {
        Ok(()) => Ok(()),
        Err(_) => Err(format!("The preview did not start. {}", supervisor.await.unwrap_or_default())),
    }
}

/// Returns when the preview is over, with why.
async fn supervise(
    host: &Host,
    task: &task::Stored,
    id: Uuid,
    command: &str,
    ready: oneshot::Sender<()>,
) -> anyhow::Result<(Status, String)> {
    let backend = &host.backend;
    let sandbox = host.sandbox.as_ref().map_err(|reason| anyhow::anyhow!("{reason}"))?;
    let visits = backend.nats.client.subscribe(subject(id, "visit")).await?;
    let mut stops = backend.nats.client.subscribe(subject(id, "stop")).await?;
    let workspace = storage::workspace(backend, task)?;
    let (process, port) = sandbox.serve(&workspace, &storage::limits(backend, task).await?, command).await?;

    let (is_listening, stopped) = (AtomicBool::new(false), || (Status::Stopped, "It was stopped".to_owned()));
    let serve = async {
        if timeout(START_TIMEOUT, listening(&port)).await.is_err() {
            return Ok((Status::Failed, format!("Nothing listened on port {SERVER_PORT} within {START_TIMEOUT:?}")));
        }
        is_listening.store(true, Ordering::Relaxed);
        if in_time(renew(backend, id, &is_listening)).await? && ready.send(()).is_ok() {
            serve_until_idle(backend, visits, &port, task.policy.idle_timeout()).await;
        }
        anyhow::Ok(stopped())
    };
    let ending = tokio::select! {
        finished = process.finish() => {
            let Finished { ending, output } = finished?;
            (Status::Failed, format!("Its command ended ({ending}):\n{output}"))
        }
        ending = serve => ending?,
        () = keep_lease(backend, id, &is_listening) => stopped(),
        _ = stops.next() => stopped(),
        () = host.stop.cancelled() => stopped(),
    };
    storage::measure(backend, task.id, &workspace).await?;
    Ok(ending)
}

async fn listening(port: &Port) {
    while port.connect().await.is_err() {
        sleep(Duration::from_millis(50)).await;
    }
}

async fn serve_until_idle(backend: &Backend, mut visits: Subscriber, port: &Port, idle_timeout: Duration) {
    let mut in_hand = FuturesUnordered::new();
    loop {
        tokio::select! {
            Some(visit) = visits.next(), if in_hand.len() < MAX_VISITS => in_hand.push(relay::answer(backend, port, visit)),
            Some(()) = in_hand.next() => {}
            () = sleep(idle_timeout) => return,
        }
    }
}

/// Returns when the preview has been stopped or replaced, its owner has lost access, or the lease has run out.
async fn keep_lease(backend: &Backend, id: Uuid, is_listening: &AtomicBool) {
    let renewal = async || loop {
        sleep(LEASE / 5).await;
        // One that hangs leaves time for another, on a new connection.
        if let Ok(is_wanted) = promptly(renew(backend, id, is_listening)).await {
            return is_wanted;
        }
    };
    while timeout(LEASE, renewal()).await == Ok(true) {}
}

async fn renew(backend: &Backend, id: Uuid, is_listening: &AtomicBool) -> Result<bool> {
    let status = if is_listening.load(Ordering::Relaxed) { Status::Running } else { Status::Starting };
    let renew = sqlx::query_scalar(
        "UPDATE work_previews SET status = greatest(status, $2), alive_until = now() + make_interval(secs => $3)
         WHERE id = $1 AND alive_until > now() RETURNING (SELECT user_id FROM work_tasks WHERE id = task_id)",
    );
    match renew.bind(id).bind(status).bind(LEASE.as_secs_f64()).fetch_optional(&backend.db).await? {
        Some(owner) => Ok(crate::access::get(&backend.db, owner).await?.allowed),
        None => Ok(false),
    }
}
