//! A TCP proxy, for breaking the link to a server that itself stays up.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::Port;
use crate::listener::listen;

/// How long a server takes to notice that a severed connection's client has gone.
const KEEPALIVE: Duration = Duration::from_secs(10);

/// Point a replica at it with `stack.redis.url_at(proxy.address())`.
pub struct Proxy {
    link: watch::Sender<Link>,
    severings: watch::Sender<()>,
    _task: JoinSet<()>,
    port: Port,
}

#[derive(Clone, Copy, PartialEq)]
enum Link {
    Open { delay: Duration },
    Stalled,
    Cut,
}

impl Proxy {
    pub fn to(target: SocketAddr) -> Self {
        let (port, link) = (Port::reserve(), watch::Sender::new(Link::Open { delay: Duration::ZERO }));
        let (mut task, severings) = (JoinSet::new(), watch::Sender::new(()));
        task.spawn(accept(listen(&port), target, link.clone(), severings.clone()));
        Self { link, severings, _task: task, port }
    }

    pub fn address(&self) -> SocketAddr {
        self.port.address()
    }

    /// Closes every connection, and each new one at once.
    pub fn cut(&self) {
        self.link.send_replace(Link::Cut);
    }

    /// Keeps the connections open, and passes nothing until it is restored.
    pub fn stall(&self) {
        self.link.send_replace(Link::Stalled);
    }

    /// Leaves the connections of this moment half-open, as a failover or a forgetful firewall does: they pass nothing
    /// ever again, and neither end is told. New ones work.
    pub fn sever(&self) {
        self.severings.send_replace(());
    }

    /// Delays each read, in both directions.
    pub fn slow(&self, delay: Duration) {
        self.link.send_replace(Link::Open { delay });
    }

    pub fn restore(&self) {
        self.slow(Duration::ZERO);
    }
}

async fn accept(listener: TcpListener, target: SocketAddr, link: watch::Sender<Link>, severings: watch::Sender<()>) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => if let Ok((client, _)) = accepted {
                connections.spawn(relay(client, target, link.subscribe(), severings.subscribe()));
            }
        }
    }
}

async fn relay(
    mut client: TcpStream,
    target: SocketAddr,
    link: watch::Receiver<Link>,
    mut severings: watch::Receiver<()>,
) -> std::io::Result<()> {
    let mut server = TcpStream::connect(target).await?;
    server.set_nodelay(true)?;
    let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
    let mut cut = link.clone();
    tokio::select! {
        biased;
        _ = severings.changed() => {}
        _ = cut.wait_for(|&link| link == Link::Cut) => return Ok(()),
        ended = pump(from_client, to_server, link.clone()) => return ended,
        ended = pump(from_server, to_client, link) => return ended,
    }
    tokio::io::copy(&mut client, &mut tokio::io::sink()).await.ok();
    tokio::time::sleep(KEEPALIVE).await;
    Ok(())
}

async fn pump(mut from: ReadHalf<'_>, mut to: WriteHalf<'_>, mut link: watch::Receiver<Link>) -> std::io::Result<()> {
    let mut buffer = vec![0; 64 * 1024];
    loop {
        let length = from.read(&mut buffer).await?;
        let passing = link.wait_for(|&link| link != Link::Stalled).await.map_or(Link::Cut, |link| *link);
        let (Link::Open { delay }, 1..) = (passing, length) else { return Ok(()) };
        crate::wait::pause(delay).await;
        to.write_all(&buffer[..length]).await?;
    }
}
