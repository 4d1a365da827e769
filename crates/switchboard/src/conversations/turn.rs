//! The I/O around the handoff's state machine, for one job of one conversation.
//!
//! A turn reads Redis, steps the machine, commits the change with what it owes, writes Redis, and only then lets
//! anything out. If it dies after the commit, the next shift finds the rest in the outbox.

use std::sync::Arc;
use std::time::Duration;

use baton_account::Account;
use baton_cache::{AgentMode, ModeKey};
use baton_chatwoot::Status;
use baton_delivery::{Destination, Parcel, Receipt};
use baton_handoff::store::{self, Change};
use baton_handoff::{Context, Effect, Input, Key, Outcome, Reason, State, step};
use baton_service::{persist, within};
use tokio::sync::OwnedMutexGuard;
use uuid::Uuid;

use super::outbox::Consequences;
use super::{Job, Order};
use crate::chatwoot::Urgency;
use crate::shift::{Report, Shift};
use crate::{ChatKey, json, now};

/// How long a user waits before hearing that no agent can be reached.
const OPEN_LIMIT: Duration = Duration::from_secs(6);
const LAST_LOOK_LIMIT: Duration = Duration::from_secs(1);

struct Turn<'a> {
    shift: &'a Arc<Shift>,
    account: &'a Arc<Account>,
    key: &'a ChatKey,
    event_id: Option<Arc<str>>,
    state: State,
    effects: Vec<Effect>,
    /// Held from opening a conversation until the session is known, so that an earlier session's errand cannot resolve it.
    opening: Option<OwnedMutexGuard<()>>,
    may_open: bool,
}

pub struct Ending {
    pub state: State,
    pub failed_to_open: bool,
}

pub async fn take(shift: &Arc<Shift>, account: &Arc<Account>, key: &ChatKey, before: State, job: Job) -> Ending {
    let mut turn = Turn {
        shift,
        account,
        key,
        event_id: job.event_id,
        state: before.clone(),
        effects: Vec::new(),
        opening: None,
        may_open: job.may_open,
    };
    let mode = turn.read_mode(matches!(job.order, Order::Mend)).await;
    let erases = matches!(job.order, Order::Erase);
    if account.is_deleted {
        turn.feed(Input::End(Reason::AccountDeleted)).await;
    }
    match job.order {
        Order::Input(input) => turn.feed(input).await,
        Order::Alarm => {
            Box::pin(turn.last_look()).await;
            turn.feed(Input::Clock).await;
        }
        Order::Observe => Box::pin(turn.observe(Urgency::Now)).await,
        Order::Erase => turn.feed(Input::End(Reason::Erased)).await,
        Order::Mend => {}
    }
    let outcome = turn.outcome();
    turn.commit(&before, mode, &job.receipt).await;
    if erases {
        persist("erase a user", || shift.erase(account, key)).await;
    }
    job.receipt.settle();
    if let Some(subject) = job.reply_to {
        shift.backend.nats.client.publish(subject, json(&outcome).into()).await.ok();
    }
    Ending { state: turn.state, failed_to_open: job.may_open && !turn.may_open }
}

