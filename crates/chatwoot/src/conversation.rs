//! A LINE user's contact, conversation and messages.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::client::Payload;
use crate::{Desk, Error};

const OUTGOING: i64 = 1;
const ACTIVITY: i64 = 2;

/// Its size is a setting of the server's, and 25 by default.
#[derive(Deserialize)]
pub struct Page {
    #[serde(rename = "payload")]
    pub conversations: Vec<Conversation>,
    #[serde(default)]
    meta: Value,
}

#[derive(Deserialize)]
pub struct Conversation {
    pub id: i64,
    pub status: Status,
    /// Epoch seconds, like all of Chatwoot's times.
    #[serde(default)]
    pub last_activity_at: i64,
    /// The latest one at most.
    #[serde(default)]
    pub messages: Vec<Message>,
    #[serde(default)]
    meta: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Open,
    Resolved,
    /// Pending or snoozed.
    #[serde(other)]
    Waiting,
}

#[derive(Deserialize)]
pub struct Message {
    pub id: i64,
    pub created_at: i64,
    /// LINE's message id, for what a user wrote.
    pub source_id: Option<String>,
    message_type: i64,
    #[serde(default)]
    private: bool,
    #[serde(default)]
    sender: Value,
}

impl Page {
    /// Whether a list ends with this page, given how many conversations it has had by then.
    pub fn is_last(&self, listed: usize) -> bool {
        self.conversations.is_empty() || self.meta["all_count"].as_u64().is_some_and(|all| all <= listed as u64)
    }
}

impl Conversation {
    fn precedence(&self) -> (bool, i64) {
        (self.status != Status::Resolved, self.id)
    }

    pub fn contact_id(&self) -> Option<i64> {
        self.meta["sender"]["id"].as_i64()
    }
}

impl Message {
    pub fn is_human_reply(&self) -> bool {
        self.message_type == OUTGOING && !self.private && self.sender["type"] == "user"
    }

    /// A line such as "resolved by" or "assigned to".
    pub fn is_activity(&self) -> bool {
        self.message_type == ACTIVITY
    }
}

impl Desk<'_> {
    /// Leaves the user with one open conversation, in the team if one is given. Safe to repeat, but not side by side.
    pub async fn open(
        &self,
        user_id: &str,
        team_id: Option<i64>,
        name: impl Future<Output = String>,
    ) -> Result<i64, Error> {
        let mut conversations = self.list(("source_id", user_id)).await?.conversations;
        conversations.sort_by_key(Conversation::precedence);
        let conversation = match conversations.pop() {
            Some(conversation) if conversation.status != Status::Resolved => conversation,
            Some(newest) if self.files_under_oldest().await? => conversations.into_iter().next().unwrap_or(newest),
            // An inbox that is locked to one conversation gives the old one back, unchanged.
            _ => {
                let contact_id = self.ensure_contact(user_id, name).await?;
                let body = json!({"inbox_id": self.inbox.id, "contact_id": contact_id, "source_id": user_id, "status": "open"});
                self.post("conversations", body).await?
            }
        };
        if conversation.status != Status::Open {
            self.set_status(conversation.id, Status::Open).await?;
        }
        if team_id.is_some() && conversation.meta["team"]["id"].as_i64() != team_id {
            let path = format!("conversations/{}/assignments", conversation.id);
            self.post::<IgnoredAny>(&path, json!({"team_id": team_id})).await?;
        }
        Ok(conversation.id)
    }

    /// The newest conversation that is not resolved, which is where the user's next message lands; else the newest.
    pub async fn current(&self, user_id: &str) -> Result<Option<Conversation>, Error> {
        let conversations = self.list(("source_id", user_id)).await?.conversations;
        // The list is just as empty for an inbox that the token may not see.
        if conversations.is_empty() && self.inboxes().await?.iter().all(|inbox| inbox.id != self.inbox.id) {
            return Err(Error::HiddenInbox);
        }
        Ok(conversations.into_iter().max_by_key(Conversation::precedence))
    }

    /// The inbox's conversations, the latest activity first. Pages count from 1.
    pub async fn page(&self, number: u32) -> Result<Page, Error> {
        self.list(("page", &number.to_string())).await
    }

    /// The last twenty.
    pub async fn messages(&self, conversation_id: i64) -> Result<Vec<Message>, Error> {
        Ok(self.get::<Payload<_>>(&format!("conversations/{conversation_id}/messages"), &[]).await?.payload)
    }

    /// Only agents see it. Chatwoot evaluates the content, so anything that a user wrote must go through [`crate::quote`].
    pub async fn note(&self, conversation_id: i64, content: &str) -> Result<(), Error> {
        let body = json!({"content": content, "message_type": "outgoing", "private": true});
        self.post::<IgnoredAny>(&format!("conversations/{conversation_id}/messages"), body).await.map(drop)
    }

    pub async fn set_status(&self, conversation_id: i64, status: Status) -> Result<(), Error> {
        self.post::<IgnoredAny>(&format!("conversations/{conversation_id}/toggle_status"), json!({"status": status}))
            .await
            .map(drop)
    }

    /// The LINE user behind a contact.
    pub async fn user_of(&self, contact_id: i64) -> Result<Option<String>, Error> {
        let contact = self.get::<Payload<Value>>(&format!("contacts/{contact_id}"), &[]).await?.payload;
        let mut links = contact["contact_inboxes"].as_array().into_iter().flatten();
        Ok(links
            .find(|link| link["inbox"]["id"] == self.inbox.id)
            .and_then(|link| link["source_id"].as_str())
            .map(Into::into))
    }

    async fn list(&self, filter: (&str, &str)) -> Result<Page, Error> {
        #[derive(Deserialize)]
        struct Listing {
            data: Page,
        }

        let query = [("inbox_id", &*self.inbox.id.to_string()), ("status", "all"), filter];
        Ok(self.get::<Listing>("conversations", &query).await?.data)
    }

    async fn ensure_contact(&self, user_id: &str, name: impl Future<Output = String>) -> Result<i64, Error> {
        let mut link = json!({"inbox_id": self.inbox.id, "source_id": user_id});
        let id = |contact: &Value| contact["id"].as_i64().ok_or(Error::NotChatwoot);
        let find = async |link: Value| id(&self.post("contact_inboxes/filter", link).await?);
        match find(link.clone()).await {
            Err(Error::NotFound) => link["name"] = name.await.into(),
            found => return found,
        }
        match self.post::<Payload<Value>>("contacts", link.clone()).await {
            Ok(created) => id(&created.payload["contact"]),
            // A message of the user's may have made the contact meanwhile.
            Err(error) => find(link).await.or(Err(error)),
        }
    }
}
