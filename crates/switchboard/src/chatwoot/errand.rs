//! Runs errands at Chatwoot.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use baton_account::Account;
use baton_account::fault::Fault;
use baton_chatwoot::{Desk, Error, Status, quote};
use baton_delivery::Parcel;
use baton_handoff::Errand;
use baton_line::{Body, Kind};
use baton_responder::Turn;
use baton_service::promptly;

use super::Urgency;
use crate::carrier::Signed;
use crate::shift::Shift;
use crate::{ChatKey, now};

const FORWARD_TIMEOUT: Duration = Duration::from_secs(10);
const NAME_TIMEOUT: Duration = Duration::from_secs(1);
/// Seconds between looks for the first message.
const LOOKS: [u64; 4] = [1, 2, 4, 8];

impl Shift {
    pub async fn run_errand(self: &Arc<Self>, account: &Arc<Account>, parcel: &Parcel) -> Result<()> {
        let key = ChatKey::new(account, parcel.chat().clone());
        let urgency = if parcel.can_wait { Urgency::Later } else { Urgency::Now };
        let (conversation_id, text) = match serde_json::from_slice(&parcel.payload)? {
            Errand::Forward { body, is_first } => return self.forward(account, key, body, is_first).await,
            Errand::Open { team_id } => {
                let desk = self.desk(account, urgency, 5).await?;
                let _alone = self.presence.lock(&key).await;
                return Ok(self.open(&desk, account, &key.user_id, team_id).await.map(drop)?);
            }
            Errand::Note { conversation_id, text } => (conversation_id, Some(text)),
            Errand::Context { conversation_id } => match promptly(self.history.recent(account, &key.user_id)).await? {
                turns if turns.is_empty() => return Ok(()),
                turns => (conversation_id, Some(context_note(&turns))),
            },
            Errand::Resolve { conversation_id, not_before } => {
                while now() < not_before && !self.presence.has(&key.webhook_id, &key.user_id) {
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
                (conversation_id, None)
            }
        };

        let desk = self.desk(account, urgency, if conversation_id.is_some() { 1 } else { 2 }).await?;
        let conversation_id = match conversation_id {
            None => desk.current(&key.user_id).await?.map(|conversation| conversation.id),
            known => known,
        };
        let Some(conversation_id) = conversation_id else { return Ok(()) };
        let done = match text {
            Some(text) => desk.note(conversation_id, &text).await,
            None => self.resolve(&desk, &key, conversation_id).await,
        };
        // An agent has deleted the conversation.
        Ok(done.or_else(|error| if let Error::NotFound = error { Ok(()) } else { Err(error) })?)
    }

    pub async fn open(
        &self,
        desk: &Desk<'_>,
        account: &Account,
        user_id: &str,
        team_id: Option<i64>,
    ) -> Result<i64, Error> {
        let name = async {
            let name = tokio::time::timeout(NAME_TIMEOUT, account.line(&self.backend).user_name(user_id)).await;
            name.ok().and_then(Result::ok).unwrap_or_else(|| "LINE user".into())
        };
        desk.open(user_id, team_id, name).await
    }

    /// The user may have asked for an agent again since, and then the conversation is the new session's.
    async fn resolve(&self, desk: &Desk<'_>, key: &ChatKey, conversation_id: i64) -> Result<(), Error> {
        let _alone = self.presence.lock(key).await;
        if self.presence.has(&key.webhook_id, &key.user_id) {
            Ok(())
        } else {
            desk.set_status(conversation_id, Status::Resolved).await
        }
    }

    async fn forward(
        self: &Arc<Self>,
        account: &Arc<Account>,
        key: ChatKey,
        body: String,
        is_first: bool,
    ) -> Result<()> {
        if let Some(url) = &account.settings.agent_url {
            self.spend(url, Urgency::Now, 1).await;
        }
        let message_id = if is_first { message_id(&body) } else { None };
        let url = ("mboxLineWebhookUrl", &account.settings.agent_url);
        let answer = self.post(account, url, Signed::when_sent(body.into()), FORWARD_TIMEOUT).await?;
        // Chatwoot's own answer is empty.
        ensure!(!answer.trim_ascii_start().starts_with(b"<"), "mboxLineWebhookUrl answered with a web page");
        if let Some(message_id) = message_id {
            let (shift, account) = (self.clone(), account.clone());
            self.spawn(async move { _ = shift.confirm(&account, &key.user_id, &message_id).await });
        }
        Ok(())
    }

    /// Chatwoot answers 200 to a message that it then drops. If it cannot be read, nothing is known and nothing is said.
    async fn confirm(&self, account: &Account, user_id: &str, message_id: &str) -> Result<()> {
        for seconds in LOOKS {
            tokio::time::sleep(Duration::from_secs(seconds)).await;
            let desk = self.desk(account, Urgency::Soon, 2).await?;
            let Some(conversation) = desk.current(user_id).await? else { return Ok(()) };
            let messages = desk.messages(conversation.id).await?;
            let mut shown = messages.iter().filter_map(|message| message.source_id.as_deref());
            // Only the last twenty are listed, so in a full list any message of the user's is proof enough.
            if shown.any(|id| id == message_id || messages.len() >= 20) {
                self.faults.clear(account, Fault::ChatwootDrops).await;
                return Ok(());
            }
        }
        let fix = "Chatwoot took a user's message, but it never showed up. Check that mboxLineWebhookUrl is the inbox's webhook URL, \
                   that the inbox has this channel's current secret and access token, and that Chatwoot's background jobs are running";
        self.faults.raise(account, Fault::ChatwootDrops, fix).await;
        Ok(())
    }
}

fn message_id(body: &str) -> Option<String> {
    let Kind::Message { id, .. } = Body::parse(body.as_bytes()).ok()?.events.pop()?.kind else { return None };
    id.map(String::from)
}

fn context_note(turns: &[Turn]) -> String {
    // Further lines are indented, so that a user cannot write a line that looks like Baton's.
    let line = |turn: &Turn| {
        let speaker = if turn.message_id.is_some() { "User" } else { "Baton" };
        format!("{speaker}: {}", baton_text::cut(&turn.text, 1000).replace(['\n', '\r'], "\n    "))
    };
    format!("Before the handoff:\n{}", quote(&turns.iter().map(line).collect::<Vec<_>>().join("\n")))
}
