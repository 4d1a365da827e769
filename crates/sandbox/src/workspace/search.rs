//! Finds text and changes in a workspace, with a bound on the effort and on the answer.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use baton_error::Result;
use cap_std::fs::Dir;

use super::{explain, read_text, shown};

const MAX_LINES: usize = 200;
const MAX_LINE_CHARS: usize = 200;
const MAX_TIME: Duration = Duration::from_secs(10);
/// Searched only when asked for by name.
const SKIPPED: [&str; 2] = [".git", "node_modules"];

pub struct Found {
    /// Each is `path:number: text`.
    pub lines: Vec<String>,
    /// Whether the search stopped early.
    pub is_partial: bool,
}

pub fn search(root: &Dir, start: PathBuf, lowercase_query: &str) -> Result<Found> {
    root.metadata(&start).map_err(explain)?;
    let mut files = Files::under(root, start);
    let matches = files.by_ref().flat_map(|path| {
        let text = read_text(root, &path).unwrap_or_default();
        let lines = (1..).zip(text.lines()).filter(|(_, line)| line.to_lowercase().contains(lowercase_query));
        let quote = |line: &str| line.trim().chars().take(MAX_LINE_CHARS).collect::<String>();
        let quoted = lines.map(|(number, line)| format!("{}:{number}: {}", shown(&path), quote(line)));
        quoted.take(MAX_LINES).collect::<Vec<_>>()
    });
    let lines: Vec<_> = matches.take(MAX_LINES).collect();
    Ok(Found { is_partial: lines.len() == MAX_LINES || !files.pending.is_empty(), lines })
}

pub fn changed_since(root: &Dir, time: SystemTime) -> Vec<String> {
    let modified = |path: &PathBuf| root.metadata(path).and_then(|metadata| metadata.modified());
    let is_changed = |path: &PathBuf| modified(path).is_ok_and(|at| at.into_std() >= time);
    Files::under(root, ".".into()).filter(is_changed).take(MAX_LINES).map(|path| shown(&path)).collect()
}

/// Shallow files first. It follows no link, and ends early when its time is up.
struct Files<'a> {
    root: &'a Dir,
    pending: VecDeque<PathBuf>,
    started: Instant,
}

impl<'a> Files<'a> {
    fn under(root: &'a Dir, start: PathBuf) -> Self {
        Self { root, pending: [start].into(), started: Instant::now() }
    }
}

impl Iterator for Files<'_> {
    type Item = PathBuf;

    fn next(&mut self) -> Option<PathBuf> {
        while self.started.elapsed() < MAX_TIME {
            let path = self.pending.pop_front()?;
            let Ok(entries) = self.root.read_dir(&path) else { return Some(path) };
            let entries = entries.flatten().filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
            let names = entries.map(|entry| entry.file_name()).filter(|name| !SKIPPED.iter().any(|skip| name == skip));
            let mut paths: Vec<_> = names.map(|name| path.join(name)).collect();
            paths.sort();
            self.pending.extend(paths);
        }
        None
    }
}
