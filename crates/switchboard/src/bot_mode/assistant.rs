//! Runs the AI reply for each chat: gathers a burst of messages, asks the model, and answers once.
//!
//! The events stay in the queue until their answer is handed over, so a crash costs no answer.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use baton_account::Account;
use baton_account::fault::Fault;
use baton_delivery::{Parcel, Receipt};
use baton_handoff::{Heard, Input, Origin, Request};
use baton_line::Kind;
use baton_messaging::message::texts;
use baton_responder::Turn;
use baton_responder::ai::{self, Verdict};
use baton_service::Stop;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::task::TaskTracker;

use crate::ChatKey;
use crate::conversations::{Job, Order};
use crate::shift::{Report, Shift};

/// A burst ends after this much quiet, or this long after it began.
const QUIET: Duration = Duration::from_millis(800);
const LONGEST_BURST: Duration = Duration::from_secs(4);
const MESSAGES_IN_BURST: usize = 50;
const WIND_UP: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Assistant {
    chats: Mutex<HashMap<ChatKey, Chat>>,
    tasks: TaskTracker,
}

struct Chat {
    questions: mpsc::UnboundedSender<Question>,
    /// The ids of the messages that the user took back.
    unsent: HashSet<String>,
    forgotten: Stop,
    /// Cancelled once the chat's task has ended.
    ended: Stop,
}

struct Question {
    heard: Heard,
    event_id: Option<Arc<str>>,
    receipt: Receipt,
}

impl Assistant {
    /// Gives the answers that are on their way a moment. The next shift answers the rest.
    pub async fn wind_up(&self) {
        self.tasks.close();
        timeout(WIND_UP, self.tasks.wait()).await.ok();
    }

    /// Returns once nothing more will be said or stored for what this chat has asked.
    pub async fn forget(&self, key: &ChatKey) {
        let Some(Chat { questions, forgotten, ended, .. }) = self.chats.lock().remove(key) else { return };
        forgotten.cancel();
        drop(questions);
        ended.cancelled().await;
    }

    /// If the message still waits for its answer, the model will not see it.
    pub fn unsend(&self, key: &ChatKey, message_id: &str) {
        if let Some(chat) = self.chats.lock().get_mut(key) {
            chat.unsent.insert(message_id.into());
        }
    }

    fn is_unsent(&self, key: &ChatKey, question: &Question) -> bool {
        let Some(Kind::Message { id: Some(id), .. }) = question.heard.event().map(|event| event.kind) else {
            return false;
        };
        self.chats.lock().get(key).is_some_and(|chat| chat.unsent.contains(&*id))
    }
}

impl Shift {
    pub fn ask_assistant(self: &Arc<Self>, account: &Account, alone: Parcel, accepted_at: i64, receipt: Receipt) {
        let key = ChatKey::new(account, alone.chat().clone());
        let heard = Heard { body: String::from_utf8_lossy(&alone.payload).into(), accepted_at };
        let mut chats = self.assistant.chats.lock();
        let chat = chats.entry(key).or_insert_with_key(|key| {
            let (questions, inbox) = mpsc::unbounded_channel();
            let chat = Chat { questions, unsent: HashSet::new(), forgotten: Stop::new(), ended: Stop::new() };
            let assist = self.clone().assist(key.clone(), inbox, chat.forgotten.clone(), chat.ended.clone());
            self.spawn(self.assistant.tasks.track_future(assist));
            chat
        });
        chat.questions.send(Question { heard, event_id: alone.event_id, receipt }).ok();
    }

