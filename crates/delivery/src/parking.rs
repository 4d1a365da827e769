//! A courier's side of PostgreSQL: saving what happened, and reading what is due.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use baton_backend::Backend;
use baton_lease::Lease;
use sqlx::PgConnection;
use sqlx::types::Json;
use uuid::Uuid;

use crate::changes::{Changes, Setback};
use crate::health::Record;
use crate::lines::{Row, column, insert, place, promote, take_out};
use crate::{Address, Mentions, Parcel};

const MAX_LOADED_BYTES: i64 = 8 << 20;

pub struct Parking {
    backend: Backend,
    lease: Lease,
    pub address: Address,
    mentions: Mentions,
}

pub struct Parked {
    pub id: Uuid,
    pub parcel: Parcel,
    pub record: Record,
}

impl Parking {
    pub fn new(backend: Backend, lease: Lease, address: Address, mentions: Mentions) -> Self {
        Self { backend, lease, address, mentions }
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

        let mut parked = Vec::new();
        let mut unreadable = Changes::default();
        for row in rows {
            let (id, record) = (row.id, row.record);
            match row.open(&self.backend.vault) {
                Ok(parcel) => parked.push(Parked { id, parcel, record }),
                Err(error) => {
                    let error = Some(error.to_string());
                    unreadable.setbacks.push(Setback { id, payload: None, record, error, retry_in: None });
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
            insert(&mut transaction, &self.backend.vault, &self.address, &parcels, self.mentions).await?;
            chats.extend(changes.parked.iter().map(|(_, parcel, _)| parcel.chat().to_string()));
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

    /// A payload is saved with its mentions, so an erasure that the attempt overtook finds it again.
    async fn record(&self, db: &mut PgConnection, setbacks: &[Setback]) -> Result<()> {
        let mentions = |payload: &[u8]| Json((self.mentions)(self.address.destination, payload));
        sqlx::query(
            "UPDATE deliveries old SET attempts = new.attempts, strikes = new.strikes, failed_at = new.failed_at,
               last_error = coalesce(new.error, last_error), payload = coalesce(new.payload, old.payload),
               mentions = CASE WHEN new.payload IS NULL THEN old.mentions ELSE array(SELECT jsonb_array_elements_text(new.mentions)) END,
               due_at = now() + make_interval(secs => new.wait),
               parked_at = CASE WHEN new.error IS NULL THEN now() ELSE parked_at END
             FROM unnest($1::uuid[], $2::int[], $3::int[], $4::timestamptz[], $5::text[], $6::bytea[], $7::jsonb[], $8::float8[])
               AS new (id, attempts, strikes, failed_at, error, payload, mentions, wait)
             WHERE old.id = new.id AND dead_at IS NULL",
        )
        .bind(column(setbacks, |setback| setback.id))
        .bind(column(setbacks, |setback| setback.record.attempts))
        .bind(column(setbacks, |setback| setback.record.strikes))
        .bind(column(setbacks, |setback| setback.record.failed_at))
        .bind(column(setbacks, |setback| setback.error.as_ref().map(|error| error.replace('\0', ""))))
        .bind(column(setbacks, |it| Some(self.backend.vault.seal(&place(it.id), it.payload.as_ref()?))))
        .bind(column(setbacks, |setback| setback.payload.as_deref().map(mentions)))
        .bind(column(setbacks, |setback| setback.retry_in.map(|wait| wait.as_secs_f64())))
        .execute(db)
        .await?;
        Ok(())
    }

    /// While a destination fails, whatever has waited for it longer than the window dies, tried or not.
    /// Being held starts a delivery's window again, which also spares those behind it.
    async fn expired(&self, db: &mut PgConnection, setbacks: &[Setback], window: Duration) -> Result<Vec<Uuid>> {
        let failure = setbacks.iter().find_map(|setback| setback.retry_in.and(setback.error.as_ref()));
        let Some(error) = failure else { return Ok(vec![]) };
        let query = sqlx::query_scalar(
            "UPDATE deliveries SET last_error = coalesce(last_error, $4) WHERE id IN (
               SELECT id FROM deliveries WHERE webhook_id = $1 AND destination = $2 AND dead_at IS NULL
                 AND parked_at < now() - make_interval(secs => $3) AND chats[1] NOT IN (
                   SELECT chats[1] FROM deliveries WHERE webhook_id = $1 AND destination = $2 AND due_at IS NOT NULL
                     AND parked_at >= now() - make_interval(secs => $3)
                 )
               ORDER BY parked_at LIMIT 10000
             ) RETURNING id",
        );
        let query = query.bind(&*self.address.webhook_id).bind(self.address.destination);
        Ok(query.bind(window.as_secs_f64()).bind(error.replace('\0', "")).fetch_all(db).await?)
    }
}
