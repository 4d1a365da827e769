//! What happened on LINE, for the automations that it fires. An account that has no owner has no automations.

use anyhow::Result;
use baton_account::Account;
use baton_automation::event::{self, Event, EventKind};
use baton_delivery::Parcel;
use baton_handoff::{Effect, Origin, Reason};
use baton_line::Kind;
use baton_service::promptly;
use chrono::{DateTime, Utc};
use serde_json::{Map, json};

use crate::shift::Shift;

/// The start or the end of a handoff. An erasure tells nobody, since that would store the user again.
pub fn of(account: &Account, user_id: &str, effect: &Effect) -> Option<Event> {
    account.owner_id?;
    let (session, reason) = match effect {
        Effect::Started(session) => (session, None),
        Effect::Ended(session, reason) if *reason != Reason::Erased => (session, Some(*reason)),
        _ => return None,
    };
    let department = account.settings.departments.iter().find(|it| Some(it.team_id) == session.team_id);
    let at = Utc::now();
    let facts = [
        ("origin", json!(session.origin)),
        ("department", json!(department.map(|department| &department.name))),
        ("conversationId", json!(session.conversation_id)),
        ("reason", json!(reason)),
        ("answered", json!(reason.map(|_| session.answered))),
        ("durationSeconds", json!(reason.map(|_| (at.timestamp_millis() - session.started_at) / 1000))),
    ];
    Some(Event {
        kind: if reason.is_some() { EventKind::HandoffEnded } else { EventKind::HandoffStarted },
        id: session.id.to_string(),
        line_oa_id: session.line_oa_id,
        user_id: user_id.into(),
        at,
        is_by_api: reason.map_or(session.origin == Origin::Api, |reason| reason == Reason::Api),
        facts: facts.into_iter().map(|(name, fact)| (name.into(), fact)).collect(),
    })
}

/// A follow.
pub fn of_event(account: &Account, event: &baton_line::Event, accepted_at: i64) -> Option<Event> {
    let user_id = event.chat.user().filter(|_| event.kind == Kind::Follow && account.owner_id.is_some())?;
    Some(Event {
        kind: EventKind::Follow,
        id: event.id.as_deref().map_or_else(|| format!("{user_id}/{accepted_at}"), Into::into),
        line_oa_id: account.routing.line_oa_id,
        user_id: user_id.into(),
        at: DateTime::from_timestamp_millis(accepted_at)?,
        is_by_api: false,
        facts: Map::new(),
    })
}

impl Shift {
    pub async fn fire(&self, account: &Account, parcel: &Parcel) -> Result<()> {
        match account.owner_id {
            Some(owner_id) => {
                promptly(event::fire(&self.backend, owner_id, &serde_json::from_slice(&parcel.payload)?)).await
            }
            None => Ok(()),
        }
    }
}