    async fn assist(
        self: Arc<Self>,
        key: ChatKey,
        mut questions: mpsc::UnboundedReceiver<Question>,
        forgotten: Stop,
        ended: Stop,
    ) {
        let _at_the_end = ended.drop_guard();
        while let Some(first) = questions.recv().await {
            let account = self.account(&key.webhook_id).await;
            self.show_loading(account.clone(), key.user_id.clone());

            let mut burst = vec![first];
            let ends_at = Instant::now() + LONGEST_BURST;
            while burst.len() < MESSAGES_IN_BURST
                && let Ok(Some(question)) = timeout_at(ends_at.min(Instant::now() + QUIET), questions.recv()).await
            {
                burst.push(question);
            }
            let receipts: Vec<Receipt> = burst.iter().map(|question| question.receipt.share()).collect();
            let receipt = Receipt::new(|| receipts.into_iter().for_each(Receipt::settle));
            let suspect = key.suspect(burst[0].event_id.as_deref());
            self.suspects.watch(suspect, self.answer_burst(&account, &key, &burst, &forgotten, &receipt)).await;
            burst.into_iter().map(|question| question.receipt).chain([receipt]).for_each(Receipt::settle);

            let mut chats = self.assistant.chats.lock();
            if questions.is_empty() && !questions.is_closed() {
                chats.remove(&key);
            }
        }
    }

    fn show_loading(&self, account: Arc<Account>, user_id: Arc<str>) {
        let backend = self.backend.clone();
        self.spawn(async move { _ = account.line(&backend).show_loading(&user_id).await });
    }

    async fn answer_burst(
        self: &Arc<Self>,
        account: &Account,
        key: &ChatKey,
        burst: &[Question],
        forgotten: &Stop,
        receipt: &Receipt,
    ) {
        let is_wanted = || !(forgotten.is_cancelled() || self.presence.has(&key.webhook_id, &key.user_id));
        let burst: Vec<_> = burst.iter().filter(|question| !self.assistant.is_unsent(key, question)).collect();
        let (Some(ai), Some(last), true) = (&account.settings.ai, burst.last(), is_wanted()) else { return };
        let turns: Vec<Turn> = burst.iter().filter_map(|question| text_of(&question.heard)).collect();
        let verdict = match &turns[..] {
            [] => None,
            turns => {
                let answer = ai::answer(&self.backend, &self.history, account, ai, &key.user_id, turns);
                forgotten.run_until_cancelled(answer).await
            }
        };
        if let Some(verdict) = &verdict {
            self.tell_owner(account, verdict).await;
        }
        if !is_wanted() {
            return;
        }
        let messages = match verdict {
            Some(Verdict::HandOver { team_id }) => {
                let request =
                    Request { origin: Origin::Ai, team_id, asked: Some(last.heard.clone()), reply: last.heard.reply() };
                let job = Job {
                    event_id: last.event_id.clone(),
                    ..Job::new(Order::Input(Input::Ask(request)), receipt.share())
                };
                return self.report(Report::Job(key.clone(), job));
            }
            Some(Verdict::Say(text)) if turns.len() == burst.len() => texts(&text),
            // The burst also had a photo or a file, which the model did not see.
            Some(Verdict::Say(text)) => [texts(&text), texts(&ai.fallback)].concat(),
            _ => texts(&ai.fallback),
        };
        self.say(account, &key.user_id, messages, last.heard.reply(), last.event_id.clone(), receipt.share()).await;
    }

    async fn tell_owner(&self, account: &Account, verdict: &Verdict) {
        let outcome = match verdict {
            Verdict::Say(_) | Verdict::HandOver { .. } => {
                self.faults.clear(account, Fault::AiFailing).await;
                self.faults.clear(account, Fault::AiLimit).await;
                "answered"
            }
            Verdict::UserLimitReached => "limited",
            Verdict::AccountLimitReached => {
                let fix = "Users get the fallback message until midnight UTC. To allow more, raise aiDailyLimit";
                self.faults.raise(account, Fault::AiLimit, fix).await;
                "limited"
            }
            Verdict::Failed(cause) => {
                self.faults.raise(account, Fault::AiFailing, &format!("Users get the fallback message. {cause}")).await;
                "failed"
            }
        };
        metrics::counter!("baton_ai_replies_total", "outcome" => outcome).increment(1);
    }
}

fn text_of(heard: &Heard) -> Option<Turn> {
    let Kind::Message { id, text, .. } = heard.event()?.kind else { return None };
    Some(Turn { message_id: Some(id.unwrap_or_default().into()), text: text?.into() })
}
