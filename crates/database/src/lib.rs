//! The PostgreSQL pool and the migrations. A feature's SQL lives with the feature.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use baton_config::DatabaseSettings;
use baton_service::{certificate, persist};
use sqlx::migrate::Migrator;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor, PgPool};

const SESSION: &str = "
    -- A frozen process must not keep its row locks from the replica that takes over.
    SET idle_in_transaction_session_timeout = '5s';
    -- This fails on a standby, which a name can still point at after a failover.
    SET transaction_read_only = off;
    -- A plan that was cached while a table was small would go on scanning it as a flood fills it.
    SET enable_seqscan = off;
    -- No statement here runs for long enough to repay its compilation.
    SET jit = off";
const PATIENCE: Duration = Duration::from_secs(1);

/// Waits for the server. A refused user, password or database, and a bad certificate, are errors.
pub async fn connect(settings: &DatabaseSettings) -> Result<PgPool> {
    let options = PgConnectOptions::from_url(&settings.database_url)
        .context("DATABASE_URL is not valid")?
        .disable_statement_logging()
        // PgBouncer refuses this start-up parameter, as it would those of `SESSION`.
        .extra_float_digits(None);
    let first = persist("reach PostgreSQL", || async {
        match options.connect().await {
            Err(error) if !is_refusal(&error) => Err(error),
            answer => Ok(answer),
        }
    });
    let first = first.await.map_err(certificate::explain).context("cannot use the server in DATABASE_URL")?;
    first.close().await.ok();

    let pool = PgPoolOptions::new()
        .max_connections(settings.database_connections.get())
        .acquire_timeout(Duration::from_secs(10))
        .test_before_acquire(false)
        .after_connect(|connection, _| Box::pin(async { connection.execute(SESSION).await.map(drop) }))
        .before_acquire(|connection, metadata| {
            // A ping costs a round trip, so only a connection that sat idle gets one.
            Box::pin(async move { Ok(metadata.idle_for < PATIENCE || answers(connection.ping()).await) })
        })
        // The pool would wait for an abandoned query without limit, and so lose the connection's place for good.
        .after_release(|connection, _| Box::pin(async { Ok(answers(connection.flush()).await) }));
    Ok(pool.connect_lazy_with(options))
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

/// sqlx sets no timeout and no keepalive on its sockets, so nothing else notices a link that died in silence.
async fn answers(exchange: impl Future<Output = sqlx::Result<()>>) -> bool {
    matches!(tokio::time::timeout(PATIENCE, exchange).await, Ok(Ok(())))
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
