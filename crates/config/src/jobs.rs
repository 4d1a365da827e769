//! How a worker runs jobs.

use std::num::NonZeroUsize;

use clap::Args;

use crate::parse::{Checked, value};

#[derive(Args, Clone)]
#[command(next_help_heading = "Jobs")]
pub struct JobSettings {
    /// Jobs that one worker runs at once
    #[arg(long, env, default_value = "32", value_parser = Checked(value::<NonZeroUsize>))]
    pub job_concurrency: NonZeroUsize,
}
