//! What each way of ending tells the user and the agent.

use baton_messaging::ReplyToken;

use crate::machine::Step;
use crate::{Effect, Errand, Reason, Session, State};

/// Time for Chatwoot to file the user's last message.
const FILING_MILLIS: i64 = 2000;

impl Step<'_> {
    pub fn end(&mut self, session: Session, reason: Reason, reply: Option<ReplyToken>) -> State {
        let messages = &self.context.account.settings.messages;
        let (end, timeout) = (messages.end.as_deref(), messages.timeout.as_deref());
        let (message, resolves, cause) = match reason {
            Reason::ExitKeyword => (end, true, "the user sent an exit keyword"),
            Reason::Timeout if session.answered => (timeout, true, "nobody wrote for too long"),
            Reason::Timeout | Reason::Unanswered => (timeout, false, "no agent answered in time. Reply to take over"),
            Reason::Resolved => (end, false, "the conversation was resolved"),
            Reason::Api => (end, true, "it was ended through Baton"),
            Reason::Unfollow => (None, true, "the user blocked the account"),
            Reason::AccountDeleted => (end, true, "the LINE account was deleted from Baton"),
            // Whoever removed the key has done their own telling.
            Reason::Removed => (None, false, "another system ended it"),
            Reason::Erased => (None, false, ""),
        };
        let (conversation_id, not_before) = (session.conversation_id, session.last_activity + FILING_MILLIS);
        self.effects.push(Effect::Ended(session, reason));
        self.say(message, reply);
        // An errand would be one more thing stored about an erased user.
        if reason != Reason::Erased && self.context.account.settings.inbox.is_some() {
            self.note(conversation_id, &format!("The handoff ended: {cause}."));
            self.effects.extend(resolves.then_some(Effect::Errand(Errand::Resolve { conversation_id, not_before })));
        }
        State::Bot
    }
}
