//! A worker's loop for each lane: claim what fits, then wait for a free slot, an announcement or the next sweep.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_backend::Backend;
use baton_config::JobSettings;
use baton_service::{Stop, promptly};
use futures::future::{BoxFuture, join_all};
use futures::{FutureExt, StreamExt};
use tokio::sync::broadcast;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};
use tracing::Instrument;
use uuid::Uuid;

use crate::lane::Slots;
use crate::{Attempt, Handler, Job, Lane, Watcher, ledger, signal};

/// How often an idle lane looks for retries, lapsed leases and jobs whose announcement was lost.
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);
const CONTENTION_PAUSE: Duration = Duration::from_millis(10);
const PRUNE_INTERVAL: Duration = Duration::from_secs(10 * 60);

type Perform = Box<dyn Fn(Attempt) -> BoxFuture<'static, ()> + Send + Sync>;

pub struct Runner {
    pub(crate) backend: Backend,
    pub(crate) settings: JobSettings,
    pub(crate) watcher: Option<Watcher>,
    pub(crate) cancels: broadcast::Sender<Uuid>,
    handlers: HashMap<&'static str, Perform>,
}

impl Runner {
    pub fn new(backend: &Backend, settings: &JobSettings) -> Self {
        let (backend, settings, cancels) = (backend.clone(), settings.clone(), broadcast::Sender::new(256));
        Self { backend, settings, watcher: None, cancels, handlers: HashMap::new() }
    }

    pub fn backend(&self) -> &Backend {
        &self.backend
    }

    /// Only kinds that have a handler are claimed, so a newer release's jobs wait for a newer worker.
    pub fn handle<H: Handler>(&mut self, handler: H) {
        let handler = Arc::new(handler);
        self.handlers.insert(H::Job::KIND, Box::new(move |attempt| attempt.perform(handler.clone()).boxed()));
    }

    pub fn watch_chains(&mut self, watcher: Watcher) {
        self.watcher = Some(watcher);
    }

    /// Returns once `stop` is cancelled and every job in hand has ended or been handed back.
    pub async fn run(self, stop: &Stop) -> Result<()> {
        let runner = Arc::new(self);
        let relay_cancels = signal::interruptions(&runner.backend).await?.for_each(async |job_id| {
            runner.cancels.send(job_id).ok();
        });
        tokio::select! {
            _ = join_all(Lane::ALL.map(|lane| runner.work(lane, stop))) => Ok(()),
            _ = async { tokio::join!(relay_cancels, runner.prune()) } => unreachable!("pruning never ends"),
        }
    }

    async fn work(self: &Arc<Self>, lane: Lane, stop: &Stop) {
        let mut announcements = signal::announcements(self.backend.clone(), lane);
        let (mut slots, mut running) = (Slots::new(lane, &self.settings), JoinSet::new());
        let sweep_interval = SWEEP_INTERVAL.min(self.settings.job_retry_delay);
        while !stop.is_cancelled() {
            while let Some(Ok(owner)) = running.try_join_next() {
                slots.release(owner);
            }
            let pause = match promptly(self.fill(lane, &mut slots, &mut running, stop)).await {
                Ok(Filled::Partly) => continue,
                Ok(Filled::Outrun) => CONTENTION_PAUSE,
                Ok(Filled::Fully) => sweep_interval,
                Err(error) => {
                    tracing::warn!(lane = lane.name(), "cannot claim jobs: {error:#}");
                    SWEEP_INTERVAL
                }
            };
            metrics::gauge!("baton_jobs_running", "lane" => lane.name()).set(running.len() as f64);
            tokio::select! {
                Some(Ok(owner)) = running.join_next() => slots.release(owner),
                _ = announcements.next(), if slots.free() > 0 => {}
                () = sleep(pause) => {}
                () = stop.cancelled() => {}
            }
        }
        running.join_all().await;
    }

    async fn fill(
        self: &Arc<Self>,
        lane: Lane,
        slots: &mut Slots,
        running: &mut JoinSet<Uuid>,
        stop: &Stop,
    ) -> Result<Filled> {
        let (db, room) = (&self.backend.db, slots.free());
        if room == 0 {
            return Ok(Filled::Fully);
        }
        let kinds: Vec<_> = self.handlers.keys().copied().collect();
        let due = ledger::due(db, lane, &kinds, &slots.satisfied(), room).await?;
        let fair = slots.fair_share(&due);
        if fair.is_empty() {
            return Ok(Filled::Fully);
        }

        let lease_ends = Instant::now() + self.settings.job_lease;
        let claims = ledger::claim(db, &fair, self.settings.job_lease).await?;
        let filled = match (due.len() < room, claims.is_empty()) {
            (true, _) => Filled::Fully,
            (false, true) => Filled::Outrun,
            (false, false) => Filled::Partly,
        };
        for claim in claims {
            let owner = claim.owner;
            slots.take(owner);
            let run_id = claim.chain.map(tracing::field::display);
            let span = tracing::info_span!("job", job_id = %claim.id, kind = claim.kind, run_id);
            let perform = &self.handlers[claim.kind.as_str()];
            let attempt = Attempt::new(self.clone(), claim, lease_ends, stop.clone());
            running.spawn(perform(attempt).instrument(span).map(move |()| owner));
        }
        Ok(filled)
    }

    async fn prune(&self) {
        loop {
            match promptly(ledger::prune(&self.backend.db, self.settings.job_retention)).await {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => tracing::warn!("cannot remove old jobs: {error:#}"),
            }
            sleep(PRUNE_INTERVAL.min(self.settings.job_retention)).await;
        }
    }
}

enum Filled {
    /// Nothing more can be taken until something changes.
    Fully,
    /// Other owners' jobs may wait behind the ones that were passed over.
    Partly,
    /// Another worker took the jobs first, and more may wait behind them.
    Outrun,
}
