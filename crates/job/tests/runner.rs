//! What no real job can be made to do: the runner against a handler that misbehaves on request.

#![allow(clippy::unwrap_used)]

use std::time::Duration;

use baton_backend::Backend;
use baton_config::WorkerSettings;
use baton_job::{Attempt, Failure, Handler, Job, Lane, Runner, Transaction};
use baton_kit::{Stack, eventually};
use baton_service::Stop;
use clap::Parser;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Act {
    Succeed,
    Panic,
    Hang,
    PostponeFiveTimes,
    FailAfterWriting,
    FailToRecordFailure,
}

impl Job for Act {
    const KIND: &'static str = "act.v1";

    fn key(&self) -> String {
        format!("{self:?}")
    }

    fn owner(&self) -> Uuid {
        Uuid::nil()
    }

    fn lane(&self) -> Lane {
        Lane::Scheduled
    }

    fn max_attempts(&self) -> u32 {
        2
    }

    fn time_limit(&self) -> Duration {
        Duration::from_millis(200)
    }
}

struct Actor;

impl Handler for Actor {
    type Job = Act;
    type Output = ();

    async fn run(&self, act: &Act, attempt: &Attempt) -> Result<(), Failure> {
        match act {
            Act::Panic | Act::FailToRecordFailure => panic!("on request"),
            Act::Hang => std::future::pending().await,
            Act::PostponeFiveTimes if attempt.token() <= 5 => Err(Failure::postponed(Duration::ZERO)),
            _ => Ok(()),
        }
    }

    async fn succeeded(&self, tx: &mut Transaction, act: &Act, (): ()) -> Result<Option<String>, Failure> {
        note(tx, act, "done").await?;
        if matches!(act, Act::FailAfterWriting) { Err(Failure::temporary("undone", "")) } else { Ok(None) }
    }

    async fn failed(&self, tx: &mut Transaction, act: &Act, failure: &Failure) -> anyhow::Result<()> {
        note(tx, act, &failure.code).await?;
        anyhow::ensure!(!matches!(act, Act::FailToRecordFailure), "on request");
        Ok(())
    }
}

async fn note(tx: &mut Transaction, act: &Act, text: &str) -> sqlx::Result<()> {
    sqlx::query("INSERT INTO notes VALUES ($1, $2)").bind(act.id()).bind(text).execute(&mut **tx).await.map(drop)
}

#[tokio::test]
async fn every_job_ends_once_whatever_its_handler_does() {
    let stack = Stack::builder().only([]).start().await;
    let flag = |name: &str| format!("--{}={}", name.to_lowercase().replace('_', "-"), stack.setting(name));
    let servers = ["REDIS_URL", "NATS_URL", "DATABASE_URL", "ENCRYPTION_KEY", "TZ"].map(flag);
    let quick = ["worker", "--job-retry-delay=10ms", "--job-lease=500ms"].map(String::from);
    let settings = WorkerSettings::parse_from(quick.into_iter().chain(servers));
    let backend = Backend::connect(&settings.backend).await.unwrap();
    baton_database::migrate(&backend.db).await.unwrap();
    sqlx::query("CREATE TABLE notes (job_id uuid, text text)").execute(&backend.db).await.unwrap();

    let cases = [
        (Act::Succeed, "succeeded", vec!["done"]),
        (Act::Panic, "dead_letter", vec!["crashed"]),
        (Act::Hang, "dead_letter", vec!["timed-out"]),
        (Act::PostponeFiveTimes, "succeeded", vec!["done"]),
        (Act::FailAfterWriting, "dead_letter", vec!["undone"]),
        (Act::FailToRecordFailure, "dead_letter", vec![]),
    ];
    for _repeat in 0..2 {
        let mut tx = Transaction::begin(&backend).await.unwrap();
        tx.enqueue_all(&cases.each_ref().map(|case| case.0)).await.unwrap();
        tx.commit().await.unwrap();
    }

    let (mut runner, stop) = (Runner::new(&backend, &settings.jobs), Stop::new());
    runner.handle(Actor);
    let check = async {
        for (act, state, notes) in cases {
            let ended = async || {
                let ended = sqlx::query_as::<_, (String, Vec<String>)>(
                    "SELECT state::text, ARRAY(SELECT text FROM notes WHERE job_id = id) FROM jobs
                     WHERE id = $1 AND finished_at IS NOT NULL AND payload IS NULL",
                );
                ended.bind(act.id()).fetch_optional(&stack.db).await.unwrap()
            };
            let ended = eventually(&format!("{act:?} ends"), ended).await;
            assert!(ended.0 == state && ended.1 == notes, "{act:?}: {ended:?}");
        }
        stop.cancel();
    };
    tokio::join!(runner.run(&stop), check).0.unwrap();
}
