//! How a worker finds an account: in the process, then the hash, then PostgreSQL. On the way it mends the hash.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use baton_backend::Backend;
use baton_cache::Fields;
use baton_queue::partition_of;
use baton_service::persist;
use baton_vault::Place;
use parking_lot::Mutex;

use crate::record::REVISION;
use crate::{Account, Problem, Record};

const FRESH_FOR: Duration = Duration::from_millis(500);
/// A change shows in the hash, so the row is read again only this rarely.
const ROW_FRESH_FOR: Duration = Duration::from_secs(60);

pub struct Directory {
    backend: Backend,
    slots: Mutex<HashMap<String, Arc<tokio::sync::Mutex<Option<Known>>>>>,
}

struct Known {
    account: Option<Arc<Account>>,
    hash: Fields,
    hash_read_at: Instant,
    row_read_at: Instant,
}

impl Directory {
    pub fn new(backend: Backend) -> Self {
        Self { backend, slots: Mutex::default() }
    }

    /// Waits out an outage of Redis or PostgreSQL. `None` is an id that has never been an account.
    pub async fn find(&self, webhook_id: &str) -> Option<Arc<Account>> {
        let slot = self.slots.lock().get(webhook_id).cloned();
        let slot = slot.unwrap_or_else(|| self.slots.lock().entry(webhook_id.into()).or_default().clone());
        let mut known = slot.lock().await;
        if known.as_ref().is_none_or(|known| known.hash_read_at.elapsed() >= FRESH_FOR) {
            *known = Some(Box::pin(persist("read an account", || self.refresh(webhook_id, known.as_ref()))).await);
        }
        known.as_ref()?.account.clone()
    }

