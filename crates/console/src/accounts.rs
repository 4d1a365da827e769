//! LINE accounts: the list, adding one, and its guided set-up.

mod agents;
mod handoffs;
mod replies;

use askama::Template;
use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use axum::routing::{get, post};
use baton_account::check::{self, Report};
use baton_account::{AccountFields, AccountView, Record, manage};
use baton_api::Api;
use baton_api::frame::{Refusal, typed};
use baton_error::Result;
use baton_handoff::erasure::{self, Erasure};
use serde::Deserialize;
use serde_json::Value;

use crate::frame::{Form, Options, Reply, Routes, Submission, Viewer, go_to, render, saying, stay};

pub fn routes() -> Routes {
    Routes::new()
        .route("/accounts", get(list))
        .route("/accounts/new", get(async |v: Viewer| render(NewPage { form: Form::empty(&v), v })).post(create))
        .route("/accounts/erase", post(erase))
        .route("/accounts/{account}", get(set_up).post(change))
        .route("/accounts/{account}/check", post(run_check))
        .route("/accounts/{account}/delete", post(delete))
        .merge(agents::routes())
        .merge(handoffs::routes())
        .merge(replies::routes())
}

/// The viewer's accounts, by `lineOaId`.
pub async fn options(v: &Viewer) -> Result<Options> {
    let records = manage::list(&v.backend, &v.user).await?;
    Ok(records.iter().map(|record| (record.line_oa_id.to_string(), record.name().into())).collect())
}

/// The account that the path names, and someone who may use it.
struct Opened(Viewer, Record);

/// What the pages of an account show of it.
struct Shown {
    name: String,
    path: String,
    view: AccountView,
    form: Form,
}

#[derive(Template)]
#[template(path = "accounts/list.html")]
struct ListPage {
    v: Viewer,
    accounts: Vec<AccountView>,
    form: Form,
}

#[derive(Template)]
#[template(path = "accounts/new.html")]
struct NewPage {
    v: Viewer,
    form: Form,
}

#[derive(Template)]
#[template(path = "accounts/set_up.html")]
struct SetUpPage {
    v: Viewer,
    account: Shown,
}

#[derive(Template)]
#[template(path = "accounts/check.html")]
struct Checked {
    v: Viewer,
    report: Report,
}

#[derive(Template)]
#[template(path = "accounts/erased.html")]
struct Erased {
    v: Viewer,
    erasure: Erasure,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LineUser {
    user_id: String,
}

async fn list(v: Viewer) -> Reply {
    let accounts = AccountView::of_all(&v.backend, manage::list(&v.backend, &v.user).await?, None).await?;
    render(ListPage { form: Form::empty(&v), v, accounts })
}

async fn create(v: Viewer, Submission(fields): Submission<AccountFields>) -> Reply {
    let record = manage::create(&v.backend, &v.user, &fields).await?;
    saying("account-added", go_to(format!("/accounts/{}", record.line_oa_id)))
}

async fn set_up(Opened(v, record): Opened) -> Reply {
    render(SetUpPage { account: Shown::of(&v, record).await?, v })
}

async fn change(Opened(v, record): Opened, Submission(fields): Submission<Value>) -> Reply {
    manage::change(&v.backend, &v.user, record.line_oa_id, &typed(fields)?).await?;
    saying("saved", stay())
}

async fn run_check(Opened(v, record): Opened) -> Reply {
    render(Checked { report: check::check(&v.backend, &record, v.public_url.as_ref()).await, v })
}

async fn delete(Opened(v, record): Opened) -> Reply {
    manage::delete(&v.backend, &v.user, record.line_oa_id).await?;
    saying("deleted", go_to("/accounts"))
}

async fn erase(v: Viewer, Submission(user): Submission<LineUser>) -> Reply {
    render(Erased { erasure: erasure::erase(&v.backend, &v.user, &user.user_id).await?, v })
}

impl Shown {
    async fn of(v: &Viewer, record: Record) -> Result<Self> {
        let (name, path) = (record.name().into(), format!("/accounts/{}", record.line_oa_id));
        let view = AccountView::of(&v.backend, record, v.public_url.as_ref()).await?;
        Ok(Self { name, path, form: Form::new(v, &view), view })
    }

    fn page(&self, name: &str) -> String {
        format!("{}/{name}", self.path)
    }
}

impl FromRequestParts<Api> for Opened {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, api: &Api) -> Result<Self, Refusal> {
        let v = Viewer::from_request_parts(parts, api).await?;
        let steps = RawPathParams::from_request_parts(parts, api).await.ok();
        let id = steps.and_then(|steps| steps.iter().next()?.1.parse().ok());
        let record = manage::get(&v.backend, &v.user, id.unwrap_or(-1)).await?;
        Ok(Self(v, record))
    }
}
