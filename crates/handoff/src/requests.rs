//! Starting and ending a handoff from outside. Only the worker changes a mode, so these queue a command for it.

use std::time::Duration;

use baton_account::Record;
use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_queue::{Command, Content, Entry};
use futures::StreamExt;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Outcome;
use crate::roll::{self, Filter, Handoff};

/// Longer than the worker waits for Chatwoot.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewHandoff {
    pub user_id: String,
    pub team_id: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = HandoffAnswer)]
pub struct Answer {
    pub outcome: Outcome,
    /// The session that is now live, or that was ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handoff: Option<Handoff>,
}

pub async fn start(backend: &Backend, account: &Record, new: &NewHandoff) -> Result<Answer> {
    if !account.account().routing.handoff_enabled {
        return Err(Error::Conflict("This account has mboxEnabled off".into()));
    }
    if new.team_id.is_some_and(|team_id| team_id < 1) {
        return Err(Error::invalid("teamId", "must be the id of a Chatwoot team"));
    }
    answer(backend, account, &new.user_id, Command::StartHandoff { team_id: new.team_id }).await
}

pub async fn end(backend: &Backend, account: &Record, user_id: &str) -> Result<Answer> {
    match answer(backend, account, user_id, Command::EndHandoff).await? {
        Answer { outcome: Outcome::Unchanged, .. } => Err(Error::NotFound("Handoff")),
        answer => Ok(answer),
    }
}

/// Queues a command behind the user's events, and waits a while for what came of it.
pub(crate) async fn command(backend: &Backend, webhook_id: &str, user_id: &str, command: Command) -> Result<Outcome> {
    let send = async {
        let inbox = backend.nats.client.new_inbox();
        let answers = backend.nats.client.subscribe(inbox.clone()).await?;
        let content = Content::Command { user_id: user_id.into(), command, reply_to: inbox };
        backend.nats.store(&Entry::new(webhook_id, content)).await?;
        anyhow::Ok(answers)
    };
    let mut answers = send.await.map_err(|_| Error::Unavailable("NATS cannot be reached. Try again shortly".into()))?;
    let answer = tokio::time::timeout(PATIENCE, answers.next()).await.ok().flatten();
    Ok(answer.and_then(|answer| serde_json::from_slice(&answer.payload).ok()).unwrap_or(Outcome::Queued))
}

pub(crate) fn checked_user_id(user_id: &str) -> Result<&str> {
    let user_id = Some(user_id.trim()).filter(|id| baton_line::is_id(id) && id.starts_with('U'));
    user_id.ok_or_else(|| Error::invalid("userId", "must be a LINE user's id, which starts with U"))
}

async fn answer(backend: &Backend, account: &Record, user_id: &str, order: Command) -> Result<Answer> {
    let user_id = checked_user_id(user_id)?;
    let outcome = command(backend, &account.webhook_id, user_id, order).await?;
    let latest = Filter { user_id: Some(user_id.into()), limit: Some(1), ..Filter::default() };
    let handoff = match outcome {
        Outcome::WithAgent | Outcome::Ended => roll::list(backend, account, &latest).await?.pop(),
        _ => None,
    };
    Ok(Answer { outcome, handoff })
}
