//! What a shift does once a minute.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_delivery::Destination;

use crate::shift::Shift;

const EVERY: Duration = Duration::from_secs(60);

pub async fn run(shift: Arc<Shift>) {
    // A large account's purge can take many minutes, so nothing waits behind it.
    let purge = async {
        loop {
            shift.purge_accounts().await;
            tokio::time::sleep(EVERY).await;
        }
    };
    let rest = async {
        let mut swept_to = 0;
        loop {
            tokio::time::sleep(EVERY).await;
            if let Err(error) = baton_service::within(EVERY, tidy(&shift)).await {
                tracing::warn!("cannot tidy a partition: {error:#}");
            }
            if shift.lease.partition == 0 {
                swept_to = shift.backend.nats.sweep_parts(swept_to).await.unwrap_or(0);
            }
        }
    };
    tokio::select! {
        () = purge => {}
        () = rest => {}
    }
}

/// Has a courier look at each destination that has something parked, in the partition or `only` in one account.
pub async fn wake_couriers(shift: &Arc<Shift>, only: Option<&str>) -> Result<()> {
    for address in baton_delivery::addresses_with_backlog(&shift.backend, shift.lease.partition, only).await? {
        if address.destination == Destination::Unverified {
            shift.awaiting_secret.lock().insert(address.webhook_id.clone());
        }
        if let Some(courier) = shift.courier(address) {
            courier.wake().await;
        }
    }
    Ok(())
}

async fn tidy(shift: &Arc<Shift>) -> Result<()> {
    let (backend, partition) = (&shift.backend, shift.lease.partition);
    wake_couriers(shift, None).await?;
    // Reading an account also keeps the copy of a hash-only one current.
    for webhook_id in shift.directory.ids(partition).await? {
        let account = shift.account(&webhook_id).await;
        baton_responder::expire(backend, &webhook_id, account.settings.history_millis).await?;
    }
    shift.directory.forget_idle();
    Ok(())
}
