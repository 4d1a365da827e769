//! Sends messages to LINE, and sorts its errors into those to retry and those for the owner.

use std::num::NonZeroU32;
use std::sync::Arc;

use baton_account::Account;
use baton_account::fault::Fault;
use baton_automation::run::delivery::{is_allowed, report};
use baton_delivery::{Destination, Outcome, Parcel};
use baton_messaging::{Error, Speech};
use baton_service::persist;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::shift::Shift;
use crate::{json, now};

/// Half of what LINE allows a channel, since its bot sends too.
const MESSAGES_A_SECOND: NonZeroU32 = NonZeroU32::new(1000).expect("it is not zero");

pub struct Pace(DefaultKeyedRateLimiter<Arc<str>>);

impl Shift {
    pub async fn speak(
        &self,
        account: &Account,
        destination: Destination,
        parcel: &mut Parcel,
        was_parked: bool,
    ) -> Outcome {
        let Ok(mut speech) = serde_json::from_slice::<Speech>(&parcel.payload) else {
            return Outcome::Refused("It has a shape that this release does not know".into());
        };
        let outcome = if self.has_rights(account, &speech).await {
            self.utter(account, destination, &mut speech, was_parked).await
        } else {
            Outcome::Refused(
                "its run or LINE account was deleted, or the automation's owner may no longer use that account".into(),
            )
        };
        parcel.payload = json(&speech).into();
        let refusal = match &outcome {
            Outcome::Delivered => None,
            Outcome::Refused(cause) => Some(cause.as_str()),
            Outcome::Held | Outcome::Begun | Outcome::Failed(_) => return outcome,
        };
        if destination == Destination::Answer {
            self.history.note_answer(account, &speech.utterance.to, speech.utterance.said()).await;
        }
        if let Some(run_id) = speech.run_id {
            persist("end a run", || report(&self.backend, run_id, refusal)).await;
        }
        outcome
    }

    /// An automation's answer can wait for days, so what was checked as its run started may no longer hold.
    async fn has_rights(&self, account: &Account, speech: &Speech) -> bool {
        let Some(run_id) = speech.run_id else { return true };
        let is_allowed = || is_allowed(&self.backend, run_id, account.routing.line_oa_id);
        !account.is_deleted && persist("check a run's rights", is_allowed).await
    }

    async fn utter(
        &self,
        account: &Account,
        destination: Destination,
        speech: &mut Speech,
        was_parked: bool,
    ) -> Outcome {
        while !speech.utterance.is_said() {
            self.pace.0.until_key_ready(&account.webhook_id).await;
            if destination == Destination::Answer && self.is_with_agent(account, &speech.utterance.to, was_parked).await
            {
                // An answer to a message is out of date once an agent has the chat. An automation's is not.
                return if speech.run_id.is_some() { Outcome::Held } else { Outcome::Delivered };
            }
            self.lease.guard().await;
            if let Err(error) = speech.utterance.say_more(&account.line(&self.backend), now()).await {
                return self.sort(account, error).await;
            }
            // The rest of an automation's answer may wait for longer than LINE keeps a retry key, so each call is saved.
            if speech.run_id.is_some() && !speech.utterance.is_said() {
                return Outcome::Begun;
            }
        }
        self.faults.clear(account, Fault::AccessToken).await;
        if speech.utterance.was_pushed() {
            self.faults.clear(account, Fault::Quota).await;
        }
        Outcome::Delivered
    }

    async fn sort(&self, account: &Account, error: Error) -> Outcome {
        let fault = match error {
            Error::RateLimited | Error::Unavailable { .. } => return Outcome::Failed(error.to_string()),
            Error::NoToken | Error::RevokedToken => Some(Fault::AccessToken),
            Error::QuotaSpent => Some(Fault::Quota),
            Error::SpentReplyToken | Error::Refused { .. } | Error::Unknowable => None,
        };
        if let Some(fault) = fault {
            self.faults
                .raise(account, fault, &format!("Messages become dead letters, which you can replay, because {error}"))
                .await;
        }
        Outcome::Refused(error.to_string())
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self(RateLimiter::keyed(Quota::per_second(MESSAGES_A_SECOND)))
    }
}
