//! `just say` and `just agent`. The simulators live in the process of `just dev`, so these commands ask it to act.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use baton_kit::chatwoot::Kind;
use baton_kit::{Account, LineUser, Via, http, sleep_ms};
use tokio::sync::Mutex;

use crate::playground::address_file;
use crate::stage::{Action, Refusal, Stage};

/// An action's effects are taken to be over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(700);
const PATIENCE: Duration = Duration::from_secs(4);

/// Has the running `just dev` act for a user, and prints what came of it.
pub async fn ask(user: String, action: Action) -> Result<(), String> {
    let not_running = "`just dev` is not running. Start it in another terminal.";
    let url = std::fs::read_to_string(address_file()).map_err(|_| not_running)?;
    let answer = http().post(url + "/story").json(&(user, action)).send().await.map_err(|_| not_running)?;
    let (status, story) = (answer.status(), answer.text().await.map_err(|_| not_running)?);
    if status != StatusCode::OK {
        return Err(story);
    }
    println!("{story}");
    Ok(())
}

/// Answers [`ask`].
pub fn router(stage: Arc<Stage>) -> Router {
    Router::new().route("/story", post(narrate)).with_state(Arc::new(Narrator { stage, shown: Mutex::default() }))
}

struct Narrator {
    stage: Arc<Stage>,
    /// By name, how many lines of each of a user's three [`histories`] have been shown.
    shown: Mutex<HashMap<String, [usize; 3]>>,
}

async fn narrate(
    State(narrator): State<Arc<Narrator>>,
    Json((name, action)): Json<(String, Action)>,
) -> Result<String, Refusal> {
    let (stage, mut shown) = (&narrator.stage, narrator.shown.lock().await);
    let (user, shown) = (stage.actor(&name).user, shown.entry(name.clone()).or_default());
    let mut story = unseen(&stage.account, &user, shown);
    if let Some(sent) = stage.play(&name, action).await? {
        story.push(format!("The gateway answered {} in {} ms", sent.status, sent.took.as_millis()));
    }

    let mut deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        sleep_ms(10).await;
        for line in unseen(&stage.account, &user, shown) {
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
