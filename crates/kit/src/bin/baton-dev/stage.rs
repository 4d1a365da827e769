//! The demo account's LINE users and its agent, as the playground and the terminal commands play them.

use std::collections::HashMap;
use std::sync::Arc;

use axum::http::StatusCode;
use baton_kit::line::{Received, Sent};
use baton_kit::{Account, LineUser, Stack, event};
use fred::prelude::{Client, KeysInterface};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

/// The name of the one user who writes, and reads, in a group.
pub const GROUP: &str = "group member";

#[derive(Serialize, Deserialize)]
pub enum Action {
    Say(String),
    /// The label of a quick reply.
    Tap(String),
    Reply(String),
    Resolve,
}

pub type Refusal = (StatusCode, &'static str);

pub struct Stage {
    pub account: Account,
    stack: Arc<Stack>,
    redis: Client,
    line_is_real: bool,
    cast: Mutex<HashMap<String, Actor>>,
}

#[derive(Clone)]
pub struct Actor {
    pub user: LineUser,
    /// What they wrote, each with the number of messages that they had received by then.
    pub said: Vec<(usize, String)>,
}

impl Stage {
    pub async fn new(stack: Arc<Stack>, account: Account, line_is_real: bool) -> Self {
        Self { account, redis: stack.redis_client().await, stack, line_is_real, cast: Mutex::default() }
    }

    /// Each name is another LINE user.
    pub fn actor(&self, name: &str) -> Actor {
        let new = || {
            let user = self.account.user(name);
            let user = if name == GROUP { user.in_group(&self.account.channel.group()) } else { user };
            Actor { user, said: Vec::new() }
        };
        self.cast.lock().entry(name.into()).or_insert_with(new).clone()
    }

    pub async fn is_with_agent(&self, user: &LineUser) -> bool {
        self.redis.exists(self.account.mode_key(&self.stack, user)).await.unwrap_or(false)
    }

    /// Gives the request that LINE made, if the action was the user's.
    pub async fn play(&self, name: &str, action: Action) -> Result<Option<Sent>, Refusal> {
        let (user, inbox) = (self.actor(name).user, &self.account.inbox);
        let refuse = |why| Err((StatusCode::CONFLICT, why));
        match action {
            _ if self.line_is_real => {
                return refuse("LINE is real, as .env says. Write to the account from your phone.");
            }
            Action::Say(text) => {
                self.record(&user, &text);
                return Ok(Some(user.try_send(event::text(&text)).await));
            }
            Action::Tap(label) if !buttons(&user).contains(&label) => return refuse("That button is gone."),
            Action::Tap(label) => {
                self.record(&user, &label);
                return Ok(Some(user.tap(&label).await));
            }
            _ if inbox.conversations_of(&user).is_empty() => {
                return refuse("The agent has no conversation with that user yet. Have them say: agent");
            }
            Action::Reply(text) => drop(inbox.reply(&user, &text)),
            Action::Resolve => inbox.resolve(&user),
        }
        Ok(None)
    }

    fn record(&self, user: &LineUser, text: &str) {
        let line = (user.received().len(), text.into());
        self.cast.lock().get_mut(&user.name).unwrap().said.push(line);
    }
}

/// The labels of the quick replies under the newest message that a user has.
pub fn buttons(user: &LineUser) -> Vec<String> {
    let buttons = user.received().last().map(Received::buttons).unwrap_or_default();
    buttons.iter().filter_map(|button| button["label"].as_str().map(String::from)).collect()
}
