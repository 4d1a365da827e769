//! Work: the tasks, and a task's transcript, files, preview and routines.

use askama::Template;
use axum::routing::{get, post};
use baton_api::frame::typed;
use baton_automation::Automation;
use baton_error::Result;
use baton_work::files::{self, File, Listing};
use baton_work::start::{self, NewRun};
use baton_work::storage::{self, Storage};
use baton_work::task::{self, Summary};
use baton_work::transcript::{self, Page};
use baton_work::{policy, preview, run};
use serde::Deserialize;
use uuid::Uuid;

use crate::frame::{Form, Id, Options, Path, Query, Reply, Routes, Submission, Viewer, go_to, render, saying, stay};
use crate::models;

const PAGE: usize = 50;

pub fn routes() -> Routes {
    Routes::new()
        .route("/work", get(list).post(create))
        .route("/work/{id}", get(open).post(go_on))
        .route("/work/{id}/files", get(browse))
        .route("/work/{id}/preview", get(show_preview).post(start_preview))
        .route("/work/{id}/preview/stop", post(stop_preview))
        .route("/work/{id}/cancel", post(cancel))
        .route("/work/{id}/delete", post(delete))
}

#[derive(Template)]
#[template(path = "work/list.html")]
struct ListPage {
    v: Viewer,
    form: Form,
    policies: Options,
    storage: Storage,
    tasks: Vec<Summary>,
    older: Option<String>,
}

/// What all pages of a task show around their own part.
struct Panel {
    path: String,
    task: Summary,
    routines: Vec<Automation>,
}

#[derive(Template)]
#[template(path = "work/transcript.html")]
struct TranscriptPage {
    v: Viewer,
    panel: Panel,
    form: Form,
    transcript: Page,
}

#[derive(Template)]
#[template(path = "work/files.html")]
struct FilesPage {
    v: Viewer,
    panel: Panel,
    listing: Listing,
    /// The file that was asked for, or why it cannot be shown.
    file: Option<Result<File, String>>,
}

#[derive(Template)]
#[template(path = "work/preview.html")]
struct PreviewPage {
    v: Viewer,
    panel: Panel,
    form: Form,
}

#[derive(Deserialize)]
struct Location {
    #[serde(default)]
    folder: String,
    file: Option<String>,
}

async fn list(v: Viewer, Query(filter): Query<task::Filter>) -> Reply {
    let (backend, member) = (&v.backend, v.member().await?);
    let (tasks, policies, storage) = tokio::try_join!(
        task::list(backend, member, task::Filter { limit: Some(PAGE as i64), ..filter }),
        policy::list(backend, member),
        storage::get(backend, member),
    )?;
    let policies = policies.into_iter().map(|policy| (policy.id.to_string(), policy.name)).collect();
    let older = tasks.get(PAGE - 1).map(|last| format!("?before={}", last.id));
    render(ListPage { form: Form::empty(&v), v, policies, storage, tasks, older })
}

async fn create(v: Viewer, Submission(mut form): Submission) -> Reply {
    models::spell_out(&mut form);
    let task = start::task(&v.backend, v.member().await?, typed(form)?).await?;
    go_to(format!("/work/{}", task.summary.id))
}

async fn open(v: Viewer, Path(Id(id)): Path<Id>, Query(filter): Query<transcript::Filter>) -> Reply {
    // The task is read first, so that one seen to have ended has all its messages.
    let panel = Panel::of(&v, id).await?;
    let transcript = transcript::page(&v.backend, v.member().await?, id, filter).await?;
    render(TranscriptPage { form: Form::empty(&v), v, panel, transcript })
}

async fn go_on(v: Viewer, Path(Id(id)): Path<Id>, Submission(new): Submission<NewRun>) -> Reply {
    start::run(&v.backend, v.member().await?, id, new).await?;
    go_to(format!("/work/{id}"))
}

async fn browse(v: Viewer, Path(Id(id)): Path<Id>, Query(Location { folder, file }): Query<Location>) -> Reply {
    let member = v.member().await?;
    let listing = files::list(&v.backend, member, id, folder).await?;
    let file = match file {
        Some(path) => Some(files::read(&v.backend, member, id, path).await.map_err(|error| v.explain(&error.into()))),
        None => None,
    };
    render(FilesPage { panel: Panel::of(&v, id).await?, v, listing, file })
}

async fn show_preview(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    render(PreviewPage { panel: Panel::of(&v, id).await?, form: Form::empty(&v), v })
}

async fn start_preview(v: Viewer, Path(Id(id)): Path<Id>, Submission(start): Submission<preview::Start>) -> Reply {
    preview::start(&v.backend, v.member().await?, id, preview::Start { reopen: true, ..start }).await?;
    stay()
}

async fn stop_preview(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    preview::stop(&v.backend, v.member().await?, id).await?;
    stay()
}

async fn cancel(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    run::cancel(&v.backend, v.member().await?, id).await?;
    stay()
}

async fn delete(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    task::delete(&v.backend, v.member().await?, id).await?;
    saying("deleted", go_to("/work"))
}

impl Panel {
    async fn of(v: &Viewer, id: Uuid) -> Result<Self> {
        let task = task::summary(&v.backend, v.member().await?, id).await?;
        let mut routines = baton_automation::list(&v.backend, v.user.id).await?;
        routines.retain(|automation| automation.work.work_task_id == Some(id));
        Ok(Self { path: format!("/work/{id}"), task, routines })
    }

    fn page(&self, name: &str) -> String {
        format!("{}/{name}", self.path)
    }
}

impl FilesPage {
    fn parent(&self) -> Option<&str> {
        let path = self.listing.path.trim_matches('/');
        (!path.is_empty()).then(|| path.rsplit_once('/').map_or("", |(parent, _)| parent))
    }
}

fn size(bytes: &u64) -> String {
    bytesize::ByteSize(*bytes).to_string()
}
