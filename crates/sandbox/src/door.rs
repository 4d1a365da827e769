//! The folder that the worker shows to one sandbox, read-only: its sockets, and stand-ins for files in `/etc`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tokio::net::UnixListener;

/// Where the sandbox finds the folder.
pub const INSIDE: &str = "/run/baton";

/// What programs expect in `/etc`, with nothing of the host in it.
pub const ETC: [(&str, &str); 3] = [
    ("passwd", "agent:x:1000:1000::/workspace:/bin/bash\n"),
    ("group", "agent:x:1000:\n"),
    ("hosts", "127.0.0.1 localhost sandbox\n"),
];

/// Removed on drop. The sandbox may run as another user, so the folder is open to all, inside a private one.
pub struct Door(TempDir);

impl Door {
    pub fn new() -> Result<Self> {
        let private = tempfile::Builder::new().prefix("baton-").permissions(Permissions::from_mode(0o700)).tempdir();
        let door = Self(private.context("cannot make a temporary folder")?);
        fs::create_dir(door.path())?;
        set_mode(&door.path(), 0o755)?;
        for (name, content) in ETC {
            fs::write(door.path().join(name), content)?;
            set_mode(&door.path().join(name), 0o644)?;
        }
        Ok(door)
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("door")
    }

    pub fn listen(&self, socket: &str) -> Result<UnixListener> {
        let path = self.path().join(socket);
        let listener = UnixListener::bind(&path).context("cannot open a socket for the sandbox")?;
        set_mode(&path, 0o666)?;
        Ok(listener)
    }
}

fn set_mode(path: &Path, mode: u32) -> std::io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}
