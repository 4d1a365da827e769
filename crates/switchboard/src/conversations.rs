//! The conversations that are not simply with the bot: their states, their queues of jobs, and the index of their deadlines.
//! Each takes one turn at a time, and they all go side by side.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use baton_account::{Account, Timing};
use baton_cache::ModeKey;
use baton_delivery::Receipt;
use baton_handoff::State;
use tokio::task::JoinSet;
use tokio::time::Instant;

use crate::shift::Shift;
use crate::turn::{self, Job, Order};
use crate::{ChatKey, now};

const MAX_JOBS: usize = 10_000;
/// Alarms that may be dealt with at once, which leaves PostgreSQL's connections to the rest.
const MAX_ALARMS: usize = 8;
const CATCH_UP_MILLIS: i64 = 1000;

pub struct Conversations {
    shift: Arc<Shift>,
    all: HashMap<ChatKey, Conversation>,
    deadlines: BTreeSet<(i64, ChatKey)>,
    /// What each account's deadlines were worked out from. `None` is an account that was deleted.
    timings: HashMap<Arc<str>, Vec<Option<Timing>>>,
    turns: JoinSet<(ChatKey, State, Arc<Account>)>,
    jobs: usize,
    alarms: usize,
    /// How far the queue has been read while it is behind, and until when that holds.
    horizon: (i64, i64),
}

#[derive(Default)]
struct Conversation {
    /// As it was before the turn that is under way, if one is.
    state: State,
    deadline: Option<i64>,
    waiting: VecDeque<Job>,
    turn: Option<Cause>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Job,
    Alarm,
}

impl Conversations {
    pub fn new(shift: Arc<Shift>) -> Self {
        let (all, deadlines, timings, turns) = Default::default();
        Self { shift, all, deadlines, timings, turns, jobs: 0, alarms: 0, horizon: (0, now() + CATCH_UP_MILLIS) }
    }

    pub fn resume(&mut self, account: &Account, user_id: Arc<str>, state: State) {
        let key = ChatKey { webhook_id: account.webhook_id.clone(), user_id };
        self.shift.presence.set(&key, None, state.session());
        self.all.insert(key.clone(), Conversation { state, ..Conversation::default() });
        self.arm(key, account);
    }

    pub fn has(&self, key: &ChatKey) -> bool {
        self.all.contains_key(key)
    }

    pub fn has_room(&self) -> bool {
        self.jobs < MAX_JOBS
    }

    pub fn is_busy(&self) -> bool {
        !self.turns.is_empty()
    }

    pub fn push(&mut self, key: ChatKey, job: Job) {
        self.jobs += 1;
        match self.all.entry(key.clone()).or_default() {
            Conversation { turn: Some(_), waiting, .. } => waiting.push_back(job),
            _ => self.start(key, job, Cause::Job),
        }
    }

    /// Waits for a turn to end, and starts that conversation's next.
    pub async fn finish_turn(&mut self) -> Result<()> {
        let Some(finished) = self.turns.join_next().await else { return std::future::pending().await };
        let (key, state, account) = finished.context("a turn crashed")?;
        let conversation = self.all.entry(key.clone()).or_default();
        match conversation.turn.take() {
            Some(Cause::Alarm) => self.alarms -= 1,
            _ => self.jobs -= 1,
        }
        conversation.state = state;
        match conversation.waiting.pop_front() {
            Some(job) => self.start(key, job, Cause::Job),
            None if conversation.state == State::Bot => _ = self.all.remove(&key),
            None => self.arm(key, &account),
        }
        Ok(())
    }

