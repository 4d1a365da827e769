//! A worker's side of the `jobs` table. Every write names its claim, so one from a worker that lost the lease misses.

use std::time::Duration;

use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgPool, Result};
use uuid::Uuid;

use crate::{Failure, Lane};

/// A job that this worker holds.
#[derive(sqlx::FromRow)]
pub(crate) struct Claim {
    pub id: Uuid,
    pub kind: String,
    pub lane: Lane,
    pub owner: Uuid,
    pub chain: Option<Uuid>,
    pub payload: Vec<u8>,
    pub claims: i32,
    #[sqlx(try_from = "i32")]
    pub attempts: u32,
    /// Its place in the queue before the claim.
    pub due_at: DateTime<Utc>,
}

/// The ids and owners of the jobs that have waited longest, those whose lease has lapsed included.
pub(crate) async fn due(
    db: &PgPool,
    lane: Lane,
    kinds: &[&str],
    except_owners: &[Uuid],
    limit: usize,
) -> Result<Vec<(Uuid, Uuid)>> {
    let due = sqlx::query_as(
        "SELECT id, owner FROM jobs
         WHERE lane = $1 AND finished_at IS NULL AND due_at <= now() AND kind = ANY($2) AND owner <> ALL($3)
         ORDER BY due_at LIMIT $4",
    );
    due.bind(lane).bind(kinds).bind(except_owners).bind(limit as i64).fetch_all(db).await
}

/// Claims those of the jobs that no other worker took meanwhile.
pub(crate) async fn claim(db: &PgPool, ids: &[Uuid], lease: Duration) -> Result<Vec<Claim>> {
    let claim = sqlx::query_as(
        "UPDATE jobs
         SET state = 'running', claims = claims + 1, attempts = attempts + 1, due_at = now() + make_interval(secs => $2)
         FROM unnest($1) AS wanted (id), LATERAL (
             SELECT id, due_at, finished_at FROM jobs WHERE id = wanted.id FOR UPDATE SKIP LOCKED
         ) AS locked
         WHERE jobs.id = locked.id AND locked.finished_at IS NULL AND locked.due_at <= now()
         RETURNING jobs.id, kind, lane, owner, chain, payload, claims, attempts, locked.due_at",
    );
    claim.bind(ids).bind(lease.as_secs_f64()).fetch_all(db).await
}

impl Claim {
    /// The job's lane, which tells of a cancel, or nothing if the claim is lost.
    pub async fn renew(&self, db: &PgPool, lease: Duration) -> Result<Option<Lane>> {
        let renew = sqlx::query_scalar(
            "UPDATE jobs SET due_at = now() + make_interval(secs => $3)
             WHERE id = $1 AND claims = $2 AND state = 'running' RETURNING lane",
        );
        renew.bind(self.id).bind(self.claims).bind(lease.as_secs_f64()).fetch_optional(db).await
    }

    /// Keeps other workers from claiming the job until the transaction ends. False if one already has.
    pub async fn hold(&self, tx: &mut PgConnection) -> Result<bool> {
        let hold = sqlx::query("SELECT FROM jobs WHERE id = $1 AND claims = $2 AND state = 'running' FOR KEY SHARE");
        Ok(hold.bind(self.id).bind(self.claims).fetch_optional(tx).await?.is_some())
    }

    pub async fn requeue(&self, db: &PgPool, failure: &Failure, wait: Duration, attempts: u32) -> Result<()> {
        let requeue = sqlx::query(
            "UPDATE jobs SET state = 'queued', error = $3, attempts = $4,
                 due_at = now() + make_interval(secs => CASE lane WHEN 'cancelled' THEN 0 ELSE $5 END)
             WHERE id = $1 AND claims = $2 AND state = 'running'",
        );
        let requeue = requeue.bind(self.id).bind(self.claims).bind(&failure.code).bind(i64::from(attempts));
        requeue.bind(wait.as_secs_f64()).execute(db).await.map(drop)
    }

    /// The job's lane, which tells of a cancel, or nothing if the claim is lost.
    ///
    /// It holds the owner too. Deleting a user locks them and then their things, so a handler must not do the reverse.
    pub async fn end(&self, tx: &mut PgConnection, failure: Option<&Failure>) -> Result<Option<Lane>> {
        let end = sqlx::query_scalar(
            "UPDATE jobs SET state = $3::job_state, error = $4, payload = NULL, finished_at = now()
             WHERE id = $1 AND claims = $2 AND state = 'running'
             RETURNING lane, EXISTS (SELECT FROM users WHERE users.id = owner FOR KEY SHARE)",
        );
        let code = failure.map(|failure| &failure.code);
        end.bind(self.id).bind(self.claims).bind(final_state(failure)).bind(code).fetch_optional(tx).await
    }
}

pub(crate) fn final_state(failure: Option<&Failure>) -> &'static str {
    match failure {
        None => "succeeded",
        Some(failure) if failure.is_cancelled() => "cancelled",
        Some(_) => "dead_letter",
    }
}

/// Forgets a batch of the jobs that ended long ago, and says whether there were any.
pub(crate) async fn prune(db: &PgPool, retention: Duration) -> Result<bool> {
    let prune = sqlx::query(
        "DELETE FROM jobs WHERE id = ANY(ARRAY(
             SELECT id FROM jobs WHERE finished_at < now() - make_interval(secs => $1)
             ORDER BY finished_at LIMIT 1000 FOR UPDATE SKIP LOCKED))",
    );
    Ok(prune.bind(retention.as_secs_f64()).execute(db).await?.rows_affected() > 0)
}
