//! PostgreSQL's data folder and command line.
//!
//! `initdb` takes a second, so it runs once per version and each server starts from a copy. PostgreSQL refuses to run
//! as root, so root runs it as `nobody`.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use rustix::process::geteuid;

use super::{Storage, program, words};
use crate::Launch;

const NOBODY: u32 = 65534;

static POSTGRES: LazyLock<PathBuf> =
    LazyLock::new(|| program("POSTGRES_SERVER", "postgres", versioned_folders()).canonicalize().unwrap());
static TEMPLATE: LazyLock<PathBuf> = LazyLock::new(template);

pub(super) fn prepare(storage: &Storage, port: u16, options: &[String]) -> Launch {
    let data = storage.folder("postgres").join("data");
    if !data.exists() {
        run(Command::new("cp").arg("-Rp").arg(&*TEMPLATE).arg(&data));
    }
    let mut arguments = words(&format!(
        "-h 127.0.0.1 -p {port} --unix_socket_directories= --max_connections=200 --log_checkpoints=off --timezone=UTC"
    ));
    if !storage.durable {
        arguments.extend(words("--fsync=off --full_page_writes=off --shared_buffers=32MB"));
    }
    arguments.extend_from_slice(options);
    Box::new(move || {
        let mut command = unprivileged(&POSTGRES);
        // `nobody` may not walk through root's home, but can use a folder that is handed over open.
        let path = if geteuid().is_root() && cfg!(target_os = "linux") { Path::new("/proc/self/fd/0") } else { &data };
        command.stdin(File::open(&data).unwrap()).arg("-D").arg(path).args(&arguments);
        command
    })
}

fn template() -> PathBuf {
    let version = run(Command::new(&*POSTGRES).arg("--version"));
    let version = version.split_whitespace().nth(2).unwrap();
    let template = std::env::temp_dir().join(format!("baton-initdb-{version}-{}", geteuid().as_raw()));
    let lock = File::create(template.with_added_extension("lock")).unwrap();
    lock.lock().unwrap();
    if !template.join("PG_VERSION").exists() {
        let draft = template.with_added_extension("draft");
        for leftover in [&draft, &template] {
            std::fs::remove_dir_all(leftover).ok();
        }
        let options = words("--username=baton --auth=trust --encoding=UTF8 --no-locale --no-sync");
        run(unprivileged(&POSTGRES.with_file_name("initdb")).args(options).arg(&draft));
        std::fs::rename(draft, &template).unwrap();
    }
    template
}

/// Where Debian and Homebrew keep PostgreSQL's programs, newest first.
fn versioned_folders() -> impl Iterator<Item = PathBuf> {
    let homes = ["/usr/lib/postgresql/", "/opt/homebrew/opt/postgresql@", "/usr/local/opt/postgresql@"];
    (14..30).rev().flat_map(move |version| homes.map(|home| format!("{home}{version}/bin").into()))
}

fn unprivileged(program: &Path) -> Command {
    let mut command = Command::new(program);
    // On macOS the server will not start without a locale.
    command.current_dir("/").env("LC_ALL", "C");
    if geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
