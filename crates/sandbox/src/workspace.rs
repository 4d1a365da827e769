//! A task's files, as the tools and the API reach them.
//!
//! A command may be changing the folder at any moment, so every path is resolved by `cap-std` against a handle to it:
//! no name, link or race leads out. Only regular files are opened, since a named pipe would block for ever.

mod removal;
mod search;
mod size;

use std::fs::DirBuilder;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, fchown};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Context;
use baton_error::{Error, Result};
use cap_std::fs::{Dir, File, OpenOptions, OpenOptionsExt};
use rustix::fs::OFlags;
pub use search::Found;

use crate::WORKSPACE_PATH;
use crate::launch::stand_in_user;

/// The largest file that is read or written, in bytes.
pub const FILE_LIMIT: usize = 2_000_000;
const PATH_LIMIT: usize = 1024;
const LISTING_LIMIT: usize = 10_000;

/// Cheap to clone.
#[derive(Clone)]
pub struct Workspace {
    path: Arc<Path>,
    dir: Arc<Dir>,
}

pub struct Entry {
    pub name: String,
    /// From the workspace's root.
    pub path: String,
    pub kind: EntryKind,
    pub size: u64,
    pub modified: SystemTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    Directory,
    File,
    /// A link, a pipe or a socket.
    Other,
}

impl Workspace {
    /// Makes the folder at first use, closed to the host's other users.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let open = || {
            DirBuilder::new().recursive(true).mode(0o700).create(path)?;
            std::os::unix::fs::chown(path, stand_in_user(), stand_in_user())?;
            let dir = Dir::open_ambient_dir(path, cap_std::ambient_authority())?;
            io::Result::Ok(Self { path: path.canonicalize()?.into(), dir: dir.into() })
        };
        open().context("cannot open the workspace under WORK_DIR")
    }

    /// Deletes a workspace, if there is one.
    pub async fn destroy(path: &Path) -> anyhow::Result<()> {
        let (parent, name) = path.parent().zip(path.file_name()).context("a workspace's path has no parent")?;
        let (parent, name) = (parent.to_owned(), PathBuf::from(name));
        let remove = move || removal::remove_tree(&Dir::open_ambient_dir(parent, cap_std::ambient_authority())?, &name);
        match tokio::task::spawn_blocking(remove).await? {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error).context("cannot delete the workspace"),
            _ => Ok(()),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The bytes that it takes on disk, or `u64::MAX` if it is nested too deeply to measure.
    pub async fn size(&self) -> u64 {
        self.blocking(|root| Ok(size::measure(root))).await.unwrap_or(u64::MAX)
    }

    /// Folders first, then by name.
    pub async fn list(&self, path: &str) -> Result<Vec<Entry>> {
        let path = relative(path)?;
        self.blocking(move |root| {
            let mut entries = Vec::new();
            for entry in root.read_dir(&path).map_err(explain)?.flatten() {
                if entries.len() == LISTING_LIMIT {
                    return Err(Error::TooLarge(format!("The folder has more than {LISTING_LIMIT} entries")));
                }
                let Ok(metadata) = entry.metadata() else { continue };
                let kind = match metadata.file_type() {
                    kind if kind.is_dir() => EntryKind::Directory,
                    kind if kind.is_file() => EntryKind::File,
                    _ => EntryKind::Other,
                };
                let name = entry.file_name().to_string_lossy().into_owned();
                let modified = metadata.modified().map_or(SystemTime::UNIX_EPOCH, cap_std::time::SystemTime::into_std);
                entries.push(Entry { path: shown(&path.join(&name)), name, kind, size: metadata.len(), modified });
            }
            entries.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
            Ok(entries)
        })
        .await
    }

    pub async fn read(&self, path: &str) -> Result<String> {
        let path = relative(path)?;
        self.blocking(move |root| read_text(root, &path)).await
    }

    /// Makes the folders on the way, and refuses to grow the workspace past `cap` bytes.
    pub async fn write(&self, path: &str, content: String, cap: u64) -> Result<()> {
        let path = relative(path)?;
        if content.len() > FILE_LIMIT {
            return Err(too_large());
        }
        self.blocking(move |root| {
            let growth = size::growth(root, &path, content.len() as u64);
            if growth > 0 && size::measure(root).saturating_add(growth) > cap {
                let cap = bytesize::ByteSize(cap);
                return Err(Error::TooLarge(format!("The workspace is full: it may hold {cap}. Delete some files")));
            }
            make_parents(root, &path).map_err(explain)?;
            let mut file = open_regular(root, &path, OpenOptions::new().write(true).create(true).truncate(true))?;
            hand_over(&file).and_then(|()| file.write_all(content.as_bytes())).map_err(explain)
        })
        .await
    }

    pub async fn delete(&self, path: &str, recursive: bool) -> Result<()> {
        let path = below_root(path)?;
        self.blocking(move |root| {
            let outcome = match root.symlink_metadata(&path).map_err(explain)?.is_dir() {
                true if recursive => removal::remove_tree(root, &path),
                true => root.remove_dir(&path),
                false => root.remove_file(&path),
            };
            outcome.map_err(explain)
        })
        .await
    }

    /// Refuses to replace what is at `to`.
    pub async fn rename(&self, from: &str, to: &str) -> Result<()> {
        let (from, to) = (below_root(from)?, below_root(to)?);
        self.blocking(move |root| {
            root.symlink_metadata(&from).map_err(explain)?;
            if root.symlink_metadata(&to).is_ok() {
                return Err(Error::Conflict(format!("{} already exists", shown(&to))));
            }
            make_parents(root, &to).and_then(|()| root.rename(&from, root, &to)).map_err(explain)
        })
        .await
    }

    /// The lines of text files under `path` that hold `query`, in any case.
    pub async fn search(&self, path: &str, query: &str) -> Result<Found> {
        let (path, query) = (relative(path)?, query.to_lowercase());
        self.blocking(move |root| search::search(root, path, &query)).await
    }

    /// The first 200 files that were written at or after `time`.
    pub async fn changed_since(&self, time: SystemTime) -> Result<Vec<String>> {
        self.blocking(move |root| Ok(search::changed_since(root, time))).await
    }

    async fn blocking<T: Send + 'static>(&self, work: impl FnOnce(&Dir) -> Result<T> + Send + 'static) -> Result<T> {
        let root = self.dir.clone();
        tokio::task::spawn_blocking(move || work(&root)).await.map_err(anyhow::Error::from)?
    }
}

