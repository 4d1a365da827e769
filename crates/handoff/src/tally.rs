//! Counts of handoffs, for the accounts with these webhook ids or for all.

use baton_backend::Backend;

pub async fn live(backend: &Backend, webhook_ids: Option<&[String]>) -> sqlx::Result<i64> {
    let live = sqlx::query_scalar(
        "SELECT count(*) FROM handoffs WHERE ended_at IS NULL AND ($1::text[] IS NULL OR webhook_id = ANY($1))",
    );
    live.persistent(false).bind(webhook_ids).fetch_one(&backend.db).await
}

/// The start of each of the last `hours` hours, oldest first, with the handoffs that began in it.
pub async fn hourly(backend: &Backend, webhook_ids: Option<&[String]>, hours: i32) -> sqlx::Result<Vec<(i64, i64)>> {
    // An id starts with its time, so the bound on it keeps the count to an index's recent end.
    let hourly = sqlx::query_as(
        "WITH recent AS (
             SELECT started_at / 3600000 AS hour, count(*) FROM handoffs
             WHERE ($1::text[] IS NULL OR webhook_id = ANY($1))
               AND id >= rpad(lpad(to_hex((extract(epoch FROM now())::bigint - $2 * 3600) * 1000), 12, '0'), 32, '0')::uuid
             GROUP BY 1
         )
         SELECT hour * 3600000, coalesce(count, 0)
         FROM (SELECT floor(extract(epoch FROM now()) / 3600)::bigint - generate_series(0, $2 - 1) AS hour) AS hours
         LEFT JOIN recent USING (hour) ORDER BY hour",
    );
    hourly.persistent(false).bind(webhook_ids).bind(hours).fetch_all(&backend.db).await
}
