//! Deleting a folder with all that it holds.
//!
//! A command can nest folders so deeply that a recursive delete would overflow the stack, or use up every file handle
//! of the process. So a pass goes only a few levels down, and moves what lies deeper to the top for the next one.

use std::io::{ErrorKind, Result};
use std::path::Path;

use cap_std::fs::{Dir, DirEntry, MetadataExt};
use uuid::Uuid;

use super::size::unlock;

const DEPTH_OF_A_PASS: usize = 16;

pub fn remove_tree(parent: &Dir, path: &Path) -> Result<()> {
    unlock(parent, path.as_os_str(), parent.symlink_metadata(path)?.mode());
    let top = parent.open_dir(path)?;
    while top.entries()?.next().is_some() {
        empty(&top, &top, 0)?;
    }
    parent.remove_dir(path)
}

fn empty(top: &Dir, dir: &Dir, depth: usize) -> Result<()> {
    for entry in dir.entries()? {
        match remove(top, dir, &entry?, depth) {
            // Another worker is deleting it too.
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            outcome => outcome?,
        }
    }
    Ok(())
}

fn remove(top: &Dir, dir: &Dir, entry: &DirEntry, depth: usize) -> Result<()> {
    let metadata = entry.metadata()?;
    if !metadata.is_dir() {
        return entry.remove_file();
    }
    unlock(dir, &entry.file_name(), metadata.mode());
    if depth == DEPTH_OF_A_PASS {
        return dir.rename(entry.file_name(), top, Uuid::new_v4().to_string());
    }
    empty(top, &entry.open_dir()?, depth + 1)?;
    entry.remove_dir()
}
