//! Where and how Work tasks run.

use std::path::PathBuf;

use clap::Args;

use crate::parse::{Checked, value};

#[derive(Args, Clone)]
#[command(next_help_heading = "Work")]
pub struct WorkSettings {
    /// Where Work keeps its workspaces; replicas share it
    #[arg(long, env, default_value = "work", value_parser = Checked(value::<PathBuf>))]
    pub work_dir: PathBuf,
}
