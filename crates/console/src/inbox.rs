//! The inbox, and the stream that tells every page of an arrival.

use askama::Template;
use axum::extract::State;
use axum::routing::{get, post};
use baton_api::frame::{Caller, EventStream};
use baton_backend::Backend;
use baton_inbox::{Content, Filter, Notification};
use futures::{StreamExt, TryStreamExt};

use crate::frame::{Id, Locale, Path, Query, Reply, Routes, Viewer, render, stay};

const PAGE: usize = 50;

pub fn routes() -> Routes {
    Routes::new()
        .route("/inbox", get(page))
        .route("/inbox/arrivals", get(arrivals))
        .route("/inbox/read", post(read_all))
        .route("/inbox/{id}/read", post(read))
        .route("/inbox/{id}/delete", post(delete))
}

#[derive(Template)]
#[template(path = "inbox.html")]
struct Inbox {
    v: Viewer,
    notifications: Vec<Notification>,
    older: Option<String>,
}

async fn page(v: Viewer, Query(filter): Query<Filter>) -> Reply {
    let filter = Filter { limit: Some(PAGE as i64), ..filter };
    let mut notifications = baton_inbox::list(&v.backend, v.user.id, filter).await?;
    notifications.iter_mut().for_each(|notification| reword(&v, notification));
    let older = notifications.get(PAGE - 1).map(|last| format!("?before={}", last.created_at));
    render(Inbox { v, notifications, older })
}

/// A notification is stored as the API gives it, in English.
fn reword(v: &Locale, Notification { kind, content, .. }: &mut Notification) {
    let Content { title, body, href } = content;
    if kind == "automation-failed" {
        let cause = |body: String| body.split_once(": ").map(|(code, detail)| v.cause(code, detail)).unwrap_or(body);
        (*title, *body) = (v.translate(&title), body.take().map(cause));
        *href = Some("/automations/runs?status=failed".into());
    } else {
        let about_account = title.rsplit_once(": ").map(|(name, fault)| format!("{name}: {}", v.translate(fault)));
        *title = about_account.unwrap_or_else(|| v.translate(&title));
        *body = body.take().map(|body| v.advise(body));
    }
}

/// The first event is the count of the unread, by which a page sees whether it has missed any. An arrival is a `null`.
async fn arrivals(State(backend): State<Backend>, Caller(user): Caller, stream: EventStream) -> Reply {
    let arrivals = baton_inbox::follow(backend.clone(), user.id, None).await?.map_ok(|new| (new.position, None));
    let unread = baton_inbox::unread_count(&backend, user.id).await?;
    Ok(stream.send(futures::stream::iter([Ok((0, Some(unread)))]).chain(arrivals)))
}

async fn read_all(v: Viewer) -> Reply {
    baton_inbox::mark_read(&v.backend, v.user.id, None).await?;
    stay()
}

async fn read(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    baton_inbox::mark_read(&v.backend, v.user.id, Some(id)).await?;
    stay()
}

async fn delete(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    baton_inbox::delete(&v.backend, v.user.id, id).await?;
    stay()
}
