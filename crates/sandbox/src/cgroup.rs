//! Limits on a whole process tree, in a cgroup (v2) that the host has delegated.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use uuid::Uuid;

use crate::Limits;

const PREFIX: &str = "sandbox-";
const CPU_PERIOD_MICROS: f64 = 100_000.0;

pub struct Delegated(PathBuf);

/// One command's cgroup, removed on drop.
pub struct Cgroup(PathBuf);

impl Delegated {
    pub fn open(path: &Path) -> Result<Self> {
        let control = fs::File::options().write(true).open(path.join("cgroup.subtree_control"));
        control.and_then(|mut file| std::io::Write::write_all(&mut file, b"+cpu +memory +pids")).context(
            "WORK_CGROUP must be a writable cgroup v2 folder with no process of its own, and cpu, memory and pids",
        )?;
        // What a killed worker left. The kernel refuses to remove one that is in use.
        for entry in fs::read_dir(path)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(PREFIX) {
                fs::remove_dir(entry.path()).ok();
            }
        }
        Ok(Self(path.into()))
    }

    pub fn create(&self, limits: &Limits) -> Result<Cgroup> {
        let cgroup = Cgroup(self.0.join(format!("{PREFIX}{}", Uuid::new_v4())));
        fs::create_dir(&cgroup.0).context("cannot make a cgroup")?;
        for (file, value) in settings(limits) {
            fs::write(cgroup.0.join(file), value).with_context(|| format!("cannot set {file}"))?;
        }
        // A host without swap accounting has no such file.
        fs::write(cgroup.0.join("memory.swap.max"), "0").ok();
        Ok(cgroup)
    }
}

impl Cgroup {
    pub fn procs(&self) -> PathBuf {
        self.0.join("cgroup.procs")
    }
}

impl Drop for Cgroup {
    fn drop(&mut self) {
        let path = std::mem::take(&mut self.0);
        if fs::remove_dir(&path).is_err() {
            // Its processes were killed a moment ago, and are still leaving.
            tokio::spawn(async move {
                tokio::time::sleep(std::time::Duration::from_secs(5)).await;
                fs::remove_dir(path).ok();
            });
        }
    }
}

fn settings(limits: &Limits) -> [(&'static str, String); 3] {
    // The kernel takes no quota under a millisecond.
    let quota = (limits.cpus * CPU_PERIOD_MICROS).round().max(1000.0);
    [
        ("memory.max", limits.memory_bytes.to_string()),
        ("cpu.max", format!("{quota} {CPU_PERIOD_MICROS}")),
        ("pids.max", limits.processes.to_string()),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_of_a_cpu_becomes_a_quota() {
        for (cpus, expected) in [(2.0, "200000 100000"), (0.25, "25000 100000"), (0.001, "1000 100000")] {
            assert_eq!(settings(&Limits { cpus, ..Limits::default() })[1].1, expected);
        }
    }

    #[test]
    fn an_ordinary_folder_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        assert!(Delegated::open(folder.path()).is_err_and(|error| error.to_string().contains("WORK_CGROUP")));
    }
}