    /// Notes that the queue is read up to `accepted_at`. If that is well in the past, no later deadline counts yet: the
    /// message that would put it off may still be in the backlog.
    pub fn catch_up(&mut self, accepted_at: i64) {
        let now = now();
        if now - accepted_at > CATCH_UP_MILLIS {
            self.horizon = (accepted_at, now + CATCH_UP_MILLIS);
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        let wait = (self.next_alarm()?.0 - now()).clamp(0, 60_000);
        Some(Instant::now() + Duration::from_millis(wait.unsigned_abs()))
    }

    pub fn ring_alarms(&mut self) {
        while let Some((_, key)) = self.next_alarm().filter(|(at, _)| *at <= now()) {
            self.start(key.clone(), Job::new(Order::Alarm, Receipt::new(|| {})), Cause::Alarm);
            self.alarms += 1;
        }
    }

    fn next_alarm(&self) -> Option<(i64, &ChatKey)> {
        let (&(deadline, ref key), (read_up_to, until)) =
            (self.deadlines.first().filter(|_| self.alarms < MAX_ALARMS)?, self.horizon);
        Some((if deadline > read_up_to { deadline.max(until) } else { deadline }, key))
    }

    /// Works the deadlines out again for each account whose minutes have changed, or that was deleted.
    pub async fn follow_settings(&mut self) {
        self.timings.retain(|webhook_id, _| self.shift.presence.has_account(webhook_id));
        for (webhook_id, before) in self.timings.clone() {
            let account = self.shift.account(&webhook_id).await;
            if before != [timing(&account)] {
                self.timings.remove(&webhook_id);
                let idle = self
                    .all
                    .iter()
                    .filter(|(key, conversation)| key.webhook_id == webhook_id && conversation.turn.is_none());
                for key in idle.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
                    self.arm(key, &account);
                }
            }
        }
    }

    /// Every session's key. A turn that is under way may outdate this, so its conversation mends its own key afterwards.
    pub fn modes_to_restore(&mut self) -> Vec<(ModeKey, String, i64)> {
        let mut modes = Vec::new();
        for (key, conversation) in &mut self.all {
            if let Some(session) = conversation.state.session() {
                modes.push((
                    self.shift.backend.cache.mode_key(session.line_oa_id, &key.user_id),
                    session.id.to_string(),
                    session.last_activity,
                ));
            }
            if conversation.turn.is_some() {
                self.jobs += 1;
                conversation.waiting.push_front(Job::new(Order::Mend, Receipt::new(|| {})));
            }
        }
        modes
    }

    fn start(&mut self, key: ChatKey, job: Job, cause: Cause) {
        self.set_deadline(&key, None);
        let conversation = self.all.entry(key.clone()).or_default();
        conversation.turn = Some(cause);
        self.turns.spawn(take_turn(self.shift.clone(), key, conversation.state.clone(), job));
    }

    fn arm(&mut self, key: ChatKey, account: &Account) {
        let used = self.timings.entry(key.webhook_id.clone()).or_default();
        if !used.contains(&timing(account)) {
            used.push(timing(account));
        }
        let deadline = timing(account).map_or(Some(0), |timing| self.all.get(&key)?.state.deadline(&timing));
        let not_before = self.shift.suspects.until(key.suspect(None)).unwrap_or_default();
        self.set_deadline(&key, deadline.map(|deadline| deadline.max(not_before)));
    }

    fn set_deadline(&mut self, key: &ChatKey, deadline: Option<i64>) {
        let Some(conversation) = self.all.get_mut(key) else { return };
        if let Some(old) = std::mem::replace(&mut conversation.deadline, deadline) {
            self.deadlines.remove(&(old, key.clone()));
        }
        self.deadlines.extend(deadline.map(|deadline| (deadline, key.clone())));
    }
}

/// Goes round a job that has crashed the worker before.
async fn take_turn(shift: Arc<Shift>, key: ChatKey, state: State, job: Job) -> (ChatKey, State, Arc<Account>) {
    let account = shift.account(&key.webhook_id).await;
    let name = job.name();
    let suspect = key.suspect(name.as_deref());
    let state = if shift.suspects.until(suspect).is_some() {
        tracing::warn!(webhook_id = &*key.webhook_id, "skipped what crashed the worker before");
        job.receipt.settle();
        state
    } else {
        shift.suspects.watch(suspect, turn::take(&shift, &account, &key, state, job)).await
    };
    (key, state, account)
}

fn timing(account: &Account) -> Option<Timing> {
    (!account.is_deleted).then_some(account.settings.timing)
}
