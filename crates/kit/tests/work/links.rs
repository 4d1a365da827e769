//! A link to PostgreSQL that dies in silence, under each kind of job and the sweep.

use std::time::Duration;

use baton_kit::{Proxy, eventually, eventually_within};
use serde_json::json;

use crate::desk::Desk;

#[tokio::test]
async fn jobs_and_the_sweep_give_up_on_a_statement_that_is_never_answered() {
    // The lease is long, so that only a time limit can free a job.
    let desk = Desk::with(&[("TICK_INTERVAL", "200ms"), ("JOB_LEASE", "10m"), ("DATABASE_CONNECTIONS", "20")]).await;
    let (admin, link) = (&desk.admin, Proxy::to(desk.postgres.address()));
    desk.worker.set_env("DATABASE_URL", desk.postgres.url_at(link.address()));
    desk.worker.restart().await;
    let count = async |sql: &'static str| sqlx::query_scalar::<_, i64>(sql).fetch_one(&desk.db).await.unwrap();

    // The jobs are held back until each has a lock to wait for, which keeps its statement on the link.
    desk.worker.freeze();
    desk.start([]).await;
    let draft = json!({"name": "Tip", "instructions": "Write one.", "triggers": [{"kind": "manual"}]});
    let id = admin.post("/api/automations", draft).await.data()["id"].clone();
    admin.post(format!("/api/automations/{}/run", id.as_str().unwrap()), json!({})).await.data();
    let id = admin.post("/api/chat/sessions", json!({})).await.data()["id"].clone();
    let generations = format!("/api/chat/sessions/{}/generations", id.as_str().unwrap());
    admin.post(generations, json!({"message": "Hi"})).await.data();
    let mut locks = desk.db.begin().await.unwrap();
    let lock = "LOCK work_messages, automation_texts, chat_messages, work_discarded";
    sqlx::query(lock).execute(&mut *locks).await.unwrap();
    desk.worker.thaw();
    let waiting = "SELECT count(DISTINCT relation) FROM pg_locks WHERE NOT granted";
    eventually("all four wait", async || count(waiting).await == 4).await;

    link.sever();
    let discard = "INSERT INTO work_discarded VALUES (gen_random_uuid(), gen_random_uuid(), now() - interval '1 hour')";
    sqlx::query(discard).execute(&mut *locks).await.unwrap();
    locks.commit().await.unwrap();
    let left = "SELECT (SELECT count(*) FROM jobs WHERE state <> 'succeeded') + (SELECT count(*) FROM work_discarded)";
    eventually_within(Duration::from_secs(90), "all is done", async || count(left).await == 0).await;
}
