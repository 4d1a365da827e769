//! An admin's settings: users, providers, and Work's access and policies.

use askama::Template;
use axum::routing::{get, post};
use baton_api::frame::typed;
use baton_error::Error;
use baton_model::{catalog, provider};
use baton_user::roster::{self, Filter, NewUser, UserChange};
use baton_user::{User, password};
use baton_work::{access, capabilities, policy};
use serde_json::json;

use super::ShownOnce;
use crate::frame::{Admin, Form, Id, Path, Query, Reply, Routes, Search, Submission, Viewer, render, saying, stay};

const PAGE: usize = 50;

pub fn routes() -> Routes {
    Routes::new()
        .route("/settings/users", get(users).post(add_user))
        .route("/settings/users/{id}", post(change_user))
        .route("/settings/users/{id}/link", post(link_user))
        .route("/settings/users/{id}/delete", post(delete_user))
        .route("/settings/providers", get(providers).post(add_provider))
        .route("/settings/providers/{id}", post(save_provider))
        .route("/settings/providers/{id}/check", post(check_provider))
        .route("/settings/providers/{id}/delete", post(delete_provider))
        .route("/settings/work", get(work).post(set_access))
        .route("/settings/work/sandbox", get(sandbox))
        .route("/settings/work/policies", post(add_policy))
        .route("/settings/work/policies/{id}", post(save_policy))
        .route("/settings/work/policies/{id}/delete", post(delete_policy))
}

#[derive(Template)]
#[template(path = "settings/users.html")]
struct UsersPage {
    v: Viewer,
    form: Form,
    search: Search,
    users: Vec<User>,
}

#[derive(Template)]
#[template(path = "settings/providers.html")]
struct ProvidersPage {
    v: Viewer,
    blank: Form,
    providers: Vec<Form>,
}

#[derive(Template)]
#[template(path = "settings/work.html")]
struct WorkPage {
    v: Viewer,
    access: Form,
    blank: Form,
    policies: Vec<Form>,
}

#[derive(Template)]
#[template(path = "settings/verdict.html")]
struct Verdict {
    verdict: Result<String, String>,
}

async fn users(Admin(v): Admin, Query(search): Query<Search>, Query(filter): Query<Filter>) -> Reply {
    let users = roster::list(&v.backend.db, Filter { limit: Some(PAGE as i64), ..filter }).await?;
    render(UsersPage { form: Form::empty(&v), v, search, users })
}

async fn add_user(Admin(v): Admin, Submission(new): Submission<NewUser>) -> Reply {
    let user = roster::add(&v.backend.db, new).await?;
    link_user(Admin(v), Path(Id(user.id))).await
}

async fn link_user(Admin(v): Admin, Path(Id(id)): Path<Id>) -> Reply {
    let (user, link) = (roster::get(&v.backend.db, id).await?, password::link(&v.backend.db, id, None).await?);
    render(ShownOnce { v: v.locale, about: v.with("users.link-once", user.username), secret: v.url(&link.url) })
}

async fn change_user(Admin(v): Admin, Path(Id(id)): Path<Id>, Submission(change): Submission<UserChange>) -> Reply {
    roster::change(&v.backend.db, id, change).await?;
    saying("saved", stay())
}

async fn delete_user(Admin(v): Admin, Path(Id(id)): Path<Id>) -> Reply {
    roster::delete(&v.backend.db, id).await?;
    saying("deleted", stay())
}

async fn providers(Admin(v): Admin) -> Reply {
    let form = |provider| {
        let mut values = json!(provider);
        values["secretsSet"] = if values["hasApiKey"] == true { json!(["apiKey"]) } else { json!([]) };
        Form::new(&v, values)
    };
    let providers = provider::list(&v.backend).await?.into_iter().map(form).collect();
    render(ProvidersPage { blank: Form::empty(&v), v, providers })
}

/// Saving replaces a provider of the same id, which someone who is adding one does not mean.
async fn add_provider(Admin(v): Admin, Submission(form): Submission) -> Reply {
    let id = form["id"].as_str().unwrap_or_default().trim().to_owned();
    if provider::list(&v.backend).await?.iter().any(|provider| provider.id == id) {
        return Err(Error::invalid("id", "is taken by another provider").into());
    }
    save_provider(Admin(v), Path(id), Submission(form)).await
}

async fn save_provider(Admin(v): Admin, Path(id): Path<String>, Submission(form): Submission) -> Reply {
    provider::save(&v.backend, &id, typed(form)?).await?;
    saying("saved", stay())
}

async fn check_provider(Admin(v): Admin, Path(id): Path<String>) -> Reply {
    let models = catalog::models_of(&v.backend, &id).await?;
    let verdict =
        models.map(|models| v.count("providers.models", models.len())).map_err(|cause| v.translate(cause.to_string()));
    render(Verdict { verdict })
}

async fn delete_provider(Admin(v): Admin, Path(id): Path<String>) -> Reply {
    provider::delete(&v.backend, &id).await?;
    saying("deleted", stay())
}

async fn work(Admin(v): Admin) -> Reply {
    let access = Form::new(&v, access::get(&v.backend.db, v.user.id).await?);
    let policies = policy::list(&v.backend, v.member().await?).await?.iter().map(|it| Form::new(&v, it)).collect();
    render(WorkPage { blank: Form::empty(&v), v, access, policies })
}

/// It loads apart from the page, since it waits for a worker.
async fn sandbox(Admin(v): Admin) -> Reply {
    let reason = capabilities::get(&v.backend, v.member().await?).await?.reason;
    render(Verdict { verdict: reason.map_or_else(|| Ok(v.say("work.sandbox-ready")), |why| Err(v.translate(why))) })
}

#[derive(serde::Deserialize)]
struct AccessChange {
    mode: access::Mode,
}

async fn set_access(Admin(v): Admin, Submission(change): Submission<AccessChange>) -> Reply {
    access::set(&v.backend, change.mode).await?;
    saying("saved", stay())
}

async fn add_policy(Admin(v): Admin, Submission(draft): Submission<policy::Draft>) -> Reply {
    policy::create(&v.backend, draft).await?;
    saying("saved", stay())
}

async fn save_policy(Admin(v): Admin, Path(Id(id)): Path<Id>, Submission(draft): Submission<policy::Draft>) -> Reply {
    policy::replace(&v.backend, id, draft).await?;
    saying("saved", stay())
}

async fn delete_policy(Admin(v): Admin, Path(Id(id)): Path<Id>) -> Reply {
    policy::delete(&v.backend, id).await?;
    saying("deleted", stay())
}
