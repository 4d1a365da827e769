//! Chat: the sessions, one session, and its answer as it is written.

use std::time::Duration;

use askama::Template;
use axum::routing::{get, post};
use baton_api::frame::{EventStream, typed};
use baton_chat::session::{self, Page, Session, SessionFields};
use baton_chat::{Event, Question};
use futures::{StreamExt, TryStreamExt};
use serde_json::json;

use crate::frame::{Form, Id, Path, Query, Reply, Routes, Submission, Viewer, go_to, markdown, render, saying, stay};
use crate::models;

const PAGE: usize = 30;
const TITLE_LENGTH: usize = 60;
/// The whole answer is rendered each time, so this bounds the cost of following a long one.
const REDRAW_PAUSE: Duration = Duration::from_millis(60);

pub fn routes() -> Routes {
    Routes::new()
        .route("/chat", get(list).post(start))
        .route("/chat/{id}", get(open).post(ask))
        .route("/chat/{id}/answer", get(follow))
        .route("/chat/{id}/stop", post(stop))
        .route("/chat/{id}/delete", post(delete))
}

#[derive(Template)]
#[template(path = "chat/list.html")]
struct ListPage {
    v: Viewer,
    form: Form,
    sessions: Vec<Session>,
    older: Option<String>,
}

#[derive(Template)]
#[template(path = "chat/session.html")]
struct SessionPage {
    v: Viewer,
    form: Form,
    session: Session,
}

async fn list(v: Viewer, Query(page): Query<Page>) -> Reply {
    let sessions = session::headings(&v.backend, v.user.id, page.before, PAGE as i64).await?;
    let older = sessions.get(PAGE - 1).map(|last| format!("?before={}", last.id));
    render(ListPage { form: Form::empty(&v), v, sessions, older })
}

/// A first message that is refused leaves no empty session behind.
async fn start(v: Viewer, Submission(mut form): Submission) -> Reply {
    let question: Question = typed(form.clone())?;
    models::spell_out(&mut form);
    let title = question.message.trim().lines().next().map(|line| line.chars().take(TITLE_LENGTH).collect());
    let id = session::create(&v.backend, v.user.id, SessionFields { title, ..typed(form)? }).await?.id;
    if let Err(refusal) = baton_chat::ask(&v.backend, v.user.id, id, question).await {
        session::delete(&v.backend, v.user.id, id).await?;
        return Err(refusal.into());
    }
    go_to(format!("/chat/{id}"))
}

async fn open(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    render(SessionPage { session: session::get(&v.backend, v.user.id, id).await?, form: Form::empty(&v), v })
}

async fn ask(v: Viewer, Path(Id(id)): Path<Id>, Submission(question): Submission<Question>) -> Reply {
    baton_chat::ask(&v.backend, v.user.id, id, question).await?;
    go_to(format!("/chat/{id}"))
}

/// Each event holds all of the answer so far, as HTML, and says whether it is the last.
async fn follow(v: Viewer, Path(Id(id)): Path<Id>, stream: EventStream) -> Reply {
    let mut text = String::new();
    let drawings = baton_chat::follow(v.backend, v.user.id, id, None, None).await?.map_ok(move |(cursor, event)| {
        match &event {
            Event::Chunk { content, .. } => text.push_str(content),
            Event::Reset { .. } => text.clear(),
            Event::Done { .. } | Event::Error { .. } => {}
        }
        let is_last = matches!(event, Event::Done { .. } | Event::Error { .. });
        (cursor, json!({ "html": markdown(&text).0, "done": is_last }))
    });
    let paced = drawings.then(async |drawing| {
        tokio::time::sleep(REDRAW_PAUSE).await;
        drawing
    });
    Ok(stream.send(paced))
}

async fn stop(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    if let Some(answer) = session::get(&v.backend, v.user.id, id).await?.generation {
        baton_chat::cancel(&v.backend, v.user.id, id, &answer.assistant_message_id).await?;
    }
    stay()
}

async fn delete(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    session::delete(&v.backend, v.user.id, id).await?;
    saying("deleted", go_to("/chat"))
}
