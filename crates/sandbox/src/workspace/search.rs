//! Finds text in a workspace, with a bound on the effort and on the answer.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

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
    let (started, mut lines, mut pending) = (Instant::now(), Vec::new(), VecDeque::from([start]));
    while let Some(path) = pending.pop_front() {
        if started.elapsed() > MAX_TIME {
            return Ok(Found { lines, is_partial: true });
        }
        if let Ok(entries) = root.read_dir(&path) {
            let entries = entries.flatten().filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
            let names = entries.map(|entry| entry.file_name()).filter(|name| !SKIPPED.iter().any(|skip| name == skip));
            let mut paths: Vec<_> = names.map(|name| path.join(name)).collect();
            paths.sort();
            pending.extend(paths);
        } else if let Ok(text) = read_text(root, &path) {
            for (number, line) in (1..).zip(text.lines()) {
                if !line.to_lowercase().contains(lowercase_query) {
                    continue;
                }
                if lines.len() == MAX_LINES {
                    return Ok(Found { lines, is_partial: true });
                }
                let line: String = line.trim().chars().take(MAX_LINE_CHARS).collect();
                lines.push(format!("{}:{number}: {line}", shown(&path)));
            }
        }
    }
    Ok(Found { lines, is_partial: false })
}
