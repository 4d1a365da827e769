//! A LINE inbox, as the agent who works in it sees it.

use super::{Conversation, Kind, Message, Shared};
use crate::eventually;
use crate::line::LineUser;

/// An action goes to the user's newest conversation, and fails the test if there is none.
#[derive(Clone)]
pub struct Inbox {
    pub id: u64,
    /// The value of `mboxLineWebhookUrl`.
    pub line_webhook_url: String,
    pub(super) desk: Shared,
}

impl Inbox {
    /// Oldest first.
    pub fn conversations(&self) -> Vec<Conversation> {
        self.desk.lock().conversations.iter().filter(|it| it.inbox_id == self.id).cloned().collect()
    }

    pub fn conversations_of(&self, user: &LineUser) -> Vec<Conversation> {
        self.conversations().into_iter().filter(|it| it.source_id == user.id).collect()
    }

    /// The user's newest.
    #[track_caller]
    pub fn conversation(&self, user: &LineUser) -> Conversation {
        self.conversations_of(user).pop().expect("the user has no conversation in Chatwoot")
    }

    /// What the user wrote, over all their conversations.
    pub fn texts_from(&self, user: &LineUser) -> Vec<String> {
        self.conversations_of(user).iter().flat_map(|conversation| conversation.texts(Kind::Incoming)).collect()
    }

    /// Waits for this text from the user, and gives all their texts so far.
    pub async fn wait_for_text(&self, user: &LineUser, text: &str) -> Vec<String> {
        let found = async || Some(self.texts_from(user)).filter(|texts| texts.iter().any(|seen| seen == text));
        eventually(&format!("the agent sees {text:?}"), found).await
    }

    pub async fn wait_for_status(&self, user: &LineUser, status: &str) -> Conversation {
        let reached = async || self.conversations_of(user).pop().filter(|conversation| conversation.status == status);
        eventually(&format!("the conversation is {status}"), reached).await
    }

    /// Chatwoot pushes it to the user itself.
    pub fn reply(&self, user: &LineUser, text: &str) -> Message {
        self.write(user, Kind::Outgoing, text)
    }

    pub fn write(&self, user: &LineUser, kind: Kind, text: &str) -> Message {
        let id = self.conversation(user).id;
        self.desk.lock().add_message(id, kind, text, None)
    }

    pub fn resolve(&self, user: &LineUser) {
        self.set_status(user, "resolved");
    }

    pub fn set_status(&self, user: &LineUser, status: &str) {
        let id = self.conversation(user).id;
        self.desk.lock().set_status(id, status);
    }

    /// An agent starts a conversation, unasked.
    pub fn open(&self, user: &LineUser) -> u64 {
        let mut desk = self.desk.lock();
        let contact_id = desk.contact_for(self.id, &user.id, &user.name);
        desk.open_conversation(contact_id, "open", None)
    }

    /// An admin deletes it, and no webhook says so.
    pub fn delete_conversation(&self, user: &LineUser) {
        let id = self.conversation(user).id;
        self.desk.lock().conversations.retain(|conversation| conversation.id != id);
    }
}
