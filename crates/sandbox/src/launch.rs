//! The command line that builds a sandbox: a chain of small programs, each of which executes the next.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::{Limits, SERVER_PORT, WORKSPACE_PATH, door, init, proxy};

const NOBODY: u32 = 65534;
const TMP_BYTES: u64 = 256 << 20;

/// The folders of `/usr` and `/usr/local` that hold programs. The others (`etc`, `src`, `var`) may hold secrets.
const PROGRAMS: [&str; 8] = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
/// The parts of `/etc` without which programs do not start or TLS does not verify.
const PUBLIC_ETC: [&str; 5] = ["alternatives", "ld.so.cache", "ssl/certs", "pki/ca-trust", "pki/tls/certs"];

pub struct Launcher {
    bwrap: PathBuf,
    /// This binary, which is also the sandbox's PID 1.
    init: PathBuf,
    /// The mounts that show the host's programs.
    system: Line,
}

/// What differs from one command to the next.
pub struct Launch<'a> {
    pub workspace: &'a Path,
    pub door: &'a Path,
    /// The `cgroup.procs` file to join.
    pub cgroup: Option<PathBuf>,
    pub limits: &'a Limits,
    pub command: &'a str,
    pub timeout: Option<Duration>,
}

/// Who a sandbox runs as, if that is not this process's user. Root is exempt from the process limit, and owns too much.
pub fn stand_in_user() -> Option<u32> {
    rustix::process::getuid().is_root().then_some(NOBODY)
}

impl Launcher {
    pub fn find(work_dir: &Path) -> Result<Self> {
        let bwrap = which::which("bwrap").ok().context("bubblewrap (bwrap) is not installed on the worker's host")?;
        let work_dir = work_dir.canonicalize().or_else(|_| std::path::absolute(work_dir))?;

        let mut system = Line::default();
        let programs =
            ["/", "/usr", "/usr/local"].iter().flat_map(|top| PROGRAMS.map(|name| Path::new(top).join(name)));
        for path in programs.chain(PUBLIC_ETC.map(|name| Path::new("/etc").join(name))).filter(|path| path.exists()) {
            ensure!(!work_dir.starts_with(&path), "WORK_DIR is under {}, which every sandbox sees", path.display());
            match fs::read_link(&path) {
                Ok(target) => system.mount("--symlink", target, &path),
                Err(_) => system.mount("--ro-bind", &path, &path),
            };
        }
        Ok(Self { bwrap, init: std::env::current_exe()?, system })
    }

    pub fn command_line(&self, launch: &Launch) -> Vec<OsString> {
        let mut line = Line::default();
        if let Some(procs) = &launch.cgroup {
            line.words("/bin/sh -c").arg(r#"echo $$ > "$0" && exec "$@""#).arg(procs);
        }
        let mut sources = [launch.workspace, launch.door, &self.init];
        if let Some(user) = stand_in_user() {
            // That user may be unable to reach these paths, so root first mounts them where it can.
            let staged = ["/tmp/workspace", "/tmp/door", "/tmp/init"].map(Path::new);
            line.arg(&self.bwrap).words("--die-with-parent --dev-bind / / --tmpfs /tmp");
            for (source, staged) in sources.iter().zip(staged) {
                line.mount("--bind", source, staged);
            }
            line.words(&format!("-- /usr/bin/setpriv --reuid={user} --regid={user} --clear-groups"));
            sources = staged;
        }
        self.isolate(&mut line, sources, launch.limits);
        line.arg("--").arg(init::PATH).arg("prlimit").words(&rlimits(launch));
        line.words("nice -n 10 bash -c").arg(launch.command);
        line.0
    }

    fn isolate(&self, line: &mut Line, [workspace, door, init]: [&Path; 3], limits: &Limits) {
        line.arg(&self.bwrap).words("--unshare-all --unshare-user --disable-userns --uid 1000 --gid 1000");
        line.words("--hostname sandbox --new-session --die-with-parent --as-pid-1");

        line.0.extend_from_slice(&self.system.0);
        line.words("--proc /proc --dev /dev");
        for scratch in ["/tmp", "/dev/shm"] {
            line.words(&format!("--size {} --tmpfs {scratch}", TMP_BYTES.min(limits.memory_bytes / 4)));
        }
        line.mount("--bind", workspace, WORKSPACE_PATH);
        line.mount("--ro-bind", door, door::INSIDE).mount("--ro-bind", init, init::PATH);
        for (name, _) in door::ETC {
            line.mount("--symlink", Path::new(door::INSIDE).join(name), Path::new("/etc").join(name));
        }
        line.words("--remount-ro /dev --remount-ro / --chdir").arg(WORKSPACE_PATH);

        line.words("--setenv PATH /usr/local/bin:/usr/bin:/bin --setenv LANG C.UTF-8");
        line.words(&format!("--setenv HOME {WORKSPACE_PATH} --setenv PORT {SERVER_PORT}"));
        if limits.network {
            for name in ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"] {
                line.words(&format!("--setenv {name} http://127.0.0.1:{}", proxy::PORT));
            }
            line.words("--setenv no_proxy localhost,127.0.0.1");
        }
    }
}

fn rlimits(Launch { limits, cgroup, timeout, .. }: &Launch) -> String {
    let mut options = format!("--core=0 --fsize={}", limits.workspace_bytes);
    if cgroup.is_none() {
        // The hard limit can only be lowered. Data, not address space: runtimes reserve far more than they use.
        let most = rustix::process::getrlimit(rustix::process::Resource::Nproc).maximum.unwrap_or(u64::MAX);
        options += &format!(" --data={} --nproc={}", limits.memory_bytes, most.min(limits.processes.into()));
        if let Some(timeout) = timeout {
            options += &format!(" --cpu={}", (timeout.as_secs_f64() * limits.cpus).ceil());
        }
    }
    options
}

#[derive(Default)]
struct Line(Vec<OsString>);

impl Line {
    fn arg(&mut self, arg: impl AsRef<OsStr>) -> &mut Self {
        self.0.push(arg.as_ref().into());
        self
    }

    /// For fixed text and numbers. A path or a user's text is an [`Line::arg`].
    fn words(&mut self, words: &str) -> &mut Self {
        self.0.extend(words.split(' ').map(OsString::from));
        self
    }

    fn mount(&mut self, option: &str, source: impl AsRef<OsStr>, target: impl AsRef<OsStr>) -> &mut Self {
        self.arg(option).arg(source).arg(target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rlimits_stand_in_for_a_cgroup() {
        let limits = Limits { memory_bytes: 1000, cpus: 0.5, processes: 16, workspace_bytes: 9, network: false };
        let check = |cgroup: Option<&str>, seconds: Option<u64>, expected| {
            let (cgroup, timeout, path) = (cgroup.map(PathBuf::from), seconds.map(Duration::from_secs), Path::new(""));
            let launch = Launch { workspace: path, door: path, cgroup, limits: &limits, command: "", timeout };
            assert_eq!(rlimits(&launch), expected);
        };
        check(None, Some(5), "--core=0 --fsize=9 --data=1000 --nproc=16 --cpu=3");
        check(None, None, "--core=0 --fsize=9 --data=1000 --nproc=16");
        check(Some("cgroup.procs"), Some(5), "--core=0 --fsize=9");
    }
}
