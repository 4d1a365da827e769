//! What a turn's effects come to. What they owe is committed with the change of state, and sent after it.

use std::sync::Arc;

use baton_account::Account;
use baton_delivery::{Destination, Parcel, Receipt};
use baton_handoff::{Effect, Errand, Heard, Reason, Session};
use baton_messaging::Speech;
use serde::{Deserialize, Serialize};

use crate::carrier::trigger;
use crate::shift::Shift;
use crate::{ChatKey, json};

#[derive(Default)]
pub struct Consequences {
    pub owed: Vec<Owed>,
    /// Whether nobody is waiting for what is owed, as after a timeout.
    pub can_wait: bool,
    pub ended: Vec<(Session, Reason)>,
    pub for_bot: Vec<Heard>,
}

/// A parcel as the outbox keeps it.
#[derive(Serialize, Deserialize)]
pub struct Owed {
    destination: Destination,
    payload: String,
    event_id: Option<Arc<str>>,
    can_wait: bool,
}

impl Consequences {
    pub fn of(effects: Vec<Effect>, account: &Account, user_id: &str, event_id: &Option<Arc<str>>) -> Self {
        let can_wait = effects.iter().any(|effect| {
            matches!(effect, Effect::Ended(_, Reason::Timeout | Reason::Unanswered | Reason::AccountDeleted))
        });
        let mut all = Self { can_wait, ..Self::default() };
        let mut owe =
            |destination, payload| all.owed.push(Owed { destination, payload, event_id: event_id.clone(), can_wait });
        for effect in effects {
            log(&effect, event_id.as_deref());
            if let Some(trigger) = trigger::of(account, user_id, &effect) {
                owe(Destination::Trigger, json(&trigger));
            }
            match effect {
                Effect::Say(utterance) => owe(Destination::Notice, json(&Speech::from(utterance))),
                Effect::Errand(errand @ Errand::Context { conversation_id: Some(_) }) => {
                    owe(Destination::Context, json(&errand))
                }
                Effect::Errand(errand) => owe(Destination::Chatwoot, json(&errand)),
                Effect::Ended(session, reason) => all.ended.push((session, reason)),
                Effect::ToBot(heard) => all.for_bot.push(heard),
                Effect::Started(_) | Effect::Open { .. } | Effect::Reopen { .. } | Effect::Filed(_) => {}
            }
        }
        all
    }
}

impl Shift {
    pub async fn send_owed(self: &Arc<Self>, key: &ChatKey, owed: Vec<Owed>, receipt: Receipt) {
        for Owed { destination, payload, event_id, can_wait } in owed {
            let parcel = Parcel { can_wait, ..Parcel::new(key.user_id.clone(), event_id, payload) };
            self.send(&key.webhook_id, destination, parcel, receipt.share()).await;
        }
        receipt.settle();
    }
}

fn log(effect: &Effect, event_id: Option<&str>) {
    match effect {
        Effect::Started(Session { id, origin, .. }) => {
            tracing::info!(event_id, session_id = %id, ?origin, "a handoff started");
            metrics::counter!("baton_handoffs_started_total", "origin" => label(origin)).increment(1);
        }
        Effect::Ended(Session { id, .. }, reason) => {
            tracing::info!(event_id, session_id = %id, ?reason, "a handoff ended");
            metrics::counter!("baton_handoffs_ended_total", "reason" => label(reason)).increment(1);
        }
        _ => {}
    }
}

/// A variant's name as the API writes it.
fn label(variant: &impl Serialize) -> String {
    json(variant).trim_matches('"').into()
}
