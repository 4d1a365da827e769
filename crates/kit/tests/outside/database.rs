//! PostgreSQL behind a link that dies in silence, behind a pooler, and after a failover.

use std::net::SocketAddr;

use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use super::*;

#[tokio::test]
async fn a_worker_gives_up_connections_that_went_silent() {
    let stack = Stack::builder().only([Binary::Gateway, Binary::Scheduler]).start().await;
    let (address, silence) = pooler(stack.postgres.address()).await;
    stack.worker.set_env("DATABASE_URL", stack.postgres.url_at(address) + "?sslmode=disable");
    stack.worker.start().await;
    let shop = stack.account(&stack.admin().await, json!({})).await;
    let [mai, noi] = ["Mai", "Noi"].map(|name| shop.user(name));
    mai.say("agent").await;
    mai.wait_for_text(Account::GREETING).await;

    silence.send_replace(());
    noi.say("agent").await;
    noi.wait_for_text(Account::GREETING).await;
}

#[tokio::test]
async fn no_connection_to_a_standby_is_kept() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    stack.postgres.stop().await;
    std::fs::write(stack.storage.root().join("postgres/data/standby.signal"), "").unwrap();
    stack.postgres.start().await;
    never(Duration::from_secs(2), "it is ready on a standby", async || stack.scheduler.is_ready().await).await;

    sqlx::query("SELECT pg_promote()").execute(&stack.db).await.unwrap();
    eventually("it is ready on the new primary", async || stack.scheduler.is_ready().await).await;
}

/// Refuses the start-up parameters that PgBouncer does. Each signal silences the open connections for good.
async fn pooler(server: SocketAddr) -> (SocketAddr, watch::Sender<()>) {
    let (listener, silence) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), watch::Sender::new(()));
    let (address, signals) = (listener.local_addr().unwrap(), silence.clone());
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(relay(client, server, signals.subscribe()));
        }
    });
    (address, silence)
}

async fn relay(mut client: TcpStream, server: SocketAddr, mut silence: watch::Receiver<()>) -> std::io::Result<()> {
    let mut startup = Vec::with_capacity(1024);
    client.read_buf(&mut startup).await?;
    if startup.split(|&byte| byte == 0).any(|word| word == b"options" || word == b"extra_float_digits") {
        return Ok(());
    }
    let mut server = TcpStream::connect(server).await?;
    server.write_all(&startup).await?;
    tokio::select! {
        ended = copy_bidirectional(&mut client, &mut server) => ended.map(drop),
        _ = silence.changed() => std::future::pending().await,
    }
}
