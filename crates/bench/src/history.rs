//! A long history, written straight into the database.

use baton_kit::Stack;

/// Gives each automation a run in each of the last `hours` hours, one in a hundred of them failed.
pub async fn seed_runs(stack: &Stack, hours: i32) {
    let seed = sqlx::query(
        "WITH runs AS (
             INSERT INTO automation_runs (
                 id, automation_id, user_id, source, status, scheduled_for, day, started_at, finished_at, session_id)
             SELECT gen_random_uuid(), id, user_id, 'schedule',
                 CASE WHEN random() < 0.01 THEN 'failed' ELSE 'succeeded' END::run_status,
                 at, at, at, at, gen_random_uuid()
             FROM generate_series(now() - $1 * interval '1 hour', now() - interval '1 hour', '1 hour') AS at, automations
             ORDER BY at RETURNING automation_id, day, status
         )
         INSERT INTO automation_days (automation_id, day, succeeded, failed, unseen)
         SELECT automation_id, day, sum((status = 'succeeded')::int), sum((status = 'failed')::int), count(*)
         FROM runs GROUP BY 1, 2",
    );
    seed.bind(hours).execute(&stack.db).await.unwrap();
}
