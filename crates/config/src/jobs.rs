//! How a worker runs jobs.

use std::num::NonZeroU16;
use std::time::Duration;

use clap::Args;

use crate::parse::{Checked, duration, value};

#[derive(Args, Clone)]
#[command(next_help_heading = "Jobs")]
pub struct JobSettings {
    /// Automation runs that one worker works on at once; one user gets about two thirds at most
    #[arg(long, env, default_value = "32", value_parser = Checked(value::<NonZeroU16>))]
    pub job_concurrency: NonZeroU16,

    /// Answers that one worker writes at once for people who are waiting, beside the automation runs
    #[arg(long, env, default_value = "64", value_parser = Checked(value::<NonZeroU16>))]
    pub chat_concurrency: NonZeroU16,

    /// Work runs that one worker holds at once, beside the others
    #[arg(long, env, default_value = "32", value_parser = Checked(value::<NonZeroU16>))]
    pub work_concurrency: NonZeroU16,

    /// How long after a worker's death its jobs pass to another
    #[arg(long, env, default_value = "15s", value_parser = Checked(duration))]
    pub job_lease: Duration,

    /// The wait before a job's first retry; it doubles each time, up to 60 times this
    #[arg(long, env, default_value = "1s", value_parser = Checked(duration))]
    pub job_retry_delay: Duration,

    /// How long the ledger remembers a job that has ended
    #[arg(long, env, default_value = "7d", value_parser = Checked(duration))]
    pub job_retention: Duration,
}
