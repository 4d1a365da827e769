//! Durable jobs. The ledger in PostgreSQL is the truth, and JetStream tells the workers that it has grown.
//!
//! A [`Job`] is enqueued in the caller's [`Transaction`]. A worker's [`Runner`] claims it under a lease and calls its
//! [`Handler`], perhaps more than once. The job ends once, in the same transaction as the handler's last writes.
//!
//! Jobs form a *chain* when the first names one: whatever is enqueued as a job ends joins that job's chain, and the
//! [`Watcher`] hears when a job ends with no successor. That is how a run follows a generation that knows nothing of it.

mod attempt;
mod failure;
mod lane;
mod ledger;
mod runner;
mod signal;
mod transaction;

use std::time::Duration;

pub use attempt::Attempt;
pub use failure::Failure;
use futures::future::BoxFuture;
pub use lane::Lane;
pub use runner::Runner;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use signal::STREAM;
pub use transaction::Transaction;
use uuid::Uuid;

/// With the default delays, about seven minutes of trying.
const DEFAULT_ATTEMPTS: u32 = 15;

/// What is to be done. The value is the payload, which is stored encrypted.
pub trait Job: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Stored in the ledger, so it never changes. A new shape of payload gets a new version: `automation.run.v1`.
    const KIND: &'static str;

    /// The idempotency key: a second job with the same kind and key is not enqueued.
    fn key(&self) -> String;

    /// Whose share of the lane it uses.
    fn owner(&self) -> Uuid;

    fn lane(&self) -> Lane;

    /// The chain that this job starts.
    fn chain(&self) -> Option<Uuid> {
        None
    }

    fn max_attempts(&self) -> u32 {
        DEFAULT_ATTEMPTS
    }

    /// An attempt that takes longer fails the job as `timed-out`.
    fn time_limit(&self) -> Duration {
        Duration::from_secs(30 * 60)
    }

    fn id(&self) -> Uuid {
        Uuid::new_v5(&Uuid::NAMESPACE_OID, format!("{}/{}", Self::KIND, self.key()).as_bytes())
    }
}

/// How one kind of job is done.
pub trait Handler: Send + Sync + 'static {
    type Job: Job;
    type Output: Send;

    /// The slow part, outside any transaction. It is dropped on a cancel, a lost lease or the time limit.
    /// The lease is renewed on other connections, so its own statements need a time limit.
    fn run(&self, job: &Self::Job, attempt: &Attempt) -> impl Future<Output = Result<Self::Output, Failure>> + Send;

    /// Stores the result in the transaction that ends the job, and returns the answer that the [`Watcher`] gets.
    /// A failure rolls all of it back, and counts as a failure of [`Handler::run`].
    fn succeeded(
        &self,
        tx: &mut Transaction,
        job: &Self::Job,
        output: Self::Output,
    ) -> impl Future<Output = Result<Option<String>, Failure>> + Send;

    /// Records a dead letter or a cancel, in the transaction that ends the job.
    fn failed(
        &self,
        _tx: &mut Transaction,
        _job: &Self::Job,
        _failure: &Failure,
    ) -> impl Future<Output = anyhow::Result<()>> + Send {
        async { Ok(()) }
    }
}

/// A job's answer, if it has one, or why it failed.
pub type Outcome<'a> = Result<Option<&'a str>, &'a Failure>;

/// Called with a chain's id and its last job's outcome, in the transaction that ends that job.
pub type Watcher = for<'a> fn(&'a mut Transaction, Uuid, Outcome<'a>) -> BoxFuture<'a, anyhow::Result<()>>;
