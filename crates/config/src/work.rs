//! Where and how Work tasks run.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;

use crate::parse::{Checked, duration, size, value};

#[derive(Args, Clone)]
#[command(next_help_heading = "Work")]
pub struct WorkSettings {
    /// Where Work keeps its workspaces; replicas share it
    #[arg(long, env, default_value = "work", value_parser = Checked(value::<PathBuf>))]
    pub work_dir: PathBuf,

    /// A cgroup v2 folder that is delegated to the worker; without one, limits hold for each process
    #[arg(long, env, value_parser = Checked(value::<PathBuf>))]
    pub work_cgroup: Option<PathBuf>,

    /// Tasks that run or show a preview at once, over all workers
    #[arg(long, env, default_value = "3", value_parser = Checked(value::<NonZeroU32>))]
    pub work_sandboxes: NonZeroU32,

    /// How many of those one user may have
    #[arg(long, env, default_value = "2", value_parser = Checked(value::<NonZeroU32>))]
    pub work_sandboxes_per_user: NonZeroU32,

    /// Stored tasks, not counting those that automations made
    #[arg(long, env, default_value = "500", value_parser = Checked(value::<NonZeroU32>))]
    pub work_tasks: NonZeroU32,

    /// How many of those one user may have
    #[arg(long, env, default_value = "100", value_parser = Checked(value::<NonZeroU32>))]
    pub work_tasks_per_user: NonZeroU32,

    /// The size of all of one user's workspaces and transcripts
    #[arg(long, env, default_value = "10GiB", value_parser = Checked(size))]
    pub work_quota: ByteSize,

    /// Answers from the model in one run
    #[arg(long, env, default_value = "48", value_parser = Checked(value::<NonZeroU32>))]
    pub work_rounds: NonZeroU32,

    /// How long a run goes on before it stops to ask
    #[arg(long, env, default_value = "1h", value_parser = Checked(duration))]
    pub work_run_time: Duration,
}
