//! Loopback ports that parallel tests cannot take from each other.

use std::net::{Ipv4Addr, SocketAddr, TcpStream, UdpSocket};
use std::ops::Range;

/// Below the range from which the kernel picks for outgoing connections.
const CANDIDATES: Range<u16> = 20_000..32_000;

/// A TCP port that stays ours while its server is down.
///
/// The lock is the UDP port of the same number: it holds across processes and users, and dies with its owner.
pub struct Port(UdpSocket);

impl Port {
    pub fn reserve() -> Self {
        (0..1000).find_map(|_| Self::claim(fastrand::u16(CANDIDATES))).expect("no loopback port is free")
    }

    /// This very port, if it is free.
    pub fn claim(number: u16) -> Option<Self> {
        let port = Self(UdpSocket::bind((Ipv4Addr::LOCALHOST, number)).ok()?);
        (!port.is_listening()).then_some(port)
    }

    pub fn address(&self) -> SocketAddr {
        self.0.local_addr().unwrap()
    }

    pub fn number(&self) -> u16 {
        self.address().port()
    }

    /// `http://127.0.0.1:port`
    pub fn url(&self) -> String {
        format!("http://{}", self.address())
    }

    pub fn is_listening(&self) -> bool {
        TcpStream::connect(self.address()).is_ok()
    }
}
