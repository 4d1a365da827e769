//! One destination's parked deliveries, in PostgreSQL.
//!
//! Only a delivery that is first in line in each of its chats has a `due_at`, so finding what to send never looks at
//! what waits behind it.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_backend::Backend;
use baton_lease::Lease;
use baton_vault::{Place, Vault};
use bytes::Bytes;
use sqlx::PgConnection;
use sqlx::types::Json;
use uuid::Uuid;

use crate::health::Record;
use crate::{Address, Destination, Parcel, Receipt};

const MAX_LOADED_BYTES: i64 = 8 << 20;

pub struct Parking {
    backend: Backend,
    lease: Lease,
    pub address: Address,
    pub delivered: metrics::Counter,
}

/// What happened since the last save.
#[derive(Default)]
pub struct Changes {
    pub parked: Vec<(Uuid, Parcel, Receipt)>,
    pub setbacks: Vec<Setback>,
    pub delivered: Vec<Uuid>,
}

pub struct Setback {
    pub id: Uuid,
    pub payload: Bytes,
    pub record: Record,
    /// `None` if it was only held.
    pub error: Option<String>,
    /// `None` makes it a dead letter.
    pub retry_in: Option<Duration>,
}

pub struct Parked {
    pub id: Uuid,
    pub parcel: Parcel,
    pub record: Record,
}

#[derive(sqlx::FromRow)]
struct Row {
    id: Uuid,
    chats: Vec<String>,
    event_id: Option<String>,
    payload: Vec<u8>,
    can_wait: bool,
    #[sqlx(flatten)]
    record: Record,
}

/// The destinations that need a courier, in a partition or `only` in one of its accounts.
pub async fn addresses_with_backlog(backend: &Backend, partition: u8, only: Option<&str>) -> Result<Vec<Address>> {
    let query = sqlx::query_as(
        "SELECT DISTINCT webhook_id, destination FROM deliveries WHERE partition = $1 AND due_at IS NOT NULL
         AND ($2::text IS NULL OR webhook_id = $2)",
    );
    let rows: Vec<(String, Destination)> =
        query.persistent(false).bind(i16::from(partition)).bind(only).fetch_all(&backend.db).await?;
    Ok(rows
        .into_iter()
        .map(|(webhook_id, destination)| Address { webhook_id: webhook_id.into(), destination })
        .collect())
}

/// How many deliveries an address has, dead letters included, and their size in bytes.
pub async fn count_waiting(backend: &Backend, address: &Address) -> Result<(i64, i64)> {
    let query = sqlx::query_as(
        "SELECT count(*), coalesce(sum(octet_length(payload)), 0) FROM deliveries WHERE webhook_id = $1 AND destination = $2",
    );
    Ok(query.bind(&*address.webhook_id).bind(address.destination).fetch_one(&backend.db).await?)
}

/// A page of one chat's line, each delivery with its position, for whoever deals with them in place of a carrier.
pub async fn read_line(
    backend: &Backend,
    address: &Address,
    chat: &str,
    after: i64,
) -> Result<Vec<(i64, Uuid, Vec<u8>)>> {
    let page = sqlx::query_as(
        "SELECT turn.position, id, payload FROM delivery_turns turn JOIN deliveries ON id = delivery_id
         WHERE (turn.webhook_id, turn.destination, chat) = ($1, $2, $3) AND turn.position > $4 ORDER BY turn.position LIMIT 32",
    );
    let page = page.bind(&*address.webhook_id).bind(address.destination).bind(chat).bind(after);
    let page: Vec<(i64, Uuid, Vec<u8>)> = page.fetch_all(&backend.db).await?;
    let open =
        |(position, id, sealed): (_, _, Vec<u8>)| Some((position, id, backend.vault.open(&place(id), &sealed).ok()?));
    Ok(page.into_iter().filter_map(open).collect())
}

/// For what was dealt with after [`read_line`].
pub async fn remove(backend: &Backend, address: &Address, ids: &[Uuid]) -> Result<()> {
    let mut transaction = backend.db.begin().await?;
    let chats = take_out(&mut transaction, ids, &[]).await?;
    promote(&mut transaction, address, &chats).await?;
    Ok(transaction.commit().await?)
}

impl Changes {
    pub fn park(&mut self, parcel: Parcel, receipt: Receipt) {
        self.parked.push((Uuid::now_v7(), parcel, receipt));
    }

