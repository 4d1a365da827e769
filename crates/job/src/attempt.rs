//! One try at a job: its handler runs under a renewed lease, and the outcome is recorded.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_service::{Stop, promptly, within};
use futures::FutureExt;
use sqlx::PgConnection;
use tokio::sync::broadcast;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use uuid::Uuid;

use crate::failure::Next;
use crate::ledger::{Claim, final_state};
use crate::transaction::payload_place;
use crate::{DEFAULT_ATTEMPTS, Failure, Handler, Job, Lane, Outcome, Runner, Transaction};

/// How long a job may go on after SIGTERM before it is handed back.
const GRACE_PERIOD: Duration = Duration::from_secs(5);
/// For recording an outcome. A link that died in silence would otherwise keep the slot for good.
const RECORDING_LIMIT: Duration = Duration::from_secs(15);
/// Claims past a job's last attempt in which to record its failure. After them it ends without its hooks.
const SPARE_CLAIMS: u32 = 5;

pub struct Attempt {
    runner: Arc<Runner>,
    claim: Claim,
    lease_ends: Instant,
    stop: Stop,
}

impl Attempt {
    /// Counts from 1. A postponement or a clean hand-back does not add to it; a worker's death does.
    pub fn number(&self) -> u32 {
        self.claim.attempts
    }

    /// Differs for every claim of this job, and grows.
    pub fn token(&self) -> i32 {
        self.claim.claims
    }

    /// Whether the worker is stopping. A job made of steps returns [`Failure::postponed`] after the one in hand.
    pub fn is_stopping(&self) -> bool {
        self.stop.is_cancelled()
    }

    /// Call first in a transaction that writes while the job runs. It fails if another worker has taken the job over.
    pub async fn fence(&self, tx: &mut PgConnection) -> Result<(), Failure> {
        if self.claim.hold(tx).await? { Ok(()) } else { Err(lease_lost()) }
    }

    pub(crate) fn new(runner: Arc<Runner>, claim: Claim, lease_ends: Instant, stop: Stop) -> Self {
        Self { runner, claim, lease_ends, stop }
    }

    pub(crate) async fn perform<H: Handler>(self, handler: Arc<H>) {
        let started = Instant::now();
        let job = self.runner.backend.vault.open_json::<H::Job>(&payload_place(self.claim.id), &self.claim.payload);
        let (job, result) = match job {
            Ok(job) => {
                let result = AssertUnwindSafe(self.succeed(&*handler, &job)).catch_unwind().await;
                (Some(job), result.unwrap_or_else(|_| Err(crashed())))
            }
            // A worker with the right key can still do it, and nobody could read a failure that this one recorded.
            Err(error) => {
                tracing::error!("cannot read a job, so it is left for another worker: {error:#}");
                let postponed = Failure::postponed(self.runner.settings.job_lease);
                (None, check_lane(Some(self.claim.lane)).and(Err(postponed)))
            }
        };
        let outcome = match result {
            Ok(()) => Ok(final_state(None)),
            Err(failure) => {
                let record = within(RECORDING_LIMIT, self.fail(&*handler, job.as_ref(), &failure));
                let recorded = AssertUnwindSafe(record).catch_unwind().await;
                recorded.unwrap_or_else(|_| Err(anyhow::anyhow!("its handler panicked")))
            }
        };
        let outcome = outcome.unwrap_or_else(|error| {
            tracing::error!("cannot record a job's failure, so it is claimed again when its lease ends: {error:#}");
            "unrecorded"
        });
        metrics::counter!("baton_job_attempts_total", "kind" => H::Job::KIND, "outcome" => outcome).increment(1);
        metrics::histogram!("baton_job_attempt_seconds", "kind" => H::Job::KIND).record(started.elapsed());
    }

