//! The folder that holds a stack's data and logs.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use crate::watchdog::Watchdog;

#[derive(Clone)]
pub struct Storage {
    root: PathBuf,
    pub(super) durable: bool,
    _temporary: Option<Arc<(TempDir, Watchdog)>>,
}

impl Storage {
    /// Removed with its last user. PostgreSQL does not wait for the disk.
    pub fn temporary() -> Self {
        let folder = tempfile::Builder::new().prefix("baton-").permissions(Permissions::from_mode(0o755)).tempdir();
        let folder = folder.unwrap();
        let watchdog = Watchdog::arm(r#"sleep 1; rm -rf "$1""#, folder.path());
        Self { root: folder.path().into(), durable: false, _temporary: Some(Arc::new((folder, watchdog))) }
    }

    /// Kept from one run to the next, and durable.
    pub fn at(folder: impl AsRef<Path>) -> Self {
        Self { root: std::path::absolute(folder).unwrap(), durable: true, _temporary: None }
    }

    /// PostgreSQL commits as it does in production, which a benchmark needs.
    pub fn durable(self) -> Self {
        Self { durable: true, ..self }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A subfolder, made if it is missing.
    pub fn folder(&self, name: &str) -> PathBuf {
        let folder = self.root.join(name);
        std::fs::create_dir_all(&folder).unwrap_or_else(|error| panic!("cannot make {}: {error}", folder.display()));
        folder
    }

    pub fn log(&self, name: &str) -> PathBuf {
        self.folder("logs").join(format!("{name}.log"))
    }
}
