//! An account's live and past handoffs, and the chats that it knows.

use askama::Template;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use baton_handoff::roll::{self, Filter, Handoff, Liveness};
use baton_handoff::{requests, tally};

use super::{LineUser, Opened, Shown};
use crate::frame::{Query, Reply, Routes, Submission, Viewer, render, saying, stay};

const PAGE: usize = 50;

pub fn routes() -> Routes {
    Routes::new()
        .route("/accounts/{account}/handoffs", get(page))
        .route("/accounts/{account}/handoffs/end", post(end))
        .route("/accounts/{account}/handoffs/name", get(name))
}

#[derive(Template)]
#[template(path = "accounts/handoffs.html")]
struct HandoffsPage {
    v: Viewer,
    account: Shown,
    live_count: i64,
    live: Vec<Handoff>,
    past: Vec<Handoff>,
}

#[derive(Template)]
#[template(source = "{{ name }}", ext = "html")]
struct Name {
    name: String,
}

/// Both lists start at their newest, unless `before` turns the page of the one that `state` names.
async fn page(Opened(v, record): Opened, Query(wanted): Query<Filter>) -> Reply {
    let [live, past] = [Liveness::Live, Liveness::Ended].map(|state| {
        let before = wanted.before.filter(|_| wanted.state == Some(state));
        Filter { state: Some(state), limit: Some(PAGE as u32), before, user_id: None }
    });
    let (live, past) =
        tokio::try_join!(roll::list(&v.backend, &record, &live), roll::list(&v.backend, &record, &past))?;
    let live_count = tally::live(&v.backend, Some(std::slice::from_ref(&record.webhook_id))).await?;
    render(HandoffsPage { account: Shown::of(&v, record).await?, v, live_count, live, past })
}

async fn end(Opened(v, record): Opened, Submission(user): Submission<LineUser>) -> Reply {
    let answer = requests::end(&v.backend, &record, &user.user_id).await?;
    saying(if answer.handoff.is_some() { "handoff-ended" } else { "queued" }, stay())
}

/// Baton stores no names, so a page asks LINE for each one as it comes into view.
async fn name(Opened(v, record): Opened, Query(user): Query<LineUser>) -> Reply {
    match record.account().line(&v.backend).user_name(&user.user_id).await {
        Ok(name) => render(Name { name }),
        Err(_) => Ok(axum::http::StatusCode::NO_CONTENT.into_response()),
    }
}

fn older(state: &str, handoffs: &[Handoff]) -> Option<String> {
    handoffs.get(PAGE - 1).map(|last| format!("?state={state}&before={}", last.id))
}