    async fn succeed<H: Handler>(&self, handler: &H, job: &H::Job) -> Result<(), Failure> {
        let cancels = self.runner.cancels.subscribe();
        check_lane(Some(self.claim.lane))?;
        if self.number() > job.max_attempts() {
            return Err(crashed());
        }
        let output = tokio::select! {
            output = handler.run(job, self) => output,
            failure = self.keep_lease() => Err(failure),
            () = self.cancelled(cancels) => Err(Failure::cancelled()),
            () = sleep(job.time_limit()) => Err(Failure::permanent("timed-out", "It took longer than it is allowed")),
            () = self.stop.cancelled().then(|()| sleep(GRACE_PERIOD)) => Err(Failure::postponed(Duration::ZERO)),
        }?;
        let record = async {
            let mut tx = Transaction::ending(&self.runner.backend, &self.claim).await?;
            check_lane(self.claim.end(&mut tx, None).await?)?;
            let answer = handler.succeeded(&mut tx, job, output).await?;
            Ok(self.commit(tx, Ok(answer.as_deref())).await?)
        };
        timeout(RECORDING_LIMIT, record).await.unwrap_or_else(|_| Err(lease_lost()))
    }

    /// Returns the outcome's name for the metrics. There is no `job` if its payload did not open.
    async fn fail<H: Handler>(&self, handler: &H, job: Option<&H::Job>, failure: &Failure) -> Result<&'static str> {
        let (backend, max_attempts) = (&self.runner.backend, job.map_or(DEFAULT_ATTEMPTS, Job::max_attempts));
        match failure.next(self.number(), max_attempts, self.runner.settings.job_retry_delay, fastrand::f64()) {
            Next::Retry(wait) => {
                tracing::info!(error = failure.code, wait_ms = wait.as_millis() as u64, "a job will be retried");
                self.claim.requeue(&backend.db, failure, wait, self.number()).await?;
                Ok("retried")
            }
            Next::Postpone(wait) => {
                self.claim.requeue(&backend.db, failure, wait, self.number() - 1).await?;
                Ok("postponed")
            }
            Next::End => {
                let mut tx = Transaction::ending(backend, &self.claim).await?;
                if self.claim.end(&mut tx, Some(failure)).await?.is_none() {
                    return Ok("superseded");
                }
                if self.number() > max_attempts.saturating_add(SPARE_CLAIMS) {
                    tx.commit().await?;
                } else {
                    if let Some(job) = job {
                        handler.failed(&mut tx, job, failure).await?;
                    }
                    self.commit(tx, Err(failure)).await?;
                }
                tracing::info!(error = failure.code, "a job ended without succeeding");
                Ok(final_state(Some(failure)))
            }
        }
    }

    async fn commit(&self, mut tx: Transaction, outcome: Outcome<'_>) -> Result<()> {
        if let Some((watcher, chain)) = self.runner.watcher.zip(tx.finished_chain()) {
            watcher(&mut tx, chain, outcome).await?;
        }
        Ok(tx.commit().await?)
    }

    /// Returns when the job must stop: it was cancelled, or the lease could not be renewed before it ended.
    async fn keep_lease(&self) -> Failure {
        let (lease, mut lease_ends) = (self.runner.settings.job_lease, self.lease_ends);
        loop {
            let renew = async {
                sleep(lease / 4).await;
                // One that hangs leaves time for another, on a new connection.
                (Instant::now(), promptly(self.claim.renew(&self.runner.backend.db, lease)).await)
            };
            match timeout_at(lease_ends, renew).await {
                Ok((asked, Ok(lane))) => match check_lane(lane) {
                    Ok(()) => lease_ends = asked + lease,
                    Err(failure) => return failure,
                },
                Ok((_, Err(error))) => tracing::warn!("cannot renew a job's lease: {error:#}"),
                Err(_) => return lease_lost(),
            }
        }
    }

    /// A cancel that this misses is found at the next renewal.
    async fn cancelled(&self, mut cancels: broadcast::Receiver<Uuid>) {
        while cancels.recv().await != Ok(self.claim.id) {}
    }
}

/// Reads the ledger's answer to a write under a claim.
fn check_lane(lane: Option<Lane>) -> Result<(), Failure> {
    match lane {
        None => Err(lease_lost()),
        Some(Lane::Cancelled) => Err(Failure::cancelled()),
        Some(_) => Ok(()),
    }
}

fn lease_lost() -> Failure {
    Failure::temporary("lease-lost", "The worker that ran it lost touch with the database")
}

fn crashed() -> Failure {
    Failure::permanent("crashed", "It crashed, or its worker did each time. The worker's log has the cause")
}
