//! What a partition's owner asks about the deliveries that are parked.

use anyhow::Result;
use baton_backend::Backend;
use uuid::Uuid;

use crate::lines::place;
use crate::{Address, Destination};

#[derive(sqlx::FromRow)]
pub struct Waiting {
    pub id: Uuid,
    pub position: i64,
    pub payload: Vec<u8>,
}

/// The destinations that need a courier, in a partition or `only` in one of its accounts.
pub async fn addresses_with_backlog(backend: &Backend, partition: u8, only: Option<&str>) -> Result<Vec<Address>> {
    // It hops along the index from one address to the next, so a backlog costs no more than a single delivery.
    let query = sqlx::query_as(
        "WITH RECURSIVE found (webhook_id, destination, partition) AS (
           SELECT coalesce($2, ''), '', NULL::smallint
           UNION ALL
           SELECT next.* FROM found, LATERAL (
             SELECT webhook_id, destination, partition FROM deliveries
             WHERE due_at IS NOT NULL AND (webhook_id, destination) > (found.webhook_id, found.destination)
             ORDER BY 1, 2 LIMIT 1
           ) next WHERE $2 IS NULL OR next.webhook_id = $2
         )
         SELECT webhook_id, destination FROM found WHERE partition = $1",
    );
    let rows: Vec<(String, Destination)> =
        query.persistent(false).bind(i16::from(partition)).bind(only).fetch_all(&backend.db).await?;
    Ok(rows.into_iter().map(|(webhook_id, destination)| Address::new(webhook_id, destination)).collect())
}

/// How many deliveries an address has, dead letters included, and their size in bytes.
pub async fn count_waiting(backend: &Backend, address: &Address) -> Result<(i64, i64)> {
    let query = sqlx::query_as(
        "SELECT count(*), coalesce(sum(octet_length(payload)), 0) FROM deliveries WHERE webhook_id = $1 AND destination = $2",
    );
    Ok(query.bind(&*address.webhook_id).bind(address.destination).fetch_one(&backend.db).await?)
}

/// A page of one chat's line past the position `after`, for whoever deals with them in place of a carrier.
pub async fn read_line(backend: &Backend, address: &Address, chat: &str, after: i64) -> Result<Vec<Waiting>> {
    let page = sqlx::query_as(
        "SELECT turn.position, id, payload FROM delivery_turns turn JOIN deliveries ON id = delivery_id
         WHERE (turn.webhook_id, turn.destination, chat) = ($1, $2, $3) AND turn.position > $4 ORDER BY turn.position LIMIT 32",
    );
    let page = page.bind(&*address.webhook_id).bind(address.destination).bind(chat).bind(after);
    let page: Vec<Waiting> = page.fetch_all(&backend.db).await?;
    let open = |row: Waiting| Some(Waiting { payload: backend.vault.open(&place(row.id), &row.payload).ok()?, ..row });
    Ok(page.into_iter().filter_map(open).collect())
}
