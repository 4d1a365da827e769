//! How many events each account took in each hour of the last month.

use baton_backend::Backend;

pub async fn add(backend: &Backend, counts: &[(&str, i64)]) -> sqlx::Result<()> {
    let (webhook_ids, events): (Vec<&str>, Vec<i64>) = counts.iter().copied().unzip();
    let add = sqlx::query(
        "INSERT INTO line_event_counts AS counts (webhook_id, events, hour)
         SELECT *, date_trunc('hour', now(), 'UTC') FROM unnest($1::text[], $2::bigint[])
         ON CONFLICT (webhook_id, hour) DO UPDATE SET events = counts.events + excluded.events",
    );
    add.bind(webhook_ids).bind(events).execute(&backend.db).await.map(drop)
}

/// The start of each of the last `hours` hours, oldest first, with the events of these accounts, or of all.
pub async fn hourly(backend: &Backend, webhook_ids: Option<&[String]>, hours: i32) -> sqlx::Result<Vec<(i64, i64)>> {
    let hourly = sqlx::query_as(
        "SELECT (extract(epoch FROM slot) * 1000)::bigint, coalesce(sum(events), 0)::bigint
         FROM generate_series(0, $2 - 1) AS ago, LATERAL date_trunc('hour', now() - ago * interval '1 hour', 'UTC') AS slot
         LEFT JOIN line_event_counts ON hour = slot AND ($1::text[] IS NULL OR webhook_id = ANY($1))
         GROUP BY slot ORDER BY slot",
    );
    hourly.persistent(false).bind(webhook_ids).bind(hours).fetch_all(&backend.db).await
}
