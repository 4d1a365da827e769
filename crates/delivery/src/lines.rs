//! Each chat's line of parked deliveries.
//!
//! Only a delivery that is first in line in each of its chats has a `due_at`, so finding what to send never looks at
//! what waits behind it.

use std::sync::Arc;

use baton_vault::{Place, Vault};
use sqlx::PgConnection;
use sqlx::types::Json;
use uuid::Uuid;

use crate::health::Record;
use crate::{Address, Destination, Mentions, Parcel};

#[derive(sqlx::FromRow)]
pub struct Row {
    pub id: Uuid,
    pub destination: Destination,
    #[sqlx(flatten)]
    pub record: Record,
    chats: Vec<String>,
    event_id: Option<String>,
    payload: Vec<u8>,
    can_wait: bool,
}

impl Row {
    pub fn open(self, vault: &Vault) -> anyhow::Result<Parcel> {
        let payload = vault.open(&place(self.id), &self.payload)?.into();
        let chats = self.chats.into_iter().map(Arc::from).collect();
        Ok(Parcel { chats, event_id: self.event_id.map(Arc::from), payload, can_wait: self.can_wait })
    }
}

/// Puts parcels at the end of their lines. One that cannot wait hurries all that stands before it.
pub async fn insert(
    db: &mut PgConnection,
    vault: &Vault,
    to: &Address,
    parcels: &[(Uuid, &Parcel)],
    mentions: Mentions,
) -> sqlx::Result<()> {
    let urgent: Vec<&str> =
        parcels.iter().filter(|(_, parcel)| !parcel.can_wait).map(|(_, parcel)| &**parcel.chat()).collect();
    sqlx::query(
        "WITH added AS (
           INSERT INTO deliveries (id, webhook_id, partition, destination, chats, mentions, event_id, payload, can_wait)
           SELECT id, $1, $2, $3, array(SELECT jsonb_array_elements_text(chats)),
             array(SELECT jsonb_array_elements_text(mentions)), event_id, payload, can_wait AND chats->>0 <> ALL($9)
           FROM unnest($4::uuid[], $5::jsonb[], $6::text[], $7::bytea[], $8::bool[], $10::jsonb[])
             WITH ORDINALITY AS new (id, chats, event_id, payload, can_wait, mentions, n)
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
    .bind(column(parcels, |(_, parcel)| Json(mentions(to.destination, &parcel.payload))))
    .execute(db)
    .await
    .map(drop)
}

/// Takes deliveries out of their lines: the `gone` for good, the `dead` as dead letters. Gives the chats affected.
pub async fn take_out(db: &mut PgConnection, gone: &[Uuid], dead: &[Uuid]) -> sqlx::Result<Vec<String>> {
    // Each turn is found by its key. A join scans the table when an outage has outgrown its statistics.
    sqlx::query_scalar(
        "WITH gone AS (DELETE FROM deliveries WHERE id = ANY($1) RETURNING webhook_id, destination, chats, position),
         dead AS (
           UPDATE deliveries SET dead_at = now(), due_at = NULL WHERE id = ANY($2) AND id <> ALL($1)
           RETURNING webhook_id, destination, chats, position
         )
         DELETE FROM delivery_turns turn WHERE ctid = ANY(array(
           SELECT (
             SELECT ctid FROM delivery_turns
             WHERE (webhook_id, destination, chat, position) = (was.webhook_id, was.destination, its.chat, was.position)
           ) FROM (TABLE gone UNION ALL TABLE dead) was, unnest(was.chats) AS its (chat)
         )) RETURNING turn.chat",
    )
    .persistent(false)
    .bind(gone)
    .bind(dead)
    .fetch_all(db)
    .await
}

/// Makes due whatever has come to the front of all its lines. Gives those of `chats` whose line is empty.
pub async fn promote(db: &mut PgConnection, address: &Address, chats: &[String]) -> sqlx::Result<Vec<String>> {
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

pub fn column<'a, Row, T>(rows: &'a [Row], value: impl Fn(&'a Row) -> T) -> Vec<T> {
    rows.iter().map(value).collect()
}

pub fn place(id: Uuid) -> Place {
    Place::new("deliveries.payload", id)
}
