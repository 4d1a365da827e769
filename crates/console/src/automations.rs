//! Automations: the list, and what can be done to one without opening its form.

mod calendar;
mod editor;
mod runs;
mod triggers;

use askama::Template;
use axum::routing::{get, post};
use baton_automation::run::{self, Request, Run, Source};
use baton_automation::{Automation, edit, webhook};

use crate::frame::{Id, Path, Query, Reply, Routes, Search, Viewer, go_to, render, saying, stay};

pub use triggers::describe;

pub fn routes() -> Routes {
    Routes::new()
        .route("/automations", get(list))
        .route("/automations/{id}/run", post(run_now))
        .route("/automations/{id}/pause", post(pause))
        .route("/automations/{id}/resume", post(resume))
        .route("/automations/{id}/delete", post(delete))
        .route("/automations/{id}/webhook/enable", post(enable_webhook))
        .route("/automations/{id}/webhook/disable", post(disable_webhook))
        .merge(calendar::routes())
        .merge(editor::routes())
        .merge(runs::routes())
}

/// The name of a run's automation.
pub fn name_in<'a>(automations: &'a [Automation], run: &Run) -> &'a str {
    automations.iter().find(|automation| automation.id == run.automation_id).map_or("", |found| &found.name)
}

#[derive(Template)]
#[template(path = "automations/list.html")]
struct ListPage {
    v: Viewer,
    search: Search,
    automations: Vec<Automation>,
}

#[derive(Template)]
#[template(path = "automations/secret.html")]
struct Secret {
    v: Viewer,
    secret: String,
    curl: String,
}

/// By name, so that a row stays in its place when it is paused.
async fn list(v: Viewer, Query(search): Query<Search>) -> Reply {
    let mut automations = baton_automation::list(&v.backend, v.user.id).await?;
    automations.retain(|automation| search.finds(&automation.name));
    automations.sort_by_cached_key(|automation| (automation.name.to_lowercase(), automation.created_at));
    render(ListPage { v, search, automations })
}

async fn run_now(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    run::fire(&v.backend, v.user.id, id, Request { source: Source::Manual, key: None, payload: None }).await?;
    saying("run-started", go_to(format!("/automations/runs?automationId={id}")))
}

async fn pause(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    edit::pause(&v.backend, v.user.id, id).await?;
    saying("paused", stay())
}

async fn resume(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    edit::resume(&v.backend, v.user.id, id).await?;
    saying("resumed", stay())
}

async fn delete(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    edit::delete(&v.backend, v.user.id, id).await?;
    saying("deleted", go_to("/automations"))
}

async fn enable_webhook(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    let secret = webhook::enable(&v.backend, v.user.id, id).await?;
    let url = v.url(&format!("/api/automations/{id}/webhook"));
    let curl = format!(r#"curl -X POST '{url}' -H 'Authorization: Bearer {secret}' -d '{{"hello":"world"}}'"#);
    render(Secret { v, secret, curl })
}

async fn disable_webhook(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    webhook::disable(&v.backend, v.user.id, id).await?;
    saying("webhook-disabled", stay())
}

/// Why a run failed.
pub fn cause(v: &Viewer, run: &Run) -> String {
    let code = run.error.as_deref().unwrap_or_default();
    v.cause(code, run.error_detail.as_deref().unwrap_or(code))
}
