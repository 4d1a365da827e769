//! The form that makes or changes an automation, and the parts of it that load as one types.

use askama::Template;
use axum::routing::{get, post};
use baton_account::manage;
use baton_api::frame::{Refusal, typed};
use baton_automation::{Automation, Draft, Schedule, Trigger, edit};
use baton_error::{Error, Result};
use baton_responder::chats::{self, KnownChat};
use baton_work::{policy, task};
use baton_zone::Zone;
use chrono::{DateTime, Utc};
use serde::Deserialize;
use serde_json::{Value, json};
use uuid::Uuid;

use super::triggers;
use crate::frame::{
    Form, Id, Locale, Options, Path, Query, Reply, Routes, Submission, Viewer, go_to, render, saying, stay,
};
use crate::{accounts, models};

pub fn routes() -> Routes {
    Routes::new()
        .route("/automations/new", get(new).post(create))
        .route("/automations/occurrences", post(occurrences))
        .route("/automations/recipients", post(recipients))
        .route("/automations/{id}", get(open).post(update))
}

#[derive(Template)]
#[template(path = "automations/editor.html")]
struct Editor {
    v: Viewer,
    /// None for a new one.
    saved: Option<Automation>,
    form: Form,
    accounts: Options,
    tasks: Options,
    policies: Options,
}

#[derive(Template)]
#[template(path = "automations/occurrences.html")]
struct Occurrences {
    v: Locale,
    /// Or why there are none.
    next: Result<Vec<DateTime<Utc>>, String>,
}

#[derive(Template)]
#[template(path = "automations/recipients.html")]
struct Recipients {
    v: Viewer,
    chats: Vec<KnownChat>,
}

#[derive(Deserialize)]
struct Start {
    template: Option<String>,
    /// For a routine.
    task: Option<Uuid>,
}

async fn new(v: Viewer, Query(Start { template, task }): Query<Start>) -> Reply {
    let template = template.unwrap_or_default();
    let trigger = match &*template {
        "brief" => json!({ "kind": "daily", "hour": 7, "minute": 30 }),
        "digest" => json!({ "kind": "daily", "hour": 8, "minute": 0 }),
        "review" => json!({ "kind": "weekly", "dayOfWeek": 5, "hour": 16, "minute": 0 }),
        "report" => json!({ "kind": "monthly", "dayOfMonth": 1, "hour": 9, "minute": 0 }),
        _ => json!({ "kind": "daily", "hour": 9, "minute": 0 }),
    };
    let values = json!({
        "name": v.find(format!("template.name.{template}")),
        "instructions": v.find(format!("template.instructions.{template}")),
        "triggers": [trigger],
        "timezone": v.zone.name(),
        "target": if task.is_some() { "work" } else { "chat" },
        "workTaskId": task,
    });
    show(v, None, values).await
}

async fn open(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    let automation = baton_automation::get(&v.backend, v.user.id, id).await?;
    let mut values = json!(automation);
    values["model"] = models::option(automation.provider.as_deref(), automation.model.as_deref()).into();
    if values["input"]["hasAuthorization"] == true {
        values["secretsSet"] = json!(["input.authorization"]);
    }
    show(v, Some(automation), values).await
}

async fn show(v: Viewer, saved: Option<Automation>, mut values: Value) -> Reply {
    triggers::to_form(&v.backend, &mut values);
    let (mut tasks, mut policies) = (Options::new(), Options::new());
    if v.menu.has_work {
        let member = v.member().await?;
        tasks.extend(task::titles(&v.backend, member).await?.into_iter().map(|(id, title)| (id.to_string(), title)));
        policies.extend(policy::list(&v.backend, member).await?.into_iter().map(|it| (it.id.to_string(), it.name)));
    }
    render(Editor { form: Form::new(&v, values), accounts: accounts::options(&v).await?, v, saved, tasks, policies })
}

async fn create(v: Viewer, Submission(form): Submission) -> Reply {
    let automation = edit::create(&v.backend, v.user.id, &draft(&v, form)?).await?;
    saying("saved", go_to(format!("/automations/{}", automation.id)))
}

async fn update(v: Viewer, Path(Id(id)): Path<Id>, Submission(form): Submission) -> Reply {
    edit::update(&v.backend, v.user.id, id, &draft(&v, form)?).await?;
    saying("saved", stay())
}

fn draft(v: &Viewer, mut form: Value) -> Result<Draft> {
    triggers::from_form(&v.backend, &mut form)?;
    let choice = models::chosen(&form["model"]);
    (form["model"], form["provider"]) = (json!(choice.model), json!(choice.provider));
    if form["dropAuthorization"] == true && form["input"].is_object() {
        form["input"]["authorization"] = Value::Null;
    }
    // An update keeps what it does not name.
    form["input"] = form["input"].take();
    if form["deliverTo"]["lineOaId"].is_null() {
        form["deliverTo"] = Value::Null;
    }
    typed(form)
}

async fn occurrences(v: Viewer, form: Result<Submission, Refusal>) -> Reply {
    let (zone, next) = match form.and_then(|Submission(form)| Ok(next_runs(&v, form)?)) {
        Ok((zone, times)) => (zone, Ok(times)),
        Err(refusal) => (v.zone, Err(v.explain(&refusal))),
    };
    render(Occurrences { v: Locale { zone, ..v.locale }, next })
}

fn next_runs(v: &Viewer, mut form: Value) -> Result<(Zone, Vec<DateTime<Utc>>)> {
    let name = form["timezone"].as_str().filter(|name| !name.trim().is_empty());
    if name.is_some_and(|name| Zone::named(name).is_none()) {
        return Err(Error::invalid("timezone", v.say("editor.unknown-zone")));
    }
    let zone = baton_automation::zone(&v.backend, name);
    triggers::from_form(&v.backend, &mut form)?;
    Ok((zone, Schedule::new(&Trigger::parse_all(&form["triggers"])?, zone).after(Utc::now()).take(5).collect()))
}

async fn recipients(v: Viewer, Submission(form): Submission) -> Reply {
    let mut known = Vec::new();
    if let Some(id) = form["deliverTo"]["lineOaId"].as_i64() {
        let account = manage::get(&v.backend, &v.user, id).await?;
        known = chats::list(&v.backend, &account, &chats::Filter::default()).await?;
        chats::name(&v.backend, &account, &mut known).await;
    }
    render(Recipients { v, chats: known })
}
