//! A page with a LINE user's phone beside an agent's desk. It polls for the scene, and posts actions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::Redirect;
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use baton_kit::chatwoot::{Kind, Message};
use baton_kit::{Listener, Port, Via};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::stage::{Action, Actor, Refusal, Stage, buttons};
use crate::{FOLDER, terminal};

const USUAL_PORT: u16 = 8081;

/// Serves the page and the terminal commands until it is dropped.
pub struct Playground(Listener);

impl Playground {
    pub fn serve(stage: Arc<Stage>, sign_in_link: &str) -> Self {
        let console = Redirect::to(sign_in_link);
        let page = Router::new()
            .route("/", file("text/html; charset=utf-8", include_str!("playground/index.html")))
            .route("/style.css", file("text/css", include_str!("playground/style.css")))
            .route("/script.js", file("text/javascript", include_str!("playground/script.js")))
            .route("/console", get(console))
            .route("/scene", get(scene))
            .route("/play", post(play));
        let router = page.with_state(stage.clone()).merge(terminal::router(stage));
        let listener = Listener::serve_on(Port::claim(USUAL_PORT).unwrap_or_else(Port::reserve), router);
        std::fs::write(address_file(), listener.url()).unwrap();
        Self(listener)
    }

    pub fn url(&self) -> String {
        self.0.url()
    }
}

impl Drop for Playground {
    fn drop(&mut self) {
        std::fs::remove_file(address_file()).ok();
    }
}

pub fn address_file() -> PathBuf {
    Path::new(FOLDER).join("playground")
}

fn file(kind: &'static str, text: &'static str) -> MethodRouter<Arc<Stage>> {
    get(([(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, "default-src 'self'; img-src data:")], text))
}

async fn play(State(stage): State<Arc<Stage>>, Json((name, action)): Json<(String, Action)>) -> Result<(), Refusal> {
    match stage.play(&name, action).await? {
        Some(sent) if sent.status != 200 => Err((StatusCode::BAD_GATEWAY, "The gateway did not take that message.")),
        _ => Ok(()),
    }
}

#[derive(Deserialize)]
struct Viewer {
    name: String,
}

async fn scene(State(stage): State<Arc<Stage>>, Query(viewer): Query<Viewer>) -> Json<Value> {
    let actor = stage.actor(&viewer.name);
    let conversations = stage.account.inbox.conversations_of(&actor.user);
    Json(json!({
        "phone": phone(&actor),
        // Read after the messages, which are sent after the mode has changed.
        "isWithAgent": stage.is_with_agent(&actor.user).await,
        "buttons": buttons(&actor.user),
        "bot": stage.account.bot.texts_from(&actor.user.id),
        "desk": Vec::from_iter(conversations.iter().flat_map(|it| &it.messages).map(on_desk)),
        "status": conversations.last().map(|newest| &newest.status),
    }))
}

/// What the user wrote and received, in order.
fn phone(actor: &Actor) -> Vec<Value> {
    let said = actor.said.iter().map(|(place, text)| (*place, json!({"kind": "own", "text": text})));
    let received = actor.user.received().into_iter().enumerate().map(|(place, message)| {
        let kind = if message.via == Via::Chatwoot { "agent" } else { "other" };
        (place, json!({"kind": kind, "text": message.text()}))
    });
    let mut lines: Vec<_> = said.chain(received).collect();
    lines.sort_by_key(|(place, _)| *place);
    lines.into_iter().map(|(_, line)| line).collect()
}

fn on_desk(message: &Message) -> Value {
    let kind = match message.kind {
        Kind::Incoming => "other",
        Kind::Outgoing | Kind::Template => "own",
        Kind::Note => "note",
        Kind::Activity => "activity",
    };
    // Chatwoot reads Markdown, so it shows no fence.
    let lines = message.content.lines().filter(|line| message.kind != Kind::Note || !line.starts_with("```"));
    json!({"kind": kind, "text": Vec::from_iter(lines).join("\n")})
}
