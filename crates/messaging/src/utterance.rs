//! Something to say once: by reply while the token is good, since that is free, and else by push under a retry key.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::message::MESSAGES_PER_CALL;
use crate::{Error, Line};

/// LINE promises a minute.
const REPLY_WINDOW_MILLIS: i64 = 55_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplyToken {
    token: String,
    good_until: i64,
}

/// It records its own progress, so store it again after a failed attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Utterance {
    pub id: Uuid,
    pub to: String,
    pub messages: Vec<Value>,
    reply: Option<ReplyToken>,
    /// A reply has no retry key: after one that got no answer, a push could say it twice.
    may_have_replied: bool,
    calls_done: usize,
    was_pushed: bool,
}

/// An utterance as a delivery carries it.
#[derive(Serialize, Deserialize)]
pub struct Speech {
    pub utterance: Utterance,
    /// The automation's run whose answer this is.
    pub run_id: Option<Uuid>,
}

impl From<Utterance> for Speech {
    fn from(utterance: Utterance) -> Self {
        Self { utterance, run_id: None }
    }
}

impl ReplyToken {
    pub fn new(token: &str, received_at: i64) -> Self {
        Self { token: token.into(), good_until: received_at + REPLY_WINDOW_MILLIS }
    }
}

impl Utterance {
    /// The retry keys come from `id`.
    pub fn new(id: Uuid, to: &str, messages: Vec<Value>, reply: Option<ReplyToken>) -> Self {
        Self { id, to: to.into(), messages, reply, may_have_replied: false, calls_done: 0, was_pushed: false }
    }

    /// Makes the next call, of up to five messages. Between calls, the caller may find that the rest is not wanted.
    pub async fn say_more(&mut self, line: &Line<'_>, now: i64) -> Result<(), Error> {
        let Some(messages) = self.messages.chunks(MESSAGES_PER_CALL).nth(self.calls_done) else { return Ok(()) };
        match self.reply.take() {
            Some(reply) if now < reply.good_until => match line.reply(&reply.token, messages).await {
                // The next call is a push.
                Err(Error::SpentReplyToken) if !self.may_have_replied => return Ok(()),
                Ok(()) | Err(Error::SpentReplyToken) => {}
                Err(error) => {
                    self.may_have_replied |= matches!(error, Error::Unavailable { may_have_arrived: true, .. });
                    self.reply = Some(reply);
                    return Err(error);
                }
            },
            Some(_) if self.may_have_replied => return Err(Error::Unknowable),
            _ => {
                line.push(&self.to, messages, self.retry_key()).await?;
                self.was_pushed = true;
            }
        }
        self.calls_done += 1;
        Ok(())
    }

    /// The messages that LINE has taken.
    pub fn said(&self) -> &[Value] {
        &self.messages[..self.messages.len().min(self.calls_done * MESSAGES_PER_CALL)]
    }

    pub fn is_said(&self) -> bool {
        self.said().len() == self.messages.len()
    }

    /// Whether any of it counted against the monthly quota.
    pub fn was_pushed(&self) -> bool {
        self.was_pushed
    }

    fn retry_key(&self) -> Uuid {
        Uuid::new_v5(&self.id, self.calls_done.to_string().as_bytes())
    }
}
