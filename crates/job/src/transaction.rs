//! A database transaction that can enqueue and cancel jobs, and tells the workers once it has committed.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};

use baton_backend::Backend;
use baton_vault::Place;
use chrono::{DateTime, Utc};
use futures::future::BoxFuture;
use sqlx::{PgConnection, Postgres, Result};
use uuid::Uuid;

use crate::ledger::Claim;
use crate::{Job, Lane, signal};

/// Run queries on `&mut *tx`. Dropping it rolls back.
pub struct Transaction {
    backend: Backend,
    inner: sqlx::Transaction<'static, Postgres>,
    /// The chain that this transaction continues, and that chain's place in the queue.
    chain: Option<(Uuid, DateTime<Utc>)>,
    /// The lane in which this transaction frees a slot.
    freed: Option<Lane>,
    ready: HashMap<Lane, Vec<Uuid>>,
    has_enqueued: bool,
    afterwards: Vec<BoxFuture<'static, ()>>,
}

impl Transaction {
    pub async fn begin(backend: &Backend) -> Result<Self> {
        let (backend, inner) = (backend.clone(), backend.db.begin().await?);
        Ok(Self {
            backend,
            inner,
            chain: None,
            freed: None,
            ready: HashMap::new(),
            has_enqueued: false,
            afterwards: Vec::new(),
        })
    }

    /// The transaction that ends `claim`. Its successors keep its place, so a started chain goes ahead of a backlog.
    pub(crate) async fn ending(backend: &Backend, claim: &Claim) -> Result<Self> {
        let chain = claim.chain.map(|chain| (chain, claim.due_at));
        Ok(Self { chain, freed: Some(claim.lane), ..Self::begin(backend).await? })
    }

    pub fn backend(&self) -> &Backend {
        &self.backend
    }

    /// Returns the job's id, whether or not it was there already.
    pub async fn enqueue<J: Job>(&mut self, job: &J) -> Result<Uuid> {
        self.enqueue_all(std::slice::from_ref(job)).await?;
        Ok(job.id())
    }

    pub async fn enqueue_all<J: Job>(&mut self, jobs: &[J]) -> Result<()> {
        let (chain, due_at) = self.chain.unzip();
        let (ids, lanes, owners, chains, payloads): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = jobs
            .iter()
            .map(|job| {
                let id = job.id();
                let payload = self.backend.vault.seal_json(&payload_place(id), job);
                (id, job.lane(), job.owner(), job.chain().or(chain), payload)
            })
            .collect();
        let insert = sqlx::query(
            "INSERT INTO jobs (kind, due_at, id, lane, owner, chain, payload)
             SELECT $1, coalesce($2, now()), * FROM unnest($3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
        );
        let insert = insert.bind(J::KIND).bind(due_at).bind(&ids).bind(&lanes).bind(owners).bind(chains).bind(payloads);
        insert.execute(&mut *self.inner).await?;
        for (id, lane) in ids.into_iter().zip(lanes) {
            self.ready.entry(lane).or_default().push(id);
            self.has_enqueued = true;
        }
        Ok(())
    }

    /// Has a worker stop the job and call its `failed`; false if it had ended. A job that ends locks its own row first,
    /// so call this before writing any row that its handler writes.
    pub async fn cancel(&mut self, job_id: Uuid) -> Result<bool> {
        let cancel = sqlx::query(
            "UPDATE jobs SET lane = 'cancelled', due_at = CASE state WHEN 'queued' THEN now() ELSE due_at END
             WHERE id = $1 AND state IN ('queued', 'running')",
        );
        let was_open = cancel.bind(job_id).execute(&mut *self.inner).await?.rows_affected() > 0;
        if was_open {
            self.ready.entry(Lane::Cancelled).or_default().push(job_id);
            self.after_commit(signal::interrupt(self.backend.clone(), job_id));
        }
        Ok(was_open)
    }

    /// For news that must not go out unless the transaction commits. A crash may lose it.
    pub fn after_commit(&mut self, action: impl Future<Output = ()> + Send + 'static) {
        self.afterwards.push(Box::pin(action));
    }

    /// Does not wait for NATS: the workers find a job in the ledger even if they never hear of it.
    pub async fn commit(self) -> Result<()> {
        self.inner.commit().await?;
        for (lane, ids) in self.ready {
            // This worker is about to fill the slot that it freed, so one successor needs no announcing.
            if ids.len() > 1 || self.freed != Some(lane) {
                tokio::spawn(signal::announce(self.backend.clone(), lane, ids));
            }
        }
        for action in self.afterwards {
            tokio::spawn(action);
        }
        Ok(())
    }

    /// The chain that stops here, since nothing was enqueued to continue it.
    pub(crate) fn finished_chain(&self) -> Option<Uuid> {
        self.chain.filter(|_| !self.has_enqueued).map(|(chain, _)| chain)
    }
}

pub(crate) fn payload_place(job_id: Uuid) -> Place {
    Place::new("jobs.payload", job_id)
}

impl Deref for Transaction {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.inner
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.inner
    }
}
