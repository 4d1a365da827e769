//! The conversations that are not simply with the bot: their states, their queues of jobs, and their deadlines.
//! Each takes one turn at a time, and they all go side by side.

mod alarms;
mod job;
mod outbox;
mod progress;
mod turn;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use anyhow::{Context, Result};
use baton_account::{Account, Timing};
use baton_cache::ModeKey;
use baton_handoff::State;
use tokio::task::JoinSet;

use self::alarms::Alarms;
pub use self::job::{Job, Order};
use self::turn::Ending;
use crate::shift::Shift;
use crate::{ChatKey, now};

const MAX_JOBS: usize = 10_000;

pub struct Conversations {
    pub alarms: Alarms,
    shift: Arc<Shift>,
    all: HashMap<ChatKey, Conversation>,
    /// What each account's deadlines were worked out from. `None` is an account that was deleted.
    timings: HashMap<Arc<str>, Vec<Option<Timing>>>,
    turns: JoinSet<(ChatKey, Ending, Arc<Account>)>,
    /// Jobs that wait for the queue to be read up to a time, earliest first.
    after_backlog: VecDeque<(i64, ChatKey, Job)>,
    jobs: usize,
}

#[derive(Default)]
struct Conversation {
    /// As it was before the turn that is under way, if one is.
    state: State,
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
        Self {
            alarms: Alarms::default(),
            shift,
            all: HashMap::new(),
            timings: HashMap::new(),
            turns: JoinSet::new(),
            after_backlog: VecDeque::new(),
            jobs: 0,
        }
    }

    pub fn resume(&mut self, account: &Account, user_id: Arc<str>, state: State) {
        let key = ChatKey::new(account, user_id);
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

    pub fn push_after(&mut self, time: i64, key: ChatKey, job: Job) {
        let place = self.after_backlog.partition_point(|(other, ..)| *other <= time);
        self.after_backlog.insert(place, (time, key, job));
    }

    /// Waits for a turn to end, and starts that conversation's next.
    pub async fn finish_turn(&mut self) -> Result<()> {
        let Some(finished) = self.turns.join_next().await else { return std::future::pending().await };
        let (key, Ending { state, failed_to_open }, account) = finished.context("a turn crashed")?;
        let conversation = self.all.entry(key.clone()).or_default();
        match conversation.turn.take() {
            Some(Cause::Alarm) => self.alarms.silence_one(),
            _ => self.jobs -= 1,
        }
        conversation.state = state;
        if failed_to_open {
            // Each would wait for Chatwoot as long again, and a user can send keywords faster than that.
            conversation.waiting.iter_mut().for_each(|job| job.may_open = false);
        }
        match conversation.waiting.pop_front() {
            Some(job) => self.start(key, job, Cause::Job),
            None if conversation.state == State::Bot => _ = self.all.remove(&key),
            None => self.arm(key, &account),
        }
        Ok(())
    }

    pub fn start_what_is_due(&mut self) {
        while let Some((_, key, job)) =
            self.after_backlog.pop_front_if(|(time, ..)| self.alarms.progress.reaches(*time) <= now())
        {
            self.push(key, job);
        }
        while let Some(key) = self.alarms.ring() {
            self.start(key, Job::unawaited(Order::Alarm), Cause::Alarm);
        }
    }

    /// Works the deadlines out again for each account whose minutes have changed, or that was deleted.
    pub async fn follow_settings(&mut self) {
        self.timings.retain(|webhook_id, _| self.shift.presence.has_account(webhook_id));
        for (webhook_id, before) in self.timings.clone() {
            let account = self.shift.account(&webhook_id).await;
            if before != [timing(&account)] {
                self.timings.remove(&webhook_id);
                let idle = self.all.iter().filter(|(_, conversation)| conversation.turn.is_none()).map(|(key, _)| key);
                let its_own: Vec<_> = idle.filter(|key| key.webhook_id == webhook_id).cloned().collect();
                for key in its_own {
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
                let mode_key = self.shift.backend.cache.mode_key(session.line_oa_id, &key.user_id);
                modes.push((mode_key, session.id.to_string(), session.last_activity));
            }
            if conversation.turn.is_some() {
                self.jobs += 1;
                conversation.waiting.push_front(Job::unawaited(Order::Mend));
            }
        }
        modes
    }

    fn start(&mut self, key: ChatKey, job: Job, cause: Cause) {
        self.alarms.set(&key, None);
        let conversation = self.all.entry(key.clone()).or_default();
        conversation.turn = Some(cause);
        self.turns.spawn(take_turn(self.shift.clone(), key, conversation.state.clone(), job));
    }

    fn arm(&mut self, key: ChatKey, account: &Account) {
        let used = self.timings.entry(key.webhook_id.clone()).or_default();
        if !used.contains(&timing(account)) {
            used.push(timing(account));
        }
        let deadline = match timing(account) {
            Some(timing) => self.all.get(&key).and_then(|conversation| conversation.state.deadline(&timing)),
            None => Some(0),
        };
        let not_before = self.shift.suspects.until(key.suspect(None)).unwrap_or_default();
        self.alarms.set(&key, deadline.map(|deadline| deadline.max(not_before)));
    }
}

/// Goes round a job that has crashed the worker before.
async fn take_turn(shift: Arc<Shift>, key: ChatKey, state: State, job: Job) -> (ChatKey, Ending, Arc<Account>) {
    let account = shift.account(&key.webhook_id).await;
    let name = job.name();
    let suspect = key.suspect(name.as_deref());
    let ending = if shift.suspects.until(suspect).is_some() {
        tracing::warn!(webhook_id = &*key.webhook_id, "skipped what crashed the worker before");
        job.receipt.settle();
        Ending { state, failed_to_open: false }
    } else {
        shift.suspects.watch(suspect, turn::take(&shift, &account, &key, state, job)).await
    };
    (key, ending, account)
}

fn timing(account: &Account) -> Option<Timing> {
    (!account.is_deleted).then_some(account.settings.timing)
}