impl Turn<'_> {
    /// Tells the machine what Redis says, and gives the hash as it stands.
    async fn read_mode(&mut self, is_mending: bool) -> Option<AgentMode> {
        let backend = &self.shift.backend;
        let mode_key = self.mode_key(&self.state);
        let (mode, has_marker) =
            persist("read agent_mode", || backend.cache.mode(&mode_key, self.shift.lease.partition)).await;
        match (&mode, self.state.session()) {
            // A worker died between recording the end and deleting the key.
            (Some(AgentMode { session_id: Some(id), .. }), None)
                if persist("read a session", || store::has_ended(backend, id)).await => {}
            (Some(mode), _) => self.feed(Input::Key(Key::Present { last_activity: mode.last_activity })).await,
            (None, Some(_)) if self.shift.is_redis_whole(has_marker) && !is_mending => {
                self.feed(Input::Key(Key::Removed)).await
            }
            (None, _) => {}
        }
        mode
    }

    async fn feed(&mut self, input: Input) {
        let mut next = Some(input);
        while let Some(input) = next.take() {
            let context =
                Context { account: self.account, user_id: &self.key.user_id, now: now(), new_id: Uuid::now_v7() };
            let (state, effects) = step(self.state.clone(), input, &context);
            let is_keyword =
                |effect: &Effect| matches!(effect, Effect::Open { .. } | Effect::Ended(_, Reason::ExitKeyword));
            if effects.iter().any(is_keyword) && Box::pin(self.was_obeyed()).await {
                return;
            }
            self.state = state;
            for effect in effects {
                match effect {
                    Effect::Open { team_id } => next = Some(Input::Opened(Box::pin(self.open(team_id)).await)),
                    Effect::Reopen { conversation_id } => Box::pin(self.reopen(conversation_id)).await,
                    effect => self.effects.push(effect),
                }
            }
        }
    }

    /// Redis can lose its marks, and a keyword that came again would undo what the user has asked for since.
    async fn was_obeyed(&self) -> bool {
        let (Some(event_id), ChatKey { webhook_id, user_id }) = (&self.event_id, self.key) else { return false };
        persist("read a user's sessions", || store::has_obeyed(&self.shift.backend, webhook_id, user_id, event_id))
            .await
    }

    async fn open(&mut self, team_id: Option<i64>) -> Option<i64> {
        if !self.may_open {
            return None;
        }
        let (shift, account, key) = (self.shift, self.account, self.key);
        let open = async {
            let desk = shift.desk(account, Urgency::Now, 5).await?;
            self.opening = Some(shift.presence.lock(key).await);
            anyhow::Ok(shift.open(&desk, account, &key.user_id, team_id).await?)
        };
        let opened = within(OPEN_LIMIT, open).await;
        if let Err(error) = &opened {
            tracing::warn!(line_oa_id = account.routing.line_oa_id, "cannot start a handoff: {error}");
            self.may_open = false;
        }
        opened.ok()
    }

    /// If this fails, the next look at the conversation ends the session.
    async fn reopen(&mut self, conversation_id: i64) {
        if let Ok(desk) = self.shift.desk(self.account, Urgency::Now, 1).await {
            self.opening = Some(self.shift.presence.lock(self.key).await);
            desk.set_status(conversation_id, Status::Open).await.ok();
        }
    }

    /// An agent may have written since the last poll. In a rush of timeouts, most go without this.
    async fn last_look(&mut self) {
        let shift = self.shift;
        let has_conversation = self.state.session().is_some() && self.account.settings.inbox.is_some();
        if has_conversation && let Ok(_permit) = shift.last_looks.try_acquire() {
            tokio::time::timeout(LAST_LOOK_LIMIT, self.observe(Urgency::Later)).await.ok();
        }
    }

    async fn observe(&mut self, urgency: Urgency) {
        match self.shift.observe(self.account, self.key, self.state.session(), urgency).await {
            Ok(Some(input)) => self.feed(input).await,
            Ok(None) => {}
            Err(error) => {
                tracing::info!(line_oa_id = self.account.routing.line_oa_id, "cannot read a conversation: {error}");
                self.shift.presence.look_again(self.key);
            }
        }
    }

    fn outcome(&self) -> Outcome {
        let told = self.effects.iter().rev().find_map(|effect| match effect {
            Effect::Filed(outcome) => Some(*outcome),
            Effect::Ended(..) => Some(Outcome::Ended),
            _ => None,
        });
        if self.state.session().is_some() { Outcome::WithAgent } else { told.unwrap_or(Outcome::Unchanged) }
    }

    async fn commit(&mut self, before: &State, mode: Option<AgentMode>, receipt: &Receipt) {
        let (shift, key, event_id) = (self.shift, self.key, self.event_id.clone());
        let Consequences { owed, can_wait, ended, for_bot } =
            Consequences::of(std::mem::take(&mut self.effects), self.account, &key.user_id, &event_id);

        shift.presence.set(key, before.session(), self.state.session().or(before.session()));
        self.opening = None;
        let change = Change {
            webhook_id: &key.webhook_id,
            user_id: &key.user_id,
            event_id: event_id.as_deref(),
            before,
            after: &self.state,
            ended: &ended,
            now: now(),
        };
        let is_saved = change.is_worth_saving();
        let outbox_id = Uuid::now_v7();
        let in_outbox = is_saved && change.uses_outbox(&owed);
        // After a crash the queue is read again under the new state, and behind the outbox. So what came earlier must
        // not be left in the queue alone.
        if in_outbox && !can_wait {
            shift.park(key, Destination::Chatwoot).await;
        }
        if before.session().is_none() && self.state.session().is_some() {
            shift.park(key, Destination::Bot).await;
        }
        if is_saved {
            persist("record a handoff", || change.save(&shift.backend, &shift.lease, outbox_id, &owed)).await;
        }
        self.write_mode(before, mode).await;
        if self.state.session().is_none() {
            shift.presence.set(key, before.session(), None);
        }

        let settled = if in_outbox { shift.receipt(Report::Settled(outbox_id)) } else { receipt.share() };
        shift.send_owed(key, owed, settled).await;
        for heard in &for_bot {
            if let Some(event) = heard.event() {
                let parcel = Parcel::new(key.user_id.clone(), event_id.clone(), heard.body.clone());
                shift.answer(self.account, &event, parcel, heard.accepted_at, receipt.share()).await;
            }
        }
    }

    async fn write_mode(&self, before: &State, mode: Option<AgentMode>) {
        let cache = &self.shift.backend.cache;
        self.shift.lease.guard().await;
        match (self.state.session(), mode) {
            (Some(session), mode) => {
                let id = session.id.to_string();
                let mode = mode.unwrap_or_default();
                // The gateway has moved `lastActivity` for a user's message, a moment before it was queued.
                if mode.session_id.as_ref() != Some(&id) || mode.last_activity < Some(session.last_activity - 100) {
                    let modes = [(self.mode_key(&self.state), id, session.last_activity)];
                    persist("write agent_mode", || cache.write_modes(&modes)).await;
                }
            }
            (None, None) if before.session().is_none() => {}
            (None, _) => {
                let mode_key = self.mode_key(before);
                persist("delete agent_mode", || cache.delete_mode(&mode_key)).await;
            }
        }
    }

    /// A session keeps the key that it began with, even if the account's `lineOaId` changes.
    fn mode_key(&self, state: &State) -> ModeKey {
        let line_oa_id = state.session().map_or(self.account.routing.line_oa_id, |session| session.line_oa_id);
        self.shift.backend.cache.mode_key(line_oa_id, &self.key.user_id)
    }
}
