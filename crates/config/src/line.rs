//! LINE, Chatwoot and deliveries.

use std::num::NonZeroU32;
use std::time::Duration;

use clap::Args;
use url::Url;

use crate::parse::{Checked, duration, http_url, value};

#[derive(Args, Clone)]
#[command(next_help_heading = "LINE")]
pub struct LineSettings {
    /// LINE's Messaging API
    #[arg(long, env, default_value = "https://api.line.me", value_parser = Checked(http_url))]
    pub line_api_url: Url,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Deliveries and handoffs")]
pub struct DeliverySettings {
    /// How long a bot or a forward URL may take to answer
    #[arg(long, env, default_value = "30s", value_parser = Checked(duration))]
    pub delivery_timeout: Duration,

    /// How long a failed delivery is retried before it becomes a dead letter
    #[arg(long, env, default_value = "24h", value_parser = Checked(duration))]
    pub delivery_retry_window: Duration,

    /// How long a destination may keep failing before the account's owner is told
    #[arg(long, env, default_value = "5m", value_parser = Checked(duration))]
    pub delivery_alert_after: Duration,

    /// How often each Chatwoot inbox is read, in case its webhook did not arrive
    #[arg(long, env, default_value = "15s", value_parser = Checked(duration))]
    pub chatwoot_poll_interval: Duration,

    /// Requests a minute that all workers together send to one Chatwoot server, whose own default limit is 3000
    #[arg(long, env, default_value = "2400", value_parser = Checked(value::<NonZeroU32>))]
    pub chatwoot_rate_limit: NonZeroU32,
}
