//! When automations run.

use std::time::Duration;

use clap::Args;

use crate::parse::{Checked, duration};

#[derive(Args, Clone)]
#[command(next_help_heading = "Automations")]
pub struct ScheduleSettings {
    /// Time between ticks, aligned to the clock
    #[arg(long, env, default_value = "60s", value_parser = Checked(duration))]
    pub tick_interval: Duration,
}