    pub fn is_empty(&self) -> bool {
        self.parked.is_empty() && self.setbacks.is_empty() && self.delivered.is_empty()
    }

    /// For when they are saved.
    pub fn settle(&mut self) {
        std::mem::take(self).parked.into_iter().for_each(|(.., receipt)| receipt.settle());
    }
}

impl Parking {
    pub fn new(backend: Backend, lease: Lease, address: Address) -> Self {
        let destination = address.destination.as_str();
        let delivered =
            metrics::counter!("baton_deliveries_total", "destination" => destination, "outcome" => "delivered");
        Self { backend, lease, address, delivered }
    }

    pub async fn chats_behind(&self) -> Result<HashSet<Arc<str>>> {
        let query =
            sqlx::query_scalar("SELECT DISTINCT chat FROM delivery_turns WHERE webhook_id = $1 AND destination = $2");
        let chats: Vec<String> =
            query.bind(&*self.address.webhook_id).bind(self.address.destination).fetch_all(&self.backend.db).await?;
        Ok(chats.into_iter().map(Arc::from).collect())
    }

    /// Up to `most` due deliveries of chats that are not `busy`, and how long until there may be more.
    pub async fn due(
        &self,
        most: usize,
        most_that_can_wait: usize,
        busy: &[&str],
    ) -> Result<(Vec<Parked>, Option<Duration>)> {
        let Address { webhook_id, destination } = &self.address;
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT * FROM (
               SELECT *, sum(octet_length(payload)) OVER (ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS bytes_before FROM (
                 (SELECT * FROM deliveries WHERE webhook_id = $1 AND destination = $2 AND NOT can_wait
                    AND due_at <= now() AND NOT chats && $3 ORDER BY due_at LIMIT $4)
                 UNION ALL
                 (SELECT * FROM deliveries WHERE webhook_id = $1 AND destination = $2 AND can_wait
                    AND due_at <= now() AND NOT chats && $3 ORDER BY due_at LIMIT $6)
                 LIMIT $4
               ) due
             ) sized WHERE coalesce(bytes_before, 0) < $5",
        )
        .bind(&**webhook_id)
        .bind(destination)
        .bind(busy)
        .bind(most as i64)
        .bind(MAX_LOADED_BYTES)
        .bind(most_that_can_wait as i64)
        .fetch_all(&self.backend.db)
        .await?;
        if rows.is_empty() {
            return Ok((vec![], self.next_due().await?));
        }

        let (mut parked, mut unreadable) = (Vec::new(), Changes::default());
        for Row { id, chats, event_id, payload, can_wait, record } in rows {
            match self.backend.vault.open(&place(id), &payload) {
                Ok(payload) => {
                    let chats = chats.into_iter().map(Arc::from).collect();
                    parked.push(Parked {
                        id,
                        parcel: Parcel { chats, event_id: event_id.map(Arc::from), payload: payload.into(), can_wait },
                        record,
                    });
                }
                Err(error) => {
                    let error = Some(error.to_string());
                    unreadable.setbacks.push(Setback { id, payload: Bytes::new(), record, error, retry_in: None });
                }
            }
        }
        if !unreadable.is_empty() {
            self.save(&unreadable, Duration::MAX).await?;
        }
        Ok((parked, Some(Duration::ZERO)))
    }

