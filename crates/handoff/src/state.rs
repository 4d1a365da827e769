//! Who has a conversation. Times are epoch milliseconds.

use baton_account::Timing;
use baton_messaging::ReplyToken;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::Heard;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Bot,
    /// The department picker is out. The bot still has the conversation.
    Choosing(Box<Offer>),
    /// Chatwoot is being asked for a conversation. The next input is its answer, so this is never stored.
    Opening(Box<Request>),
    Agent(Session),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// In each button's data, which tells this picker's taps from an older one's.
    pub id: Uuid,
    pub expires_at: i64,
    pub asked: Option<Heard>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub origin: Origin,
    pub team_id: Option<i64>,
    /// The message that asked, which the agent should see first.
    pub asked: Option<Heard>,
    pub reply: Option<ReplyToken>,
}

#[derive(Clone, Debug, PartialEq, sqlx::FromRow)]
pub struct Session {
    pub id: Uuid,
    /// As it was at the start, since it is part of the `agent_mode` key.
    pub line_oa_id: i64,
    pub origin: Origin,
    pub team_id: Option<i64>,
    pub conversation_id: Option<i64>,
    pub started_at: i64,
    pub last_activity: i64,
    pub answered: bool,
    pub warned: bool,
    /// Chatwoot's id of the newest reply that counted as activity.
    pub last_reply_id: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, sqlx::Type, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[sqlx(type_name = "text", rename_all = "kebab-case")]
#[schema(as = HandoffOrigin)]
pub enum Origin {
    Keyword,
    Api,
    Ai,
    /// An agent wrote first.
    Agent,
    /// Another system wrote `agent_mode`.
    Adopted,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, sqlx::Type, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[sqlx(type_name = "text", rename_all = "kebab-case")]
#[schema(as = HandoffEndReason)]
pub enum Reason {
    ExitKeyword,
    Timeout,
    /// `mboxWaitMinutes` passed with no answer from an agent.
    Unanswered,
    Resolved,
    Api,
    Unfollow,
    AccountDeleted,
    /// Another system deleted `agent_mode`.
    Removed,
    Erased,
}

impl State {
    pub fn session(&self) -> Option<&Session> {
        if let Self::Agent(session) = self { Some(session) } else { None }
    }

    pub fn offer(&self) -> Option<&Offer> {
        if let Self::Choosing(offer) = self { Some(offer) } else { None }
    }

    /// When the clock next matters.
    pub fn deadline(&self, timing: &Timing) -> Option<i64> {
        match self {
            Self::Bot | Self::Opening(_) => None,
            Self::Choosing(offer) => Some(offer.expires_at),
            Self::Agent(session) => Some(session.end(timing).0.min(session.warning_at(timing).unwrap_or(i64::MAX))),
        }
    }
}

impl Session {
    /// When it times out if nothing happens, and why.
    pub(crate) fn end(&self, timing: &Timing) -> (i64, Reason) {
        let (idle, waited) = (self.last_activity + timing.timeout, self.started_at + timing.wait);
        if !self.answered && waited < idle { (waited, Reason::Unanswered) } else { (idle, Reason::Timeout) }
    }

    pub(crate) fn warning_at(&self, timing: &Timing) -> Option<i64> {
        timing.warning.filter(|_| !self.warned).map(|warning| self.last_activity + warning)
    }

    /// New activity arms the warning again.
    pub(crate) fn touch(&mut self, at: i64) {
        if at > self.last_activity {
            (self.last_activity, self.warned) = (at, false);
        }
    }
}
