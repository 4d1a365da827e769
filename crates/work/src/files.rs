//! A task's files, for its owner.

use baton_backend::Backend;
use baton_error::Result;
use baton_sandbox::{EntryKind, Workspace};
use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Member, storage, task};

#[derive(Serialize, ToSchema)]
#[schema(as = WorkListing)]
pub struct Listing {
    pub path: String,
    /// Folders first, then by name.
    pub entries: Vec<Entry>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkFileEntry)]
pub struct Entry {
    pub name: String,
    pub path: String,
    /// `directory`, `file` or `other`.
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub size: u64,
    pub modified_at: i64,
}

#[derive(Serialize, ToSchema)]
#[schema(as = WorkFile)]
pub struct File {
    pub path: String,
    pub content: String,
    pub size: usize,
}

pub async fn list(backend: &Backend, member: Member, task_id: Uuid, path: String) -> Result<Listing> {
    let entries = open(backend, member, task_id).await?.1.list(&path).await?.into_iter().map(|entry| {
        let kind = match entry.kind {
            EntryKind::Directory => "directory",
            EntryKind::File => "file",
            EntryKind::Other => "other",
        };
        // A command can set any time at all.
        let since_epoch = entry.modified.duration_since(DateTime::<Utc>::UNIX_EPOCH.into()).unwrap_or_default();
        let modified_at = since_epoch.as_millis().try_into().unwrap_or(i64::MAX);
        Entry { name: entry.name, path: entry.path, kind, size: entry.size, modified_at }
    });
    Ok(Listing { entries: entries.collect(), path })
}

pub async fn read(backend: &Backend, member: Member, task_id: Uuid, path: String) -> Result<File> {
    let content = open(backend, member, task_id).await?.1.read(&path).await?;
    Ok(File { path, size: content.len(), content })
}

pub async fn write(backend: &Backend, member: Member, task_id: Uuid, path: String, content: String) -> Result<File> {
    let (task, workspace) = open(backend, member, task_id).await?;
    workspace.write(&path, content.clone(), storage::limits(backend, &task).await?.workspace_bytes).await?;
    storage::measure(backend, task_id, &workspace).await?;
    Ok(File { path, size: content.len(), content })
}

async fn open(backend: &Backend, member: Member, task_id: Uuid) -> Result<(task::Stored, Workspace)> {
    let task = task::Stored::find(&backend.db, member.id, task_id).await?;
    let workspace = storage::workspace(backend, &task)?;
    Ok((task, workspace))
}
