//! The inbox, and the counts in the menu.

use askama::Template;
use axum::routing::{get, post};
use baton_inbox::{Filter, Notification};

use crate::frame::{Id, Path, Query, Reply, Routes, Viewer, render, stay};

const PAGE: usize = 50;

pub fn routes() -> Routes {
    Routes::new()
        .route("/inbox", get(page))
        .route("/inbox/counts", get(async |v: Viewer| render(Counts { v })))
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

#[derive(Template)]
#[template(path = "parts/counts.html")]
struct Counts {
    v: Viewer,
}

async fn page(v: Viewer, Query(filter): Query<Filter>) -> Reply {
    let filter = Filter { limit: Some(PAGE as i64), ..filter };
    let notifications = baton_inbox::list(&v.backend, v.user.id, filter).await?;
    let older = notifications.get(PAGE - 1).map(|last| format!("?before={}", last.created_at));
    render(Inbox { v, notifications, older })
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
