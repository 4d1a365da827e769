//! `just say` and `just agent`. The simulators live in the process of `just dev`, so these commands ask it to act.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use baton_kit::chatwoot::Kind;
use baton_kit::{Account, LineUser, Listener, Via, event, http, sleep_ms};
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

use crate::FOLDER;

/// An action's effects are taken to be over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(700);
const PATIENCE: Duration = Duration::from_secs(4);

#[derive(Serialize, Deserialize)]
pub enum Action {
    Say(String),
    Reply(String),
    Resolve,
}

/// Has the running `just dev` act for a user, and prints what came of it.
pub async fn ask(user: String, action: Action) -> Result<(), String> {
    let not_running = "`just dev` is not running. Start it in another terminal.";
    let url = std::fs::read_to_string(address_file()).map_err(|_| not_running)?;
    let answer = http().post(url).json(&(user, action)).send().await.map_err(|_| not_running)?;
    let (status, story) = (answer.status(), answer.text().await.map_err(|_| not_running)?);
    if status != StatusCode::OK {
        return Err(story);
    }
    println!("{story}");
    Ok(())
}

/// Answers [`ask`] until it is dropped.
pub struct Playground {
    _listener: Listener,
}

pub fn serve(account: Account, line_is_real: bool) -> Playground {
    let stage = Arc::new(Mutex::new(Stage { account, line_is_real, users: HashMap::new() }));
    let listener = Listener::serve(Router::new().route("/", post(act)).with_state(stage));
    std::fs::write(address_file(), listener.url()).unwrap();
    Playground { _listener: listener }
}

impl Drop for Playground {
    fn drop(&mut self) {
        std::fs::remove_file(address_file()).ok();
    }
}

fn address_file() -> PathBuf {
    Path::new(FOLDER).join("playground")
}

struct Stage {
    account: Account,
    line_is_real: bool,
    /// By name, each with how many lines of each of their three [`histories`] have been shown.
    users: HashMap<String, (LineUser, [usize; 3])>,
}

async fn act(
    State(stage): State<Arc<Mutex<Stage>>>,
    Json((name, action)): Json<(String, Action)>,
) -> Result<String, (StatusCode, &'static str)> {
    let Stage { account, line_is_real, users } = &mut *stage.lock().await;
    if *line_is_real {
        return Err((StatusCode::CONFLICT, "LINE is real, as .env says. Write to the account from your phone."));
    }
    let (user, shown) = users.entry(name).or_insert_with_key(|name| (account.user(name), [0; 3]));
    let mut story = unseen(account, user, shown);

    match action {
        Action::Say(text) => {
            let sent = user.try_send(event::text(&text)).await;
            story.push(format!("The gateway answered {} in {} ms", sent.status, sent.took.as_millis()));
        }
        _ if account.inbox.conversations_of(user).is_empty() => {
            return Err((
                StatusCode::CONFLICT,
                "The agent has no conversation with that user yet. Try: just say agent",
            ));
        }
        Action::Reply(text) => drop(account.inbox.reply(user, &text)),
        Action::Resolve => account.inbox.resolve(user),
    }

    let mut deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        sleep_ms(10).await;
        for line in unseen(account, user, shown) {
            story.push(line);
            deadline = Instant::now() + QUIET;
        }
    }
    Ok(if story.is_empty() { "Nothing happened.".into() } else { story.join("\n") })
}

fn unseen(account: &Account, user: &LineUser, shown: &mut [usize; 3]) -> Vec<String> {
    let histories = histories(account, user).into_iter().zip(shown);
    histories.flat_map(|(mut lines, shown)| lines.split_off(std::mem::replace(shown, lines.len()))).collect()
}

/// What the bot, the agent and the user have each seen of their conversation.
fn histories(account: &Account, user: &LineUser) -> [Vec<String>; 3] {
    let bot = account.bot.texts_from(&user.id).into_iter().map(|text| format!("  the bot got     {text}"));
    let messages = account.inbox.conversations_of(user).into_iter().flat_map(|conversation| conversation.messages);
    let agent = messages.filter_map(|message| match message.kind {
        Kind::Incoming => Some(format!("  the agent got   {}", message.content)),
        Kind::Note | Kind::Activity => Some(format!("  the agent saw   {}", message.content.replace('\n', " "))),
        Kind::Outgoing | Kind::Template => None,
    });
    let phone = user.received().into_iter().map(|received| {
        let buttons = received.buttons();
        let buttons: String = buttons.iter().map(|it| format!(" [{}]", it["label"].as_str().unwrap())).collect();
        let via = match received.via {
            Via::Reply => "a reply",
            Via::Push => "a push",
            Via::Chatwoot => "from the agent",
        };
        format!("  the user got    {}{buttons}  ({via})", received.text())
    });
    [bot.collect(), agent.collect(), phone.collect()]
}
