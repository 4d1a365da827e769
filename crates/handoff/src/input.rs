//! What goes into the state machine, and what comes out.

use baton_line::{Body, Event};
use baton_messaging::{ReplyToken, Utterance};
use serde::{Deserialize, Serialize};

use crate::{Reason, Request, Session};

#[derive(Clone, Debug)]
pub enum Input {
    Event(Heard),
    /// The API or the AI reply asks for a human.
    Ask(Request),
    End(Reason),
    /// The answer to [`Effect::Open`]: the conversation's id, or `None` if Chatwoot could not be reached.
    Opened(Option<i64>),
    /// What Chatwoot says of the user's conversation right now.
    Desk(Observation),
    /// What Redis says of the user's `agent_mode` right now.
    Key(Key),
    Clock,
}

/// One event from LINE.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heard {
    /// A LINE body that holds this event alone.
    pub body: String,
    pub accepted_at: i64,
}

#[derive(Clone, Copy, Debug)]
pub enum Key {
    Present {
        last_activity: Option<i64>,
    },
    /// Gone, and not by a flush.
    Removed,
}

#[derive(Clone, Copy, Debug)]
pub struct Observation {
    pub conversation_id: i64,
    pub is_resolved: bool,
    /// Chatwoot's times are epoch seconds.
    pub changed_at: i64,
    /// The newest from a human.
    pub reply: Option<Reply>,
    pub previous: Option<Previous>,
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub id: i64,
    pub at: i64,
    /// It came after the conversation's last change of status.
    pub is_after_status: bool,
}

/// The user's last session.
#[derive(Clone, Copy, Debug, sqlx::FromRow)]
pub struct Previous {
    /// Replies from here on are news. After a timeout that is the session's start, since it may have missed one.
    pub seen_until: i64,
    pub last_reply_id: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    ToBot(Heard),
    Say(Utterance),
    Errand(Errand),
    /// Find or create the conversation now, and answer with [`Input::Opened`].
    Open {
        team_id: Option<i64>,
    },
    /// An agent wrote in this conversation after it was resolved.
    Reopen {
        conversation_id: i64,
    },
    /// The request will reach an agent later, and the user stays with the bot.
    Filed(Outcome),
    Started(Session),
    Ended(Session, Reason),
}

/// Something for Chatwoot that can be retried. A user's errands are done in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// `is_first` asks to see that it shows up, since Chatwoot answers 200 even to what it drops.
    Forward {
        body: String,
        is_first: bool,
    },
    Open {
        team_id: Option<i64>,
    },
    /// A note of what the user and Baton said before. Without an id, these three go to the user's current conversation.
    Context {
        conversation_id: Option<i64>,
    },
    Note {
        conversation_id: Option<i64>,
        text: String,
    },
    /// Chatwoot files a forwarded message in the background, and one that lands after the resolve opens a conversation.
    Resolve {
        conversation_id: Option<i64>,
        not_before: i64,
    },
}

/// What came of a command.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = HandoffOutcome)]
pub enum Outcome {
    WithAgent,
    Ended,
    /// Outside `mboxHours`.
    Closed,
    /// Chatwoot could not be reached.
    Unavailable,
    /// There was nothing to do.
    Unchanged,
    /// No worker has come to it yet. One will.
    Queued,
}

impl Heard {
    pub fn event(&self) -> Option<Event<'_>> {
        Body::parse(self.body.as_bytes()).ok()?.events.pop()
    }

    pub fn reply(&self) -> Option<ReplyToken> {
        Some(ReplyToken::new(&self.event()?.reply_token?, self.accepted_at))
    }
}
