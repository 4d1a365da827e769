//! The Runs tab.

use askama::Template;
use axum::routing::{get, post};
use baton_automation::Automation;
use baton_automation::run::history::{self, Filter};
use baton_automation::run::{self, Run, summary};
use serde_json::json;

use super::name_in;
use crate::frame::{Chart, Form, Id, Options, Path, Query, Reply, Routes, Viewer, render, stay};

const PAGE: usize = 50;

pub fn routes() -> Routes {
    Routes::new()
        .route("/automations/runs", get(page))
        .route("/automations/runs/seen", post(mark_seen))
        .route("/automations/runs/{id}/cancel", post(cancel))
}

#[derive(Template)]
#[template(path = "automations/runs.html")]
struct RunsPage {
    v: Viewer,
    chart: Chart,
    filter: Form,
    automations: Vec<Automation>,
    runs: Vec<Run>,
    older: Option<String>,
}

async fn page(v: Viewer, Query(wanted): Query<Filter>) -> Reply {
    let filter = Form::new(&v, json!({ "automationId": wanted.automation_id, "status": wanted.status }));
    let (automations, runs) = tokio::try_join!(
        baton_automation::list(&v.backend, v.user.id),
        history::list(&v.backend, v.user.id, Filter { limit: Some(PAGE as u16), ..wanted }),
    )?;
    let (automation, status) = (filter.value("automationId"), filter.value("status"));
    let older = runs.get(PAGE - 1).map(|last| format!("?automationId={automation}&status={status}&before={}", last.id));
    render(RunsPage { chart: Chart::of_runs(&v), v, filter, automations, runs, older })
}

async fn mark_seen(v: Viewer) -> Reply {
    summary::mark_seen(&v.backend, v.user.id).await?;
    stay()
}

async fn cancel(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    run::cancel(&v.backend, v.user.id, id).await?;
    stay()
}

impl RunsPage {
    fn name_of(&self, run: &Run) -> &str {
        name_in(&self.automations, run)
    }

    fn automation_options(&self) -> Options {
        let mut options: Options = self.automations.iter().map(|it| (it.id.to_string(), it.name.clone())).collect();
        options.sort_by_cached_key(|(_, name)| name.to_lowercase());
        options
    }

    fn status_options(&self) -> Options {
        ["queued", "running", "succeeded", "failed"].map(|word| (word.into(), self.v.name("state", word))).into()
    }

    fn duration(&self, run: &Run) -> Option<String> {
        Some(match (run.finished_at? - run.started_at?).as_seconds_f32() {
            seconds @ ..120.0 => self.v.with("runs.seconds", format!("{seconds:.1}")),
            seconds => self.v.with("runs.minutes", (seconds / 60.0).round()),
        })
    }
}
