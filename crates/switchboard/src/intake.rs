//! From the queue's entries to deliveries and turns: verify what the gateway could not, drop repeats, and confirm the mode.

mod admission;
mod quarantine;
mod unverified;
mod webhook;

use std::sync::Arc;

use baton_account::Account;
use baton_account::fault::Fault;
use baton_cache::{Mark, Scope};
use baton_delivery::{Destination, Parcel, Receipt};
use baton_handoff::{Heard, Input, Origin, Reason, Request};
use baton_line::{Kind, Mode, Route, route};
use baton_queue::{Batch, Command, Content, Entry, Hint, Proof};
use baton_service::persist;

pub use self::admission::{Admission, Pass};
pub use self::unverified::NO_SECRET;
use self::webhook::Webhook;
use crate::conversations::{Job, Order};
use crate::partition::Partition;
use crate::shift::Report;
use crate::suspects::Suspect;
use crate::{ChatKey, now, upkeep};

struct Arrival<'a> {
    entry: &'a Entry,
    /// `None` if its id has never been an account.
    account: Option<Arc<Account>>,
    /// That of the batch which it came in.
    receipt: &'a Receipt,
}

/// Redis's answers, in the order in which they were asked for.
struct Answers {
    seen: std::vec::IntoIter<bool>,
    with_agent: std::vec::IntoIter<bool>,
}

impl Partition {
    pub async fn take_in(&mut self, batches: Vec<(Batch, Pass)>) {
        let shift = self.shift.clone();
        let batches: Vec<_> = batches
            .into_iter()
            .map(|(batch, pass)| (batch.entries, shift.receipt(Report::Finished(batch.removal, pass))))
            .collect();
        let entries = batches.iter().flat_map(|(entries, _)| entries);
        let unproven = entries.filter(|entry| matches!(entry.content, Content::Webhook { proof: Proof::None, .. }));
        let unproven = unproven.map(|entry| &*entry.webhook_id).collect();
        let made_up = shift.directory.made_up(unproven).await;
        let mut arrivals = Vec::new();
        for (entries, receipt) in &batches {
            for entry in entries {
                let is_made_up = made_up.contains(&*entry.webhook_id);
                let account = if is_made_up { None } else { shift.directory.find(&entry.webhook_id).await };
                arrivals.push(Arrival { entry, account, receipt });
            }
        }
        if !shift.awaiting_secret.lock().is_empty() {
            let accounts: Vec<_> = arrivals.iter().filter_map(|arrival| arrival.account.clone()).collect();
            Box::pin(self.release(Some(&accounts))).await;
        }
        self.dispatch_all(arrivals).await;
        batches.into_iter().for_each(|(_, receipt)| receipt.settle());
    }

    /// Asks Redis about all of them at once, and then deals with each in order.
    async fn dispatch_all(&mut self, arrivals: Vec<Arrival<'_>>) {
        let mut webhooks = Vec::new();
        let mut asked = Vec::new();
        let mut modes = Vec::new();
        for Arrival { entry, account, .. } in &arrivals {
            let webhook = account.as_ref().and_then(|account| Webhook::verified(account, entry));
            if let (Some(account), Some(webhook)) = (account, &webhook) {
                asked.extend(scopes(account).flat_map(|scope| webhook.marks(account, scope)).flatten());
                let users = webhook.body.events.iter().filter_map(|event| event.chat.user());
                modes.extend(users.map(|user| self.shift.backend.cache.mode_key(account.routing.line_oa_id, user)));
            }
            asked.extend(command_mark(entry));
            webhooks.push(webhook);
        }

        let findings = self.exchange(&asked, &modes).await;
        let mut answers = Answers { seen: findings.seen.into_iter(), with_agent: findings.with_agent.into_iter() };
        for (Arrival { entry, account, receipt }, webhook) in arrivals.into_iter().zip(webhooks) {
            self.conversations.alarms.progress.read(entry.accepted_at, now());
            match (account, webhook) {
                (Some(account), Some(webhook)) => self.dispatch(&account, &webhook, &mut answers, receipt).await,
                (account, _) => Box::pin(self.attend(account, entry, &mut answers, receipt)).await,
            }
        }
    }

    async fn dispatch(
        &mut self,
        account: &Arc<Account>,
        webhook: &Webhook<'_>,
        answers: &mut Answers,
        batch: &Receipt,
    ) {
        let shift = self.shift.clone();
        shift.meters.lag.record((now() - webhook.accepted_at).max(0) as f64 / 1000.0);
        shift.faults.clear(account, Fault::Signatures).await;
        if scopes(account).any(|scope| scope == Scope::Forward) {
            let new: Vec<_> =
                webhook.marks(account, Scope::Forward).filter_map(|mark| self.if_new(mark, answers)).collect();
            if !new.is_empty() {
                let receipt = shift.receipt(Report::Done(new.concat(), batch.share()));
                shift.send(&account.webhook_id, Destination::Forward, webhook.whole(), receipt).await;
            }
        }

        for (index, mark) in webhook.marks(account, Scope::Conversation).enumerate() {
            let event = &webhook.body.events[index];
            let event_id = &webhook.ids[index];
            let has_key = event.chat.user().is_some() && answers.with_agent.next() == Some(true);
            let suspect =
                Suspect { webhook_id: &account.webhook_id, name: event_id.as_deref().unwrap_or(event.chat.id()) };
            let Some(marks) = self.if_new(mark, answers) else {
                shift.meters.repeats.increment(1);
                tracing::info!(target: "baton_trail", event_id = event_id.as_deref(), "dropped a repeat");
                continue;
            };
            if shift.suspects.until(suspect).is_some() {
                // With no mark, a replay is not taken for a repeat.
                marks.iter().for_each(|mark| _ = self.in_hand.remove(mark));
                Box::pin(shift.quarantine(suspect, webhook.alone(index), webhook.accepted_at, batch.share())).await;
                continue;
            }
            let receipt = shift.receipt(Report::Done(marks, batch.share()));
            shift.suspects.watch(suspect, self.take_event(account, webhook, index, has_key, receipt)).await;
        }
    }

