//! Reads Chatwoot. Its webhooks are only hints, since it never retries them and keeps no order, so each inbox is also
//! polled: one request lists what has changed since the last poll, however many sessions there are.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use baton_account::Account;
use baton_chatwoot::{Conversation, Message, Status};
use baton_delivery::Receipt;
use baton_handoff::{Input, Observation, Reason, Reply, Session, store};
use baton_service::promptly;
use tokio::sync::Mutex;
use tokio::time::MissedTickBehavior;

use super::Urgency;
use crate::conversations::{Job, Order};
use crate::shift::{Report, Shift};
use crate::{ChatKey, now};

const MAX_PAGES: u32 = 40;
/// An inbox with no session is polled only this often, to find an agent who wrote first.
const ROUNDS_WHEN_QUIET: u64 = 4;

/// How far an inbox has been read, by Chatwoot's clock.
#[derive(Default)]
struct Bookmark {
    second: Option<i64>,
    /// What was seen in that last second: each conversation, whether it was resolved, and its latest message.
    seen: HashSet<(i64, bool, Option<i64>)>,
}

pub async fn run(shift: Arc<Shift>) {
    let mut bookmarks = HashMap::<String, Arc<Mutex<Bookmark>>>::new();
    let mut rounds = tokio::time::interval(shift.settings.chatwoot_poll_interval);
    rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
    for round in 0_u64.. {
        rounds.tick().await;
        let Ok(ids) = promptly(shift.directory.ids(shift.lease.partition)).await else { continue };
        bookmarks = ids.into_iter().map(|id| bookmarks.remove_entry(&id).unwrap_or((id, Arc::default()))).collect();
        for (webhook_id, bookmark) in &bookmarks {
            let has_sessions = shift.presence.has_account(webhook_id);
            if !(has_sessions || round.is_multiple_of(ROUNDS_WHEN_QUIET)) {
                continue;
            }
            let account = shift.account(webhook_id).await;
            let is_wanted = has_sessions || account.routing.handoff_enabled;
            // The lock is taken while the last poll is still going.
            if is_wanted && let Ok(mut bookmark) = bookmark.clone().try_lock_owned() {
                let poller = shift.clone();
                shift.spawn(async move {
                    if let Err(error) = poller.poll(&account, &mut bookmark).await {
                        tracing::debug!(line_oa_id = account.routing.line_oa_id, "cannot poll Chatwoot: {error}");
                    }
                });
            }
        }
    }
}

impl Shift {
    /// What Chatwoot says of a user's conversation, as an input for the state machine.
    pub async fn observe(
        &self,
        account: &Account,
        key: &ChatKey,
        session: Option<&Session>,
        urgency: Urgency,
    ) -> Result<Option<Input>> {
        let desk = self.desk(account, urgency, 2).await?;
        let Some(conversation) = desk.current(&key.user_id).await? else {
            let was_deleted = session.is_some_and(|session| session.conversation_id.is_some());
            return Ok(was_deleted.then_some(Input::End(Reason::Resolved)));
        };
        let messages = desk.messages(conversation.id).await?;
        let newest =
            |is: fn(&Message) -> bool| messages.iter().filter(|message| is(message)).max_by_key(|message| message.id);
        let reply = newest(Message::is_human_reply).map(|reply| Reply {
            id: reply.id,
            at: reply.created_at,
            is_after_status: newest(Message::is_activity).is_some_and(|line| line.id < reply.id),
        });
        let previous = match session {
            Some(_) => None,
            None => promptly(store::previous(&self.backend, &key.webhook_id, &key.user_id)).await?,
        };
        let (conversation_id, changed_at) = (conversation.id, conversation.last_activity_at);
        Ok(Some(Input::Desk(Observation {
            conversation_id,
            is_resolved: conversation.status == Status::Resolved,
            changed_at,
            reply,
            previous,
        })))
    }

    async fn poll(&self, account: &Account, bookmark: &mut Bookmark) -> Result<()> {
        let since = bookmark.second.unwrap_or((now() - account.settings.timing.timeout) / 1000);
        let mut changed = Vec::new();
        for number in 1..=MAX_PAGES {
            let page = self.desk(account, Urgency::Soon, 1).await?.page(number).await?;
            let is_last = page.is_last(changed.len() + page.conversations.len())
                || page.conversations.last().is_some_and(|oldest| oldest.last_activity_at < since);
            changed
                .extend(page.conversations.into_iter().filter(|conversation| conversation.last_activity_at >= since));
            if is_last {
                break;
            }
        }

        let polled_at = now();
        let mut users = self.presence.take_unread(&account.webhook_id);
        for conversation in changed.iter().filter(|conversation| !bookmark.seen.contains(&fingerprint(conversation))) {
            let user_id = self.user_to_observe(account, conversation).await?;
            users.extend(user_id.map(|user_id| ChatKey::new(account, user_id)));
        }
        let second = changed.iter().map(|conversation| conversation.last_activity_at).max().unwrap_or(since);
        let seen =
            changed.iter().filter(|conversation| conversation.last_activity_at == second).map(fingerprint).collect();
        *bookmark = Bookmark { second: Some(second), seen };
        for key in users {
            // One at a time, and paid for ahead, so that polling never uses up what handoffs need.
            self.desk(account, Urgency::Soon, 1).await?;
            let (done, observed) = tokio::sync::oneshot::channel();
            self.report(Report::JobAfter(polled_at, key, Job::new(Order::Observe, Receipt::new(|| _ = done.send(())))));
            observed.await?;
        }
        Ok(())
    }

    /// Whose conversation it is, if it has a session or an agent may just have written in it.
    async fn user_to_observe(&self, account: &Account, conversation: &Conversation) -> Result<Option<Arc<str>>> {
        if let Some(user_id) = self.presence.user_in(&account.webhook_id, conversation.id) {
            return Ok(Some(user_id));
        }
        let is_open = conversation.status != Status::Resolved;
        let may_have_reply =
            conversation.messages.iter().any(|latest| latest.is_human_reply() || latest.is_activity() && is_open);
        match conversation.contact_id().filter(|_| may_have_reply || self.presence.has_strays(&account.webhook_id)) {
            Some(contact_id) => match self.desk(account, Urgency::Soon, 1).await?.user_of(contact_id).await {
                Err(baton_chatwoot::Error::NotFound) => Ok(None),
                user_id => Ok(user_id?.filter(|id| baton_line::is_id(id)).map(Arc::from)),
            },
            None => Ok(None),
        }
    }
}

fn fingerprint(conversation: &Conversation) -> (i64, bool, Option<i64>) {
    (conversation.id, conversation.status == Status::Resolved, conversation.messages.first().map(|message| message.id))
}