    /// What is due already is under way, or its chat is, so it gets a second look soon and not at once.
    async fn next_due(&self) -> Result<Option<Duration>> {
        let seconds: Option<f64> = sqlx::query_scalar(
            "SELECT extract(epoch FROM min(due_at) - now())::float8 FROM unnest('{false, true}'::bool[]) AS kind, LATERAL (
               SELECT min(due_at) AS due_at FROM deliveries WHERE webhook_id = $1 AND destination = $2 AND can_wait = kind
             ) first",
        )
        .bind(&*self.address.webhook_id)
        .bind(self.address.destination)
        .fetch_one(&self.backend.db)
        .await?;
        Ok(seconds.map(|seconds| Duration::from_secs_f64(if seconds > 0.0 { seconds } else { 0.25 })))
    }

    /// Safe to repeat. Gives the chats that have nothing parked any more.
    pub async fn save(&self, changes: &Changes, retry_window: Duration) -> Result<Vec<String>> {
        let mut transaction = self.lease.begin(&self.backend.db).await?;
        let mut chats: Vec<String> = Vec::new();
        if !changes.parked.is_empty() {
            let parcels: Vec<_> = changes.parked.iter().map(|(id, parcel, _)| (*id, parcel)).collect();
            insert(&mut transaction, &self.backend.vault, &self.address, &parcels).await?;
            chats.extend(changes.parked.iter().map(|(_, parcel, _)| parcel.chats[0].to_string()));
        }
        let mut dead: Vec<Uuid> =
            changes.setbacks.iter().filter(|setback| setback.retry_in.is_none()).map(|setback| setback.id).collect();
        if !changes.setbacks.is_empty() {
            self.record(&mut transaction, &changes.setbacks).await?;
            dead.extend(self.expired(&mut transaction, &changes.setbacks, retry_window).await?);
        }
        if !(dead.is_empty() && changes.delivered.is_empty()) {
            chats.extend(take_out(&mut transaction, &changes.delivered, &dead).await?);
        }
        let emptied = promote(&mut transaction, &self.address, &chats).await?;
        transaction.commit().await?;
        Ok(emptied)
    }

    async fn record(&self, db: &mut PgConnection, setbacks: &[Setback]) -> Result<()> {
        let was_attempted = |setback: &Setback| setback.error.is_some() && !setback.payload.is_empty();
        sqlx::query(
            "UPDATE deliveries old SET attempts = new.attempts, strikes = new.strikes, failed_at = new.failed_at,
               last_error = coalesce(new.error, last_error), payload = coalesce(new.payload, old.payload),
               due_at = now() + make_interval(secs => new.wait)
             FROM unnest($1::uuid[], $2::int[], $3::int[], $4::timestamptz[], $5::text[], $6::bytea[], $7::float8[])
               AS new (id, attempts, strikes, failed_at, error, payload, wait)
             WHERE old.id = new.id AND dead_at IS NULL",
        )
        .bind(column(setbacks, |setback| setback.id))
        .bind(column(setbacks, |setback| setback.record.attempts))
        .bind(column(setbacks, |setback| setback.record.strikes))
        .bind(column(setbacks, |setback| setback.record.failed_at))
        .bind(column(setbacks, |setback| setback.error.as_ref().map(|error| error.replace('\0', ""))))
        .bind(column(setbacks, |it| was_attempted(it).then(|| self.backend.vault.seal(&place(it.id), &it.payload))))
        .bind(column(setbacks, |setback| setback.retry_in.map(|wait| wait.as_secs_f64())))
        .execute(db)
        .await?;
        Ok(())
    }

    /// While a destination fails, whatever has waited for it longer than the window dies, tried or not.
    async fn expired(&self, db: &mut PgConnection, setbacks: &[Setback], window: Duration) -> Result<Vec<Uuid>> {
        let failure = setbacks.iter().find_map(|setback| setback.retry_in.and(setback.error.as_ref()));
        let Some(error) = failure else { return Ok(vec![]) };
        let query = sqlx::query_scalar(
            "UPDATE deliveries SET last_error = coalesce(last_error, $4) WHERE id IN (
               SELECT id FROM deliveries WHERE webhook_id = $1 AND destination = $2 AND dead_at IS NULL
                 AND parked_at < now() - make_interval(secs => $3) ORDER BY parked_at LIMIT 10000
             ) RETURNING id",
        );
        let query = query.bind(&*self.address.webhook_id).bind(self.address.destination);
        Ok(query.bind(window.as_secs_f64()).bind(error.replace('\0', "")).fetch_all(db).await?)
    }
}

