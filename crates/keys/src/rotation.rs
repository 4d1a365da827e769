//! Encrypts every stored value again, with the first key.
//!
//! Each batch is a short transaction of its own, and a value names its key. So it runs beside the replicas, and one that
//! was interrupted passes over what is done.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use baton_vault::{Place, Vault};
use sqlx::PgPool;
use sqlx::types::chrono::{DateTime, Utc};

use crate::Holder;
use crate::column::Column;
use crate::holder::LEASE;

const BATCH_BYTES: i32 = 1 << 20;
const LOCKED_PAUSE: Duration = Duration::from_millis(100);

/// Tells `progress` of each column and how many of its values changed. On success only the first key is needed.
pub async fn reencrypt(db: &PgPool, vault: &Vault, progress: impl Fn(&str, usize)) -> Result<()> {
    let key_id = &vault.key_ids()[0];
    let began_at: DateTime<Utc> = sqlx::query_scalar("SELECT now()").fetch_one(db).await?;
    let behind = sqlx::query_as::<_, (String, String)>(
        "SELECT program, key_ids[1] FROM key_holders WHERE alive_until > now() AND key_ids[1] <> $1",
    );
    if let Some((program, its_key)) = behind.bind(key_id).fetch_optional(db).await? {
        bail!(
            "a {program} encrypts with key {its_key}, and the first here is {key_id}. Give every worker and scheduler \
             this ENCRYPTION_KEY, and run this again. One that was killed counts for {LEASE:?}"
        );
    }

    let work = async {
        let mut damaged = 0;
        for column in Column::all(db).await? {
            let tally = walk(db, vault, &column).await?;
            progress(&column.to_string(), tally.changed);
            damaged += tally.damaged;
        }
        ensure!(damaged == 0, "keep the old key: {damaged} values do not open. The log above names their rows");

        let free = sqlx::query("DELETE FROM encryption_keys WHERE id <> $1 AND used_at < $2");
        free.bind(key_id).bind(began_at).execute(db).await?;
        let others = sqlx::query("SELECT FROM encryption_keys WHERE id <> $1").bind(key_id).fetch_optional(db).await?;
        ensure!(others.is_none(), "keep the old key: a process encrypted with it meanwhile. Run this again");
        Ok(())
    };
    Holder::join(db, vault, "re-encryption").await?.during(work).await
}

#[derive(Default)]
struct Tally {
    changed: usize,
    damaged: usize,
}

async fn walk(db: &PgPool, vault: &Vault, column: &Column) -> Result<Tally> {
    let mut old_keys = vault.key_ids();
    let new_key = old_keys.remove(0);
    old_keys.retain(|key| *key != new_key);
    let (mut after, mut total) = (None::<String>, Tally::default());
    if old_keys.is_empty() {
        return Ok(total);
    }
    loop {
        let page = column.page(db, after.as_deref(), &old_keys).await?;
        let batch = first_batch(&page);
        let Some((last, _)) = batch.last() else { return Ok(total) };
        let rows: Vec<&str> = batch.iter().filter_map(|(row, size)| size.map(|_| &**row)).collect();
        let tally = if rows.is_empty() { Tally::default() } else { reseal(db, vault, column, &rows).await? };
        total.changed += tally.changed;
        if tally.changed + tally.damaged == rows.len() {
            total.damaged += tally.damaged;
            after = Some(last.clone());
        } else {
            // Somebody holds a row, so this page is read again.
            tokio::time::sleep(LOCKED_PAUSE).await;
        }
    }
}

/// The rows up to the one that fills a batch.
fn first_batch(page: &[(String, Option<i32>)]) -> &[(String, Option<i32>)] {
    let mut bytes = 0;
    let full_at = page.iter().position(|(_, size)| {
        bytes += size.unwrap_or(0);
        bytes >= BATCH_BYTES
    });
    full_at.map_or(page, |last| &page[..=last])
}

async fn reseal(db: &PgPool, vault: &Vault, column: &Column, rows: &[&str]) -> Result<Tally> {
    let mut tx = db.begin().await?;
    let locked = column.lock(&mut tx, rows).await?;
    let (name, count) = (column.to_string(), locked.len());
    let reseal = |(row, sealed): (String, Vec<u8>)| {
        let place = Place::new(&name, &row);
        let plain = vault.open(&place, &sealed).inspect_err(|error| tracing::error!("{error}")).ok()?;
        Some((row, vault.seal(&place, plain)))
    };
    let (rows, values): (Vec<_>, Vec<_>) = locked.into_iter().filter_map(reseal).unzip();
    column.write(&mut tx, &rows, &values).await?;
    tx.commit().await?;
    Ok(Tally { changed: rows.len(), damaged: count - rows.len() })
}
