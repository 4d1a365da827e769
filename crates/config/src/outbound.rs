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
    if let Ok(network) = item.parse().or_else(|_| item.parse::<IpAddr>().map(IpNet::from)) {
        return Ok(Allowed::Network(network));
    }
    match Host::parse(item) {
        Ok(Host::Domain(host)) => Ok(Allowed::Host(host)),
        _ => Err(format!("{item} is neither a CIDR, an address nor a host name (leave out the scheme and the port)")),
    }
}