/// Puts parcels at the end of their lines. One that cannot wait hurries all that stands before it.
pub(crate) async fn insert(
    db: &mut PgConnection,
    vault: &Vault,
    to: &Address,
    parcels: &[(Uuid, &Parcel)],
) -> sqlx::Result<()> {
    let urgent: Vec<&str> =
        parcels.iter().filter(|(_, parcel)| !parcel.can_wait).map(|(_, parcel)| &*parcel.chats[0]).collect();
    sqlx::query(
        "WITH added AS (
           INSERT INTO deliveries (id, webhook_id, partition, destination, chats, event_id, payload, can_wait)
           SELECT id, $1, $2, $3, array(SELECT jsonb_array_elements_text(chats)), event_id, payload, can_wait AND chats->>0 <> ALL($9)
           FROM unnest($4::uuid[], $5::jsonb[], $6::text[], $7::bytea[], $8::bool[])
             WITH ORDINALITY AS new (id, chats, event_id, payload, can_wait, n)
           ORDER BY n ON CONFLICT (id) DO NOTHING RETURNING id, position, chats
         ), hurried AS (
           UPDATE deliveries SET can_wait = false WHERE can_wait AND id = ANY(array(
             SELECT unnest(array(
               SELECT delivery_id FROM delivery_turns WHERE (webhook_id, destination, chat) = ($1, $3, urgent)
               ORDER BY position DESC LIMIT 8
             )) FROM unnest($9::text[]) AS urgent
             WHERE EXISTS (SELECT FROM deliveries WHERE webhook_id = $1 AND destination = $3 AND can_wait AND due_at IS NOT NULL)
           ))
         )
         INSERT INTO delivery_turns SELECT $1, $3, unnest(chats), position, id FROM added",
    )
    .persistent(false)
    .bind(&*to.webhook_id)
    .bind(i16::from(baton_queue::partition_of(&to.webhook_id)))
    .bind(to.destination)
    .bind(column(parcels, |(id, _)| *id))
    .bind(column(parcels, |(_, parcel)| Json(&parcel.chats)))
    .bind(column(parcels, |(_, parcel)| parcel.event_id.as_deref()))
    .bind(column(parcels, |(id, parcel)| vault.seal(&place(*id), &parcel.payload)))
    .bind(column(parcels, |(_, parcel)| parcel.can_wait))
    .bind(urgent)
    .execute(db)
    .await
    .map(drop)
}

/// Takes deliveries out of their lines: the `gone` for good, the `dead` as dead letters. Gives the chats affected.
pub(crate) async fn take_out(db: &mut PgConnection, gone: &[Uuid], dead: &[Uuid]) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar(
        "WITH gone AS (DELETE FROM deliveries WHERE id = ANY($1) RETURNING webhook_id, destination, chats, position),
         dead AS (
           UPDATE deliveries SET dead_at = now(), due_at = NULL WHERE id = ANY($2) AND id <> ALL($1)
           RETURNING webhook_id, destination, chats, position
         )
         DELETE FROM delivery_turns turn USING (TABLE gone UNION ALL TABLE dead) old, unnest(old.chats) AS its (chat)
         WHERE (turn.webhook_id, turn.destination, turn.chat, turn.position) = (old.webhook_id, old.destination, its.chat, old.position)
         RETURNING turn.chat",
    )
    .persistent(false)
    .bind(gone)
    .bind(dead)
    .fetch_all(db)
    .await
}

/// Makes due whatever has come to the front of all its lines. Gives those of `chats` whose line is empty.
pub(crate) async fn promote(db: &mut PgConnection, address: &Address, chats: &[String]) -> sqlx::Result<Vec<String>> {
    // One transaction that removes a front and another that adds behind it must not both miss the other's work.
    let lock = sqlx::query("SELECT pg_advisory_xact_lock(hashtext($1), hashtext($2))");
    lock.bind(&*address.webhook_id).bind(address.destination).execute(&mut *db).await?;
    sqlx::query_scalar(
        "WITH fronts AS MATERIALIZED (
           SELECT its.chat, (
             SELECT delivery_id FROM delivery_turns turn
             WHERE (turn.webhook_id, turn.destination, turn.chat) = ($1, $2, its.chat) ORDER BY position LIMIT 1
           ) AS id FROM (SELECT DISTINCT unnest($3::text[])) AS its (chat)
         ), promoted AS (
           UPDATE deliveries front SET due_at = now()
           WHERE id = ANY(array(SELECT id FROM fronts)) AND due_at IS NULL AND front.position <= ALL(
             SELECT (SELECT min(position) FROM delivery_turns turn WHERE (turn.webhook_id, turn.destination, turn.chat) = ($1, $2, its.chat))
             FROM unnest(front.chats) AS its (chat)
           )
         )
         SELECT chat FROM fronts WHERE id IS NULL",
    )
    .persistent(false)
    .bind(&*address.webhook_id)
    .bind(address.destination)
    .bind(chats)
    .fetch_all(db)
    .await
}

fn column<'a, Row, T>(rows: &'a [Row], value: impl Fn(&'a Row) -> T) -> Vec<T> {
    rows.iter().map(value).collect()
}

fn place(id: Uuid) -> Place {
    Place::new("deliveries.payload", id)
}
