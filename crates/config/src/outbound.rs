//! Which addresses that are not public may be reached all the same.

use std::net::IpAddr;

use clap::Args;
use ipnet::IpNet;
use url::Host;

use crate::parse::{Checked, list};

#[derive(Args, Clone)]
#[command(next_help_heading = "Outbound HTTP")]
pub struct OutboundSettings {
    /// CIDRs or hosts that URLs entered by users may reach although they are not public, split by commas
    #[arg(long, env, default_value = "", hide_default_value = true, value_parser = Checked(str::parse::<AllowList>))]
    pub outbound_allow: AllowList,
}

#[derive(Clone, Debug, Default)]
pub struct AllowList(Vec<Allowed>);

#[derive(Clone, Debug)]
enum Allowed {
    Network(IpNet),
    Host(String),
}

impl AllowList {
    /// For peers, which are known only by their address.
    pub(crate) fn of_networks(text: &str) -> Result<Self, String> {
        list(text, |item| network(item).ok_or_else(|| format!("{item} is neither a CIDR nor an address"))).map(Self)
    }

    pub fn has_address(&self, address: IpAddr) -> bool {
        self.0.iter().any(|allowed| matches!(allowed, Allowed::Network(network) if network.contains(&address)))
    }

    pub fn has_host(&self, name: &str) -> bool {
        self.0.iter().any(|allowed| matches!(allowed, Allowed::Host(host) if host.eq_ignore_ascii_case(name)))
    }
}

impl std::str::FromStr for AllowList {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        list(text, allowed).map(Self)
    }
}

fn allowed(item: &str) -> Result<Allowed, String> {
    match (network(item), Host::parse(item)) {
        (Some(network), _) => Ok(network),
        _ if item.contains('*') => Err(format!("{item} has a wildcard; name each host, or give a CIDR")),
        (_, Ok(Host::Domain(host))) => Ok(Allowed::Host(host)),
        _ => Err(format!("{item} is neither a CIDR, an address nor a host name (leave out the scheme and the port)")),
    }
}

fn network(item: &str) -> Option<Allowed> {
    item.parse().or_else(|_| item.parse::<IpAddr>().map(IpNet::from)).ok().map(Allowed::Network)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_could_never_match_is_refused() {
        for (text, is_destination, is_peer) in [
            ("10.0.0.0/8, ::1", true, true),
            ("nginx", true, false),
            ("*.example.com", false, false),
            ("http://example.com", false, false),
        ] {
            let taken = (text.parse::<AllowList>().is_ok(), AllowList::of_networks(text).is_ok());
            assert_eq!(taken, (is_destination, is_peer), "{text}");
        }
    }
}
