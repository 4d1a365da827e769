//! Who answers an event while no agent has the chat: an auto-response, else the bot, else the AI reply.

mod assistant;

use std::sync::Arc;

use baton_account::Account;
use baton_delivery::{Destination, Parcel, Receipt};
use baton_line::{Event, Kind};
use baton_messaging::{ReplyToken, Speech, Utterance};
use baton_service::persist;
use serde_json::Value;
use uuid::Uuid;

pub use self::assistant::Assistant;
use crate::carrier::trigger;
use crate::shift::Shift;
use crate::{ChatKey, json};

impl Shift {
    /// `alone` is the event in a body of its own.
    pub async fn answer(
        self: &Arc<Self>,
        account: &Arc<Account>,
        event: &Event<'_>,
        alone: Parcel,
        accepted_at: i64,
        receipt: Receipt,
    ) {
        self.history.note_message(account, event).await;
        if let (Some(user_id), Kind::Unsend { message_id }) = (event.chat.user(), &event.kind) {
            let key = ChatKey::new(account, user_id);
            self.unsend(&key, message_id, receipt.share());
        }
        if let Some(trigger) = trigger::of_event(account, event, accepted_at) {
            let parcel = Parcel { payload: json(&trigger).into(), ..alone.clone() };
            self.send(&account.webhook_id, Destination::Trigger, parcel, receipt.share()).await;
        }
        let may_speak = event.chat.user().is_some() && !event.is_standby;
        if let Some(words) = event.words().filter(|_| may_speak)
            && let Some(messages) = self.rulebooks.answer(account, words).await
        {
            let reply = event.reply_token.as_deref().map(|token| ReplyToken::new(token, accepted_at));
            Box::pin(self.say(account, event.chat.id(), messages, reply, alone.event_id, receipt)).await;
        } else if account.settings.bot_url.is_some() {
            self.send(&account.webhook_id, Destination::Bot, alone, receipt).await;
        } else if account.settings.ai.is_some()
            && may_speak
            && matches!(&event.kind, Kind::Message { kind, .. } if kind != "sticker")
        {
            self.ask_assistant(account, alone, accepted_at, receipt);
        } else {
            receipt.settle();
        }
    }

    /// Answers the event with `event_id`. If that event comes round again after a crash, a push has the same retry key.
    pub async fn say(
        self: &Arc<Self>,
        account: &Account,
        user_id: &str,
        messages: Vec<Value>,
        reply: Option<ReplyToken>,
        event_id: Option<Arc<str>>,
        receipt: Receipt,
    ) {
        let id = event_id
            .as_ref()
            .map_or_else(Uuid::new_v4, |event_id| Uuid::new_v5(&Uuid::NAMESPACE_OID, event_id.as_bytes()));
        let speech = Speech::from(Utterance::new(id, user_id, messages, reply));
        self.send(&account.webhook_id, Destination::Answer, Parcel::new(user_id, event_id, json(&speech)), receipt)
            .await;
    }

    /// A user took a message back.
    pub fn unsend(self: &Arc<Self>, key: &ChatKey, message_id: &str, receipt: Receipt) {
        self.assistant.unsend(key, message_id);
        let (shift, key, message_id) = (self.clone(), key.clone(), message_id.to_owned());
        self.spawn(async move {
            persist("remove an unsent message", || shift.history.unsend(&key.webhook_id, &key.user_id, &message_id))
                .await;
            receipt.settle();
        });
    }
}