/// Takes a path as a command would see it, too: `/workspace/a` is `a`.
fn relative(text: &str) -> Result<PathBuf> {
    if text.len() > PATH_LIMIT || text.contains('\0') {
        return Err(Error::invalid("path", format!("must be at most {PATH_LIMIT} bytes, with no NUL")));
    }
    let path = Path::new(text);
    let mut inside = PathBuf::from(".");
    for component in path.strip_prefix(WORKSPACE_PATH).unwrap_or(path).components() {
        match component {
            Component::Normal(name) => inside.push(name),
            Component::CurDir => {}
            _ => return Err(Error::invalid("path", "must be relative to the workspace, with no ..")),
        }
    }
    if inside.components().skip(1).count() > size::MAX_DEPTH {
        return Err(Error::invalid("path", format!("must be at most {} levels deep", size::MAX_DEPTH)));
    }
    Ok(inside)
}

fn below_root(text: &str) -> Result<PathBuf> {
    let path = relative(text)?;
    if path == Path::new(".") { Err(Error::invalid("path", "must name something in the workspace")) } else { Ok(path) }
}

fn shown(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().into_owned()
}

fn open_regular(root: &Dir, path: &Path, options: &mut OpenOptions) -> Result<File> {
    let file = root.open_with(path, options.custom_flags(OFlags::NONBLOCK.bits() as i32)).map_err(explain)?;
    if file.metadata().map_err(explain)?.is_file() { Ok(file) } else { Err(Error::invalid("path", "is not a file")) }
}

fn read_text(root: &Dir, path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let file = open_regular(root, path, OpenOptions::new().read(true))?;
    if file.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes).map_err(explain)? > FILE_LIMIT {
        return Err(too_large());
    }
    String::from_utf8(bytes).map_err(|_| Error::invalid("path", "is not UTF-8 text"))
}

fn make_parents(root: &Dir, path: &Path) -> io::Result<()> {
    let missing: Vec<_> = path.ancestors().skip(1).take_while(|parent| parent.file_name().is_some()).collect();
    for parent in missing.into_iter().rev() {
        match root.create_dir(parent) {
            Ok(()) => hand_over(&root.open_with(parent, OpenOptions::new().read(true).custom_flags(DIRECTORY))?)?,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

const DIRECTORY: i32 = OFlags::DIRECTORY.bits() as i32;

/// Lets commands change what this process made.
fn hand_over(file: &File) -> io::Result<()> {
    fchown(file, stand_in_user(), stand_in_user())
}

fn too_large() -> Error {
    Error::TooLarge(format!("A file may be {FILE_LIMIT} bytes at most"))
}

fn explain(error: io::Error) -> Error {
    let problem = match error.kind() {
        ErrorKind::NotFound => return Error::NotFound("File"),
        // `cap-std` makes this error itself, so it has no code from the system.
        ErrorKind::PermissionDenied if error.raw_os_error().is_none() => "leads out of the workspace".into(),
        ErrorKind::IsADirectory => "is a folder".into(),
        ErrorKind::NotADirectory => "is not a folder, or goes through a file".into(),
        ErrorKind::DirectoryNotEmpty => "is a folder that is not empty".into(),
        _ => format!("cannot be used: {error}"),
    };
    Error::invalid("path", problem)
}

#[cfg(test)]
mod tests;
