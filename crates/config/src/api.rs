//! The API's rate limits, and what the scheduler's `user` commands take.

use std::num::NonZeroU32;
use std::time::Duration;

use clap::Args;
use url::Url;

use crate::parse::{Checked, duration, http_url, value};
use crate::{AllowList, DatabaseSettings};

#[derive(Args, Clone)]
#[command(next_help_heading = "API")]
pub struct ApiSettings {
    /// Requests that one user may make in a minute
    #[arg(long, env, default_value = "6000", value_parser = Checked(value::<NonZeroU32>))]
    pub api_rate_limit: NonZeroU32,

    /// How long the API or the console may take to begin an answer, unless it waits for a model
    #[arg(long, env, default_value = "2m", value_parser = Checked(duration))]
    pub api_timeout: Duration,

    /// CIDRs of the proxies whose X-Forwarded-For is believed, split by commas
    #[arg(long, env, default_value = "127.0.0.0/8,::1", value_parser = Checked(AllowList::of_networks))]
    pub trusted_proxies: AllowList,
}

#[derive(Args)]
pub struct UserSettings {
    /// The user's name
    pub name: String,

    /// Where people reach Baton, for the link
    #[arg(long, env, value_parser = Checked(http_url))]
    pub public_url: Option<Url>,

    #[command(flatten)]
    pub database: DatabaseSettings,
}