    /// Those of `ids` that have never been an account, found in two round trips however many they are.
    pub async fn made_up<'a>(&self, mut ids: HashSet<&'a str>) -> HashSet<&'a str> {
        if ids.is_empty() {
            return ids;
        }
        let (backend, asked) = (&self.backend, Vec::from_iter(ids.iter().copied()));
        let stored = "SELECT webhook_id FROM line_accounts WHERE webhook_id = ANY($1)
                      UNION SELECT webhook_id FROM line_hash_copies WHERE webhook_id = ANY($1)";
        let stored: Vec<String> =
            persist("look ids up", || sqlx::query_scalar(stored).bind(&asked).fetch_all(&backend.db)).await;
        let has_hash = persist("look ids up", || backend.cache.configs_exist(&asked)).await;
        let with_hash = asked.iter().zip(has_hash).filter_map(|(id, has_hash)| has_hash.then_some(*id));
        stored.iter().map(String::as_str).chain(with_hash).for_each(|real| _ = ids.remove(real));
        ids
    }

    /// The webhook ids of a partition's accounts, hash-only ones too if they were ever served.
    pub async fn ids(&self, partition: u8) -> Result<Vec<String>> {
        let ids = sqlx::query_scalar(
            "SELECT webhook_id FROM line_accounts WHERE partition = $1 AND deleted_at IS NULL
             UNION SELECT webhook_id FROM line_hash_copies WHERE partition = $1 AND fields IS NOT NULL",
        );
        Ok(ids.bind(i16::from(partition)).fetch_all(&self.backend.db).await?)
    }

    /// Writes the hashes that a flush took.
    pub async fn restore(&self, partition: u8) -> Result<()> {
        for webhook_id in self.ids(partition).await? {
            self.refresh(&webhook_id, None).await?;
        }
        Ok(())
    }

    /// Frees the memory of ids that are no account, and of accounts that nobody has asked for lately.
    pub fn forget_idle(&self) {
        let is_recent = |known: &Known| known.account.is_some() && known.hash_read_at.elapsed() < ROW_FRESH_FOR * 10;
        self.slots.lock().retain(|_, slot| slot.try_lock().map_or(true, |known| known.as_ref().is_some_and(is_recent)));
    }

    async fn refresh(&self, webhook_id: &str, known: Option<&Known>) -> Result<Known> {
        let now = Instant::now();
        let (hash, _) = self.backend.cache.config(webhook_id, partition_of(webhook_id)).await?;
        if let Some(known) =
            known.filter(|known| known.hash == hash && known.is_settled() && now - known.row_read_at < ROW_FRESH_FOR)
        {
            return Ok(Known {
                account: known.account.clone(),
                hash,
                hash_read_at: now,
                row_read_at: known.row_read_at,
            });
        }

        let (hash, found) = self.load(webhook_id, known.map(|known| &known.hash)).await?;
        let is_news = known.is_none_or(|known| known.hash != hash);
        let account = found.map(|(account, problems)| {
            for Problem { field, problem } in problems.iter().filter(|_| is_news) {
                tracing::warn!(webhook_id, "{field} {problem}. What does not fit is ignored");
            }
            Arc::new(account)
        });
        Ok(Known { account, hash, hash_read_at: now, row_read_at: now })
    }

    async fn load(
        &self,
        webhook_id: &str,
        last_hash: Option<&Fields>,
    ) -> Result<(Fields, Option<(Account, Vec<Problem>)>)> {
        let backend = &self.backend;
        let read_hash = || backend.cache.config(webhook_id, partition_of(webhook_id));
        // The API writes the hash under this row's lock, so while it is held the two can be compared.
        let mut transaction = backend.db.begin().await?;
        let row = sqlx::query("SELECT * FROM line_accounts WHERE webhook_id = $1 FOR SHARE").bind(webhook_id);
        let row = row.fetch_optional(&mut *transaction).await?;
        let record = row.as_ref().and_then(|row| readable(Record::open(backend, row)));
        let (mut hash, has_marker) = read_hash().await?;
        if let Some(record) = record.as_ref().filter(|record| !record.is_deleted) {
            if hash.get(REVISION).is_some_and(|revision| *revision != record.revision.to_string()) {
                record.write_hash(backend, &[]).await?;
                hash = read_hash().await?.0;
            } else if !hash.contains_key("channelSecret") {
                record.warm_hash(backend).await?;
                hash = read_hash().await?.0;
            }
        }
        transaction.commit().await?;

        let account = match record {
            Some(record) if hash.is_empty() => Some(record.account_with(&record.hash())),
            Some(record) if !record.is_deleted => Some(record.account_with(&hash)),
            None if row.is_some() => Some(Account::read(webhook_id, &hash)),
            _ if hash.is_empty() => {
                self.recall(webhook_id, has_marker).await?.map(|copy| Account::read(webhook_id, &copy))
            }
            _ => {
                let (account, problems) = Account::read(webhook_id, &hash);
                if last_hash != Some(&hash) {
                    self.remember(&account, &hash).await?;
                }
                Some((account, problems))
            }
        };
        Ok((hash, account))
    }

    async fn remember(&self, account: &Account, hash: &Fields) -> Result<()> {
        sqlx::query(
            "INSERT INTO line_hash_copies (webhook_id, partition, line_oa_id, fields) VALUES ($1, $2, $3, $4)
             ON CONFLICT (webhook_id) DO UPDATE SET line_oa_id = $3, fields = $4, updated_at = now()",
        )
        .bind(&*account.webhook_id)
        .bind(i16::from(partition_of(&account.webhook_id)))
        .bind(account.routing.line_oa_id)
        .bind(self.backend.vault.seal_json(&copy_place(&account.webhook_id), hash))
        .execute(&self.backend.db)
        .await?;
        Ok(())
    }

    /// Restores a hash that a flush took. One that was deleted on purpose stays deleted, and its account has no secret.
    async fn recall(&self, webhook_id: &str, was_deleted: bool) -> Result<Option<Fields>> {
        let copy = sqlx::query_as(
            "WITH dropped AS (
               UPDATE line_hash_copies SET fields = NULL, updated_at = now() WHERE webhook_id = $1 AND $2 AND fields IS NOT NULL
             )
             SELECT line_oa_id, fields FROM line_hash_copies WHERE webhook_id = $1",
        );
        let copy: Option<(i64, Option<Vec<u8>>)> =
            copy.bind(webhook_id).bind(was_deleted).fetch_optional(&self.backend.db).await?;
        let Some((line_oa_id, sealed)) = copy else { return Ok(None) };
        let sealed = sealed.filter(|_| !was_deleted);
        let Some(hash) =
            sealed.and_then(|sealed| readable(self.backend.vault.open_json(&copy_place(webhook_id), &sealed)))
        else {
            return Ok(Some(Fields::from([("lineOaId".into(), line_oa_id.to_string())])));
        };
        self.backend.cache.warm_config(webhook_id, &hash, &[], None).await?;
        Ok(Some(hash))
    }
}

impl Known {
    /// A new account's hash is written just before its row commits.
    fn is_settled(&self) -> bool {
        let revision = self.account.as_ref().and_then(|account| account.revision).map(|revision| revision.to_string());
        self.hash.contains_key("channelSecret")
            && self.hash.get(REVISION).is_none_or(|written| Some(written) == revision.as_ref())
    }
}

/// A row that does not open must not stop the other accounts. This one goes on with its hash, or its events are parked.
fn readable<T>(opened: Result<T>) -> Option<T> {
    opened.inspect_err(|error| tracing::error!("cannot read an account: {error}")).ok()
}

fn copy_place(webhook_id: &str) -> Place {
    Place::new("line_hash_copies.fields", webhook_id)
}
