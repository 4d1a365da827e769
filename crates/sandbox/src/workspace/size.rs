//! How much of the disk a workspace takes.

use std::path::Path;

use cap_std::fs::{Dir, MetadataExt, Permissions, PermissionsExt};

/// An empty file still uses up an inode.
const LEAST_BYTES: u64 = 4096;
pub const MAX_DEPTH: usize = 100;

pub fn measure(root: &Dir) -> u64 {
    // A command owns the root as much as any other folder.
    root.dir_metadata().map(|metadata| unlock(root, ".".as_ref(), metadata.mode())).ok();
    measure_at(root, 0)
}

/// What a file of `length` bytes at `path` would add, with the folders that it needs.
pub fn growth(root: &Dir, path: &Path, length: u64) -> u64 {
    match root.metadata(path) {
        Ok(old) => length.saturating_sub(old.len()),
        Err(_) => {
            let folders = path.ancestors().skip(1).take_while(|folder| !root.exists(folder)).count() as u64;
            length.max(LEAST_BYTES) + folders * LEAST_BYTES
        }
    }
}

/// What vanishes while it is being measured counts as nothing.
fn measure_at(dir: &Dir, depth: usize) -> u64 {
    if depth > MAX_DEPTH {
        return u64::MAX;
    }
    let sizes = dir.entries().into_iter().flatten().flatten().filter_map(|entry| {
        let metadata = entry.metadata().ok()?;
        let mut size = LEAST_BYTES.max(metadata.blocks() * 512);
        if metadata.is_dir() {
            unlock(dir, &entry.file_name(), metadata.mode());
            size = size.saturating_add(measure_at(&entry.open_dir().ok()?, depth + 1));
        }
        Some(size)
    });
    sizes.fold(0, u64::saturating_add)
}

/// A folder that its owner cannot enter would hide its files from the cap.
pub fn unlock(parent: &Dir, name: &std::ffi::OsStr, mode: u32) {
    if mode & 0o700 != 0o700 {
        parent.set_permissions(name, Permissions::from_mode(mode | 0o700)).ok();
    }
}
