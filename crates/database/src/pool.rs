//! The pool, and its guards against a link that dies in silence. sqlx sets no timeout and no keepalive on its sockets.
//!
//! A connection that sat idle is pinged, and one that comes back with a query abandoned gets a second to finish it.
//! What no hook can bound is the ping that sqlx itself sends after each loan: a link that dies during it keeps its place
//! until the kernel gives up. A pool cannot be given new places, so a process that has lost them all exits.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use baton_service::promptly;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor, PgPool};
use tokio::time::{sleep, timeout};

const SESSION: &str = "
    -- A frozen process must not keep its row locks from the replica that takes over.
    SET idle_in_transaction_session_timeout = '5s';
    -- This fails on a standby, which a name can still point at after a failover.
    SET transaction_read_only = off;
    -- A plan that was cached while a table was small, even a foreign key's, would go on scanning it as a flood fills
    -- it. Planning each statement anew would cost more. A table is still scanned where no index serves.
    SET enable_seqscan = off;
    -- No statement here repays its compilation, and the penalty on such a scan would always set it off.
    SET jit = off";
const PATIENCE: Duration = Duration::from_secs(1);
const LIFETIME: Duration = Duration::from_secs(30 * 60);
const WATCH_INTERVAL: Duration = Duration::from_secs(5);

pub(crate) fn open(options: PgConnectOptions, size: u32) -> PgPool {
    let loans = Arc::new(Loans::default());
    let (opened, reused, returned) = (loans.clone(), loans.clone(), loans.clone());
    let pool = PgPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(Duration::from_secs(10))
        .test_before_acquire(false)
        // sqlx would close an old connection without calling `after_release`.
        .max_lifetime(None)
        .after_connect(move |connection, _| {
            let loans = opened.clone();
            Box::pin(async move { connection.execute(SESSION).await.map(|_| loans.begin()) })
        })
        .before_acquire(move |connection, metadata| {
            let loans = reused.clone();
            Box::pin(async move {
                let is_alive = metadata.idle_for < PATIENCE || answers(connection.ping()).await;
                Ok(is_alive.then(|| loans.begin()).is_some())
            })
        })
        .after_release(move |connection, metadata| {
            returned.ended.fetch_add(1, Relaxed);
            Box::pin(async move { Ok(answers(connection.flush()).await && metadata.age < LIFETIME) })
        })
        .connect_lazy_with(options);
    tokio::spawn(exit_when_lost(pool.clone(), loans));
    pool
}

#[derive(Default)]
struct Loans {
    begun: AtomicU64,
    ended: AtomicU64,
}

impl Loans {
    fn begin(&self) {
        self.begun.fetch_add(1, Relaxed);
    }
}

/// A pool is lost if it has nothing to give, although nobody holds a connection and the server takes new ones.
async fn exit_when_lost(pool: PgPool, loans: Arc<Loans>) {
    let is_server_up =
        async || promptly(async { pool.connect_options().connect().await?.execute(SESSION).await }).await.is_ok();
    loop {
        let begun = loans.begun.load(Relaxed);
        let is_unused = || loans.begun.load(Relaxed) == begun && loans.ended.load(Relaxed) == begun;
        sleep(WATCH_INTERVAL).await;
        let is_suspect = is_unused() && pool.num_idle() == 0 && pool.size() == pool.options().get_max_connections();
        if is_suspect && is_server_up().await && pool.acquire().await.is_err() && is_server_up().await && is_unused() {
            tracing::error!(
                "every connection to PostgreSQL hangs on a dead link, so this process exits to start afresh"
            );
            std::process::exit(1);
        }
    }
}

async fn answers(exchange: impl Future<Output = sqlx::Result<()>>) -> bool {
    matches!(timeout(PATIENCE, exchange).await, Ok(Ok(())))
}