    async fn take_event(
        &mut self,
        account: &Arc<Account>,
        webhook: &Webhook<'_>,
        index: usize,
        has_key: bool,
        receipt: Receipt,
    ) {
        let (shift, accepted_at) = (&self.shift, webhook.accepted_at);
        let event = &webhook.body.events[index];
        let event_id = webhook.ids[index].clone();
        let body = webhook.alone(index);
        shift.meters.events.increment(1);
        *self.traffic.entry(account.webhook_id.clone()).or_default() += 1;
        shift.history.note_chat(account, &event.chat).await;

        let key = event.chat.user().map(|user| ChatKey::new(account, user));
        let route = webhook.routes.and_then(|routes| routes.get(index).copied());
        let route = route.unwrap_or_else(|| self::route(&account.routing, Mode::Bot, event));
        tracing::info!(target: "baton_trail", event_id = event_id.as_deref(), ?route, "took an event");
        let needs_turn = |key: &ChatKey| route != Route::Bot || has_key || self.conversations.has(key);
        match key.filter(needs_turn) {
            None => {
                shift.answer(account, event, Parcel::new(event.chat.id(), event_id, body), accepted_at, receipt).await
            }
            Some(key) => {
                // With an agent, the event never comes to `answer`, which would see to this.
                if let Kind::Unsend { message_id } = &event.kind {
                    shift.unsend(&key, message_id, receipt.share());
                }
                let heard = Heard { body: String::from_utf8_lossy(&body).into(), accepted_at };
                self.conversations.push(key, Job { event_id, ..Job::new(Order::Input(Input::Event(heard)), receipt) });
            }
        }
    }

    /// The marks to write when the event is done, unless it was seen before. An event with no id is always new.
    fn if_new(&mut self, mark: Option<Mark>, answers: &mut Answers) -> Option<Vec<Mark>> {
        let Some(mark) = mark else { return Some(vec![]) };
        (answers.seen.next() == Some(false) && self.in_hand.insert(mark.clone())).then(|| vec![mark])
    }

    /// Everything but a verified request from LINE.
    async fn attend(&mut self, account: Option<Arc<Account>>, entry: &Entry, answers: &mut Answers, batch: &Receipt) {
        let shift = self.shift.clone();
        let key = |user_id: &str| ChatKey { webhook_id: entry.webhook_id.as_str().into(), user_id: user_id.into() };
        match (&entry.content, account) {
            (Content::Webhook { proof, .. }, account) => self.set_aside(account.as_deref(), entry, proof, batch).await,
            (Content::Hint { user_id, hint }, _) => {
                if *hint == Hint::AgentReplied || self.conversations.has(&key(user_id)) {
                    self.conversations.push(key(user_id), Job::new(Order::Observe, batch.share()));
                }
            }
            (Content::Command { user_id, command, reply_to }, _) => {
                let Some(marks) = self.if_new(command_mark(entry), answers) else { return };
                let receipt = shift.receipt(Report::Done(marks, batch.share()));
                let order = match *command {
                    Command::StartHandoff { team_id } => {
                        Order::Input(Input::Ask(Request { origin: Origin::Api, team_id, asked: None, reply: None }))
                    }
                    Command::EndHandoff => Order::Input(Input::End(Reason::Api)),
                    Command::Erase => Order::Erase,
                };
                let job = Job { reply_to: Some(reply_to.clone()), ..Job::new(order, receipt) };
                self.conversations.push(key(user_id), job);
            }
            (Content::BadSignatures, Some(account)) => {
                let fix = "If the channel secret was issued again, save the new one as channelSecret. Until then, LINE's events are refused";
                shift.faults.raise(&account, Fault::Signatures, fix).await;
            }
            (Content::BadSignatures, None) => {}
            (Content::Due, _) => {
                persist("find what is due", || upkeep::wake_couriers(&shift, Some(&entry.webhook_id))).await
            }
        }
    }
}

/// A command stays in the stream for as long as an earlier event does, so the next shift may read it again.
fn command_mark(entry: &Entry) -> Option<Mark> {
    let Content::Command { reply_to, .. } = &entry.content else { return None };
    let (webhook_id, event_id) = (entry.webhook_id.as_str().into(), reply_to.as_str().into());
    Some(Mark { webhook_id, scope: Scope::Conversation, event_id })
}

fn scopes(account: &Account) -> impl Iterator<Item = Scope> {
    account.settings.forward_url.as_ref().map(|_| Scope::Forward).into_iter().chain([Scope::Conversation])
}
