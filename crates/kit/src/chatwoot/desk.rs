//! Chatwoot's records, and the rules by which they change.

use chrono::{DateTime, Utc};

use super::{Options, liquid};
use crate::line::Channel;

#[derive(Default)]
pub(super) struct Desk {
    pub options: Options,
    pub inboxes: Vec<LineInbox>,
    pub contacts: Vec<Contact>,
    pub conversations: Vec<Conversation>,
    /// Each account webhook's URL and secret.
    pub subscribers: Vec<(String, String)>,
    /// The bodies of webhooks that are held.
    pub unsent: Vec<String>,
    /// The current minute, and the requests in it.
    pub requests: (i64, usize),
    last_id: u64,
}

pub(super) struct LineInbox {
    pub id: u64,
    pub channel: Channel,
    /// As it was when the inbox was made.
    pub secret: String,
}

pub(super) struct Contact {
    pub id: u64,
    pub name: String,
    pub inbox_id: u64,
    pub source_id: String,
}

#[derive(Clone, Debug)]
pub struct Conversation {
    pub id: u64,
    pub inbox_id: u64,
    pub contact_id: u64,
    pub contact_name: String,
    /// The LINE user.
    pub source_id: String,
    pub status: String,
    pub team_id: Option<u64>,
    pub assignee_id: Option<u64>,
    pub messages: Vec<Message>,
    pub created_at: DateTime<Utc>,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub id: u64,
    pub kind: Kind,
    /// As agents see it, after Liquid.
    pub content: String,
    pub source_id: Option<String>,
    /// Why LINE refused it.
    pub external_error: Option<String>,
    pub created_at: DateTime<Utc>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Incoming,
    Outgoing,
    /// Outgoing and private.
    Note,
    Activity,
    Template,
}

impl Conversation {
    pub fn texts(&self, kind: Kind) -> Vec<String> {
        self.messages.iter().filter(|message| message.kind == kind).map(|message| message.content.clone()).collect()
    }

    /// Whether a note has notified an agent or a team.
    pub fn has_mention(&self) -> bool {
        self.texts(Kind::Note).iter().any(|note| note.contains("(mention://user/") || note.contains("(mention://team/"))
    }

    pub fn last_activity_at(&self) -> DateTime<Utc> {
        self.messages.last().map_or(self.created_at, |message| message.created_at)
    }
}

impl Desk {
    pub fn add_inbox(&mut self, channel: &Channel) -> u64 {
        let id = self.next_id();
        self.inboxes.push(LineInbox { id, channel: channel.clone(), secret: channel.secret() });
        id
    }

    pub fn contact_of(&self, inbox_id: u64, source_id: &str) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.inbox_id == inbox_id && contact.source_id == source_id)
    }

    pub fn add_contact(&mut self, inbox_id: u64, source_id: &str, name: &str) -> u64 {
        let id = self.next_id();
        self.contacts.push(Contact { id, name: name.into(), inbox_id, source_id: source_id.into() });
        id
    }

    /// The user's contact, made if they have none.
    pub fn contact_for(&mut self, inbox_id: u64, source_id: &str, name: &str) -> u64 {
        let known = self.contact_of(inbox_id, source_id).map(|contact| contact.id);
        known.unwrap_or_else(|| self.add_contact(inbox_id, source_id, name))
    }

    pub fn contact(&self, id: u64) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub fn conversation(&mut self, id: u64) -> &mut Conversation {
        self.conversations.iter_mut().find(|conversation| conversation.id == id).unwrap()
    }

    /// Under the lock, gives the contact's newest conversation unchanged if there is one.
    pub fn open_conversation(&mut self, contact_id: u64, status: &str, team_id: Option<u64>) -> u64 {
        let newest = self.conversations.iter().rfind(|conversation| conversation.contact_id == contact_id);
        if let Some(newest) = newest.filter(|_| self.options.lock_to_single_conversation) {
            return newest.id;
        }
        let id = self.next_id();
        let contact = self.contact(contact_id).unwrap();
        self.conversations.push(Conversation {
            id,
            inbox_id: contact.inbox_id,
            contact_id,
            contact_name: contact.name.clone(),
            source_id: contact.source_id.clone(),
            status: if self.options.has_agent_bot { "pending" } else { status }.into(),
            team_id,
            assignee_id: None,
            messages: Vec::new(),
            created_at: Utc::now(),
        });
        id
    }

    /// A public message that names no source is pushed to the LINE user.
    pub fn add_message(&mut self, conversation_id: u64, kind: Kind, content: &str, source_id: Option<&str>) -> Message {
        let Conversation { inbox_id, source_id: user_id, contact_name, .. } =
            self.conversation(conversation_id).clone();
        let content = match kind {
            Kind::Outgoing | Kind::Note | Kind::Template => liquid::render(content, &contact_name),
            Kind::Incoming | Kind::Activity => content.into(),
        };
        let mut external_error = None;
        if matches!(kind, Kind::Outgoing | Kind::Template) && source_id.is_none() {
            let channel = &self.inboxes.iter().find(|inbox| inbox.id == inbox_id).unwrap().channel;
            let refusal = channel.push_for_chatwoot(&user_id, &content).err();
            external_error = refusal.and_then(|(_, body)| body["message"].as_str().map(String::from));
        }
        let source_id = source_id.map(String::from);
        let message = Message { id: self.next_id(), kind, content, source_id, external_error, created_at: Utc::now() };
        self.conversation(conversation_id).messages.push(message.clone());
        if kind != Kind::Activity {
            self.announce_message(conversation_id, &message);
        }
        message
    }

    pub fn set_status(&mut self, conversation_id: u64, status: &str) {
        let conversation = self.conversation(conversation_id);
        if conversation.status != status {
            conversation.status = status.into();
            self.add_message(conversation_id, Kind::Activity, &format!("Conversation was marked {status}"), None);
            self.announce_status(conversation_id);
        }
    }

    /// One sequence for all records, so that an id of the wrong kind finds nothing.
    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        100 + self.last_id
    }
}
