//! Shares the partitions out among the workers, through leases in PostgreSQL.
//!
//! An owner stops sending before its lease ends, by its own clock. Its writes are fenced by the lease's epoch, so one
//! that was frozen cannot change what its successor has read.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use baton_queue::PARTITIONS;
use parking_lot::Mutex;
use sqlx::{PgPool, PgTransaction};
use uuid::Uuid;

pub const RENEW_EVERY: Duration = Duration::from_secs(1);
const TERM: Duration = Duration::from_secs(6);
/// The owner gives up a second before anyone else may take over.
const OWN_TERM: Duration = Duration::from_secs(5);

/// One worker among its replicas.
pub struct Holder {
    db: PgPool,
    id: Uuid,
}

#[derive(Clone)]
pub struct Lease {
    pub partition: u8,
    epoch: i64,
    held_until: Arc<Mutex<Instant>>,
}

impl Holder {
    /// `db` should be a pool of its own, so that renewing never waits behind other work.
    pub fn new(db: PgPool) -> Self {
        Self { db, id: Uuid::new_v4() }
    }

    /// Renews `leases`, and says how many are this worker's fair share.
    ///
    /// A worker that is not `fit`, for want of another server, stops counting as alive. Once only others are, it lets
    /// its leases lapse. An outage that all of them share therefore moves nothing.
    pub async fn renew(&self, leases: &[Lease], fit: bool) -> Result<usize> {
        let asked_at = Instant::now();
        let (renewed, others, rank): (Vec<i64>, i64, i64) = sqlx::query_as(
            "WITH beat AS (
               INSERT INTO workers (id, alive_until) SELECT $1, now() + $2 WHERE $4
               ON CONFLICT (id) DO UPDATE SET alive_until = excluded.alive_until
             ), alive AS (
               SELECT id FROM workers WHERE alive_until > now()
             ), renewed AS (
               UPDATE partition_leases SET held_until = now() + $2
               WHERE epoch = ANY($3) AND ($4 OR (SELECT bool_or(id = $1) FROM alive) IS NOT FALSE) RETURNING epoch
             )
             SELECT array(SELECT epoch FROM renewed), count(*), count(*) FILTER (WHERE id < $1)
             FROM alive WHERE id <> $1",
        )
        .bind(self.id)
        .bind(TERM)
        .bind(leases.iter().map(|lease| lease.epoch).collect::<Vec<_>>())
        .bind(fit)
        .fetch_one(&self.db)
        .await?;
        for lease in leases.iter().filter(|lease| lease.is_held() && renewed.contains(&lease.epoch)) {
            *lease.held_until.lock() = asked_at + OWN_TERM;
        }
        Ok(if fit || others == 0 { fair_share(rank as usize, others as usize + 1) } else { leases.len() })
    }

    /// Takes up to `most` of the partitions that nobody holds.
    pub async fn acquire(&self, most: usize) -> Result<Vec<Lease>> {
        let asked_at = Instant::now();
        let taken: Vec<(i16, i64)> = sqlx::query_as(
            "WITH buried AS (DELETE FROM workers WHERE alive_until < now() - interval '1 minute'),
             free AS (SELECT partition FROM partition_leases WHERE held_until <= now() LIMIT $2 FOR UPDATE SKIP LOCKED)
             UPDATE partition_leases SET epoch = DEFAULT, held_until = now() + $1
             WHERE partition IN (SELECT partition FROM free) RETURNING partition, epoch",
        )
        .bind(TERM)
        .bind(most as i64)
        .fetch_all(&self.db)
        .await?;
        let lease = |(partition, epoch)| Lease {
            partition: partition as u8,
            epoch,
            held_until: Arc::new(Mutex::new(asked_at + OWN_TERM)),
        };
        Ok(taken.into_iter().map(lease).collect())
    }

    pub async fn release(&self, lease: Lease) -> Result<()> {
        *lease.held_until.lock() = Instant::now();
        let release = sqlx::query("UPDATE partition_leases SET held_until = now() WHERE epoch = $1");
        release.bind(lease.epoch).execute(&self.db).await?;
        Ok(())
    }

    /// Lets the others take this worker's share at once.
    pub async fn leave(&self) -> Result<()> {
        sqlx::query("DELETE FROM workers WHERE id = $1").bind(self.id).execute(&self.db).await?;
        Ok(())
    }
}

impl Lease {
    /// Once false, it stays false.
    pub fn is_held(&self) -> bool {
        Instant::now() < *self.held_until.lock()
    }

    pub async fn lost(&self) {
        while self.is_held() {
            let held_until = *self.held_until.lock();
            tokio::time::sleep_until(held_until.into()).await;
        }
    }

    /// Returns only while the lease is held. Call it before anything that the outside can see.
    pub async fn guard(&self) {
        if !self.is_held() {
            std::future::pending::<()>().await;
        }
    }

    /// A transaction that commits before any takeover, or not at all.
    pub async fn begin(&self, db: &PgPool) -> Result<PgTransaction<'static>> {
        let mut transaction = db.begin().await?;
        // The epoch is a key, so this lock stops a takeover and lets a renewal through.
        let fence = sqlx::query("SELECT FROM partition_leases WHERE epoch = $1 FOR KEY SHARE").bind(self.epoch);
        ensure!(fence.fetch_optional(&mut *transaction).await?.is_some(), "another worker has the partition");
        Ok(transaction)
    }
}

fn fair_share(rank: usize, workers: usize) -> usize {
    let partitions = usize::from(PARTITIONS);
    partitions / workers + usize::from(rank < partitions % workers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_cover_every_partition_and_differ_by_one_at_most() {
        for workers in 1..20 {
            let shares: Vec<_> = (0..workers).map(|rank| fair_share(rank, workers)).collect();
            assert_eq!(shares.iter().sum::<usize>(), usize::from(PARTITIONS));
            assert!(shares[0] - shares[workers - 1] <= 1);
        }
    }
}
