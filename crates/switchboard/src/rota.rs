//! Keeps this worker at its fair share of the partitions.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_config::DatabaseSettings;
use baton_lease::{Holder, Lease, RENEW_EVERY};
use baton_service::{Stop, within};
use tokio::task::{Id, JoinSet};
use tokio::time::MissedTickBehavior;

use crate::{Switchboard, partition};

/// One would do, but for those that get stuck on a link that died in silence.
const CONNECTIONS: NonZeroU32 = NonZeroU32::new(4).expect("it is not zero");

struct Rota {
    switchboard: Arc<Switchboard>,
    holder: Holder,
    tasks: JoinSet<()>,
    /// Each task's lease, and what asks it to hand over.
    posts: HashMap<Id, (Lease, Stop)>,
}

pub async fn run(switchboard: Arc<Switchboard>, stop: &Stop) -> Result<()> {
    let own_pool =
        DatabaseSettings { database_connections: CONNECTIONS, ..switchboard.backend.settings.database.clone() };
    let holder = Holder::new(baton_database::connect(&own_pool).await?);
    let mut rota = Rota { switchboard, holder, tasks: JoinSet::new(), posts: HashMap::new() };
    let mut beat = tokio::time::interval(RENEW_EVERY);
    beat.set_missed_tick_behavior(MissedTickBehavior::Delay);

    while !(stop.is_cancelled() && rota.posts.is_empty()) {
        tokio::select! {
            _ = beat.tick() => attempt("renew the leases", rota.rebalance(stop)).await,
            Some(ended) = rota.tasks.join_next_with_id() => {
                let task = ended.map_or_else(|panic| panic.id(), |(task, ())| task);
                if let Some((lease, _)) = rota.posts.remove(&task) {
                    attempt("release a partition", rota.holder.release(lease)).await;
                }
            }
            () = stop.cancelled(), if rota.posts.is_empty() => {}
        }
        metrics::gauge!("baton_partitions_owned").set(rota.posts.len() as f64);
    }
    attempt("sign off", rota.holder.leave()).await;
    Ok(())
}

impl Rota {
    async fn rebalance(&mut self, stop: &Stop) -> Result<()> {
        let leases: Vec<Lease> = self.posts.values().map(|(lease, _)| lease.clone()).collect();
        let backend = &self.switchboard.backend;
        let share = self.holder.renew(&leases, backend.cache.is_usable() && backend.nats.check().is_ok()).await?;
        let staying = self.posts.values().filter(|(_, leave)| !leave.is_cancelled());
        staying.skip(share).for_each(|(_, leave)| leave.cancel());
        if leases.len() < share && !stop.is_cancelled() {
            for lease in self.holder.acquire(share - leases.len()).await? {
                let leave = stop.child_token();
                let task = self.tasks.spawn(serve(self.switchboard.clone(), lease.clone(), leave.clone()));
                self.posts.insert(task.id(), (lease, leave));
            }
        }
        Ok(())
    }
}

/// Works shifts on a partition until it is time to leave, or the lease is lost.
async fn serve(switchboard: Arc<Switchboard>, lease: Lease, leave: Stop) {
    let partition = lease.partition;
    tracing::info!(partition, "took a partition");
    let shifts = async {
        while !leave.is_cancelled() {
            if let Err(error) = partition::work(&switchboard, &lease, &leave).await {
                tracing::warn!(partition, "starting the partition over: {error:#}");
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
        }
    };
    tokio::select! {
        biased;
        () = lease.lost() => tracing::warn!(partition, "lost the lease on a partition"),
        () = shifts => tracing::info!(partition, "handed a partition over"),
    }
}

async fn attempt(what: &str, action: impl Future<Output = Result<()>>) {
    if let Err(error) = within(RENEW_EVERY * 3, action).await {
        tracing::warn!("cannot {what}: {error:#}");
    }
}
