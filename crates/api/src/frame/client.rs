//! The address that a request came from, as far as it can be believed.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use anyhow::Context;
use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use baton_config::AllowList;

use super::{Refusal, Reply};
use crate::Api;

/// For IPv6 this is the /64, since one subscriber holds all of it.
pub struct Client(pub IpAddr);

impl FromRequestParts<Api> for Client {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, api: &Api) -> Reply<Self> {
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>().context("the server gave no peer address")?;
        let lines = parts.headers.get_all("x-forwarded-for").iter();
        let forwarded: Vec<_> = lines.map(|line| String::from_utf8_lossy(line.as_bytes())).collect();
        Ok(Self(client(peer.ip(), &forwarded.join(","), &api.settings.trusted_proxies)))
    }
}

/// Each proxy appends whom it heard from, so the list is true from its end back to the first hop that is no proxy.
fn client(peer: IpAddr, forwarded: &str, proxies: &AllowList) -> IpAddr {
    let parse = |hop: &str| hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|hop| hop.ip())).ok();
    let mut hops = forwarded.rsplit(',').map(str::trim).map_while(parse);
    let mut client = peer.to_canonical();
    while proxies.has_address(client)
        && let Some(hop) = hops.next()
    {
        client = hop.to_canonical();
    }
    match client {
        IpAddr::V4(_) => client,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_are_believed() {
        let proxies = "10.0.0.0/8".parse().unwrap();
        for (peer, forwarded, expected) in [
            ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
            ("10.0.0.1", "", "10.0.0.1"),
            ("10.0.0.1", "192.0.2.9, 192.0.2.2, 10.0.0.2", "192.0.2.2"),
            ("::ffff:10.0.0.1", "192.0.2.2:5000", "192.0.2.2"),
            ("10.0.0.1", "192.0.2.9, unknown", "10.0.0.1"),
            ("10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ] {
            assert_eq!(client(peer.parse().unwrap(), forwarded, &proxies).to_string(), expected, "{peer} {forwarded}");
        }
    }
}
