//! The way in to a server that runs in a sandbox.
//!
//! The sandbox dials out, so it needs no writable place for a socket of its own, which it could swap for a link to one
//! of the host's. It keeps one spare connection open. The worker writes a byte to claim it; the sandbox then connects
//! to the server, writes a byte back if that worked, and dials the next spare.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpStream, UnixListener, UnixStream};

pub const SERVER_PORT: u16 = 4173;
pub(crate) const SOCKET: &str = "port.sock";

pub struct Port(UnixListener);

impl Port {
    pub(crate) fn new(listener: UnixListener) -> Self {
        Self(listener)
    }

    /// Fails if nothing listens on [`SERVER_PORT`]. It waits for ever on a sandbox that is gone.
    pub async fn connect(&self) -> io::Result<UnixStream> {
        let (mut stream, _) = self.0.accept().await?;
        stream.write_u8(1).await?;
        stream.read_u8().await?;
        Ok(stream)
    }
}

/// The sandbox's half.
pub(crate) async fn answer(socket: PathBuf) -> io::Result<()> {
    let loopback = [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()];
    let addresses = loopback.map(|address| SocketAddr::new(address, SERVER_PORT));
    loop {
        let mut worker = UnixStream::connect(&socket).await?;
        if worker.read_u8().await.is_ok() {
            tokio::spawn(async move {
                let mut server = TcpStream::connect(&addresses[..]).await?;
                worker.write_u8(1).await?;
                tokio::io::copy_bidirectional(&mut worker, &mut server).await
            });
        }
    }
}
