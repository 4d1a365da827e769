//! The PostgreSQL pool and the migrations. A feature's SQL lives with the feature.

mod pool;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use baton_config::DatabaseSettings;
use baton_service::{certificate, persist};
use sqlx::migrate::Migrator;
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, PgPool};

/// Longer than the wait for a connection, which has its own error.
const STEP_LIMIT: Duration = Duration::from_secs(15);

/// Waits for the server. A refused user, password or database, and a bad certificate, are errors.
pub async fn connect(settings: &DatabaseSettings) -> Result<PgPool> {
    let options = PgConnectOptions::from_url(&settings.database_url)
        .context("DATABASE_URL is not valid")?
        .disable_statement_logging()
        // PgBouncer refuses this start-up parameter, as it would the pool's session settings.
        .extra_float_digits(None);
    let first = persist("reach PostgreSQL", || async {
        match options.connect().await {
            Err(error) if !is_refusal(&error) => Err(error),
            answer => Ok(answer),
        }
    });
    let first = first.await.map_err(certificate::explain).context("cannot use the server in DATABASE_URL")?;
    first.close().await.ok();
    Ok(pool::open(options, settings.database_connections.get()))
}

/// For statements that nobody else would give up on, as in a job or a loop. A link that died in silence never answers.
pub async fn in_time<T, E: From<sqlx::Error>>(step: impl Future<Output = Result<T, E>>) -> Result<T, E> {
    tokio::time::timeout(STEP_LIMIT, step).await.map_err(|late| sqlx::Error::Io(late.into()))?
}

/// Safe beside other replicas, and on a schema that a newer release has migrated.
pub async fn migrate(pool: &PgPool) -> Result<()> {
    migrator().run(pool).await.context("cannot migrate the database")
}

/// Waits until the scheduler has applied every migration that this release has.
pub async fn wait_for_schema(pool: &PgPool) {
    let wanted: Vec<i64> = migrator().iter().map(|migration| migration.version).collect();
    persist("find the schema, which the scheduler migrates", || async {
        let applied =
            sqlx::query_scalar::<_, bool>("SELECT coalesce($1 <@ array_agg(version), false) FROM _sqlx_migrations");
        ensure!(applied.bind(&wanted).fetch_one(pool).await?, "some migrations are not applied yet");
        Ok(())
    })
    .await;
}

pub async fn ping(pool: &PgPool) -> Result<()> {
    async { pool.acquire().await?.ping().await }.await.context("PostgreSQL does not answer")
}

fn migrator() -> Migrator {
    let mut migrator = sqlx::migrate!("../../migrations");
    migrator.set_ignore_missing(true);
    migrator
}

/// SQLSTATE class 28 is a failed sign-in, and 3D an unknown database.
fn is_refusal(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(sqlx::error::DatabaseError::code);
    code.is_some_and(|code| code.starts_with("28") || code.starts_with("3D"))
        || matches!(error, sqlx::Error::Tls(_))
        || certificate::is_at_fault(error)
}
