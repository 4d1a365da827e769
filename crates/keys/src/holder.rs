//! A running process's entry in `key_holders`, and the checks that it passes to get one.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use baton_service::persist;
use baton_vault::Vault;
use sqlx::{PgConnection, PgExecutor, PgPool};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use crate::column::Column;

pub(crate) const LEASE: Duration = Duration::from_secs(20);

pub struct Holder {
    db: PgPool,
    id: Uuid,
    program: &'static str,
    key_ids: Vec<String>,
}

impl Holder {
    /// Fails if a key is missing. Waits while a running process could not read what this one would write.
    pub async fn join(db: &PgPool, vault: &Vault, program: &'static str) -> Result<Self> {
        let holder = Self { db: db.clone(), id: Uuid::new_v4(), program, key_ids: vault.key_ids() };
        persist("use ENCRYPTION_KEY", || holder.try_join()).await?;
        Ok(holder)
    }

    /// Keeps the entry for as long as `work` takes.
    pub async fn during<T>(self, work: impl Future<Output = T>) -> T {
        let stay = async {
            loop {
                sleep(LEASE / 4).await;
                persist("record the key in use", || self.renew(&self.db)).await;
            }
        };
        let outcome = tokio::select! {
            outcome = work => outcome,
            outcome = stay => outcome,
        };
        // An entry that is left behind lapses.
        let leave = sqlx::query("DELETE FROM key_holders WHERE id = $1").bind(self.id).execute(&self.db);
        timeout(Duration::from_secs(1), leave).await.ok();
        outcome
    }

    /// The inner error is a refusal, and the outer one may pass.
    async fn try_join(&self) -> Result<Result<()>> {
        let mut tx = self.db.begin().await?;
        sqlx::query("SELECT pg_advisory_xact_lock(hashtext('key holders'))").execute(&mut *tx).await?;
        sqlx::query("DELETE FROM key_holders WHERE alive_until < now()").execute(&mut *tx).await?;

        let missing = sqlx::query_scalar::<_, String>("DELETE FROM encryption_keys WHERE id <> ALL($1) RETURNING id");
        for key_id in missing.bind(&self.key_ids).fetch_all(&mut *tx).await? {
            if let Some(need) = need_for(&mut tx, &key_id).await? {
                let held = self.key_ids.join(", ");
                return Ok(Err(anyhow!(
                    "ENCRYPTION_KEY is wrong: {need} key {key_id}, and it has only {held}. Put that key back. \
                     To change keys, list both until `scheduler key reencrypt` says that the old one can go"
                )));
            }
        }

        let lacking = sqlx::query_scalar::<_, String>("SELECT program FROM key_holders WHERE $1 <> ALL(key_ids)");
        if let Some(program) = lacking.bind(&self.key_ids[0]).fetch_optional(&mut *tx).await? {
            bail!("a running {program} lacks its first key. Give every worker and scheduler old,new before new,old");
        }
        self.renew(&mut *tx).await?;
        tx.commit().await?;
        Ok(Ok(()))
    }

    async fn renew(&self, db: impl PgExecutor<'_>) -> sqlx::Result<()> {
        let renew = sqlx::query(
            "WITH used AS (INSERT INTO encryption_keys VALUES ($1) ON CONFLICT (id) DO UPDATE SET used_at = now())
             INSERT INTO key_holders VALUES ($2, $3, $4, now() + make_interval(secs => $5))
             ON CONFLICT (id) DO UPDATE SET alive_until = excluded.alive_until",
        );
        let renew = renew.bind(&self.key_ids[0]).bind(self.id).bind(self.program).bind(&self.key_ids);
        renew.bind(LEASE.as_secs_f64()).execute(db).await.map(drop)
    }
}

/// What needs a key, in words that its id completes. One that has left no value behind is needed by nothing.
async fn need_for(db: &mut PgConnection, key_id: &str) -> Result<Option<String>> {
    let user = sqlx::query_scalar::<_, String>("SELECT program FROM key_holders WHERE key_ids[1] = $1");
    if let Some(program) = user.bind(key_id).fetch_optional(&mut *db).await? {
        return Ok(Some(format!("a running {program} encrypts with")));
    }
    for column in Column::all(&mut *db).await? {
        if column.uses(db, key_id).await? {
            return Ok(Some(format!("{column} holds values that are encrypted with")));
        }
    }
    Ok(None)
}
