//! Who is with an agent right now, for the tasks that run beside the shift's loop.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};

use baton_handoff::Session;
use parking_lot::{Mutex, RwLock};
use tokio::sync::OwnedMutexGuard;

use crate::ChatKey;

#[derive(Default)]
pub struct Presence {
    accounts: RwLock<HashMap<Arc<str>, Live>>,
    desks: Mutex<HashMap<ChatKey, Weak<tokio::sync::Mutex<()>>>>,
    unread: Mutex<HashSet<ChatKey>>,
}

#[derive(Default)]
struct Live {
    users: HashSet<Arc<str>>,
    conversations: HashMap<i64, Arc<str>>,
}

impl Presence {
    pub fn set(&self, key: &ChatKey, before: Option<&Session>, after: Option<&Session>) {
        if before.is_none() && after.is_none() {
            return;
        }
        let mut accounts = self.accounts.write();
        let live = accounts.entry(key.webhook_id.clone()).or_default();
        live.users.remove(&key.user_id);
        before.and_then(|session| live.conversations.remove(&session.conversation_id?));
        if let Some(session) = after {
            live.users.insert(key.user_id.clone());
            live.conversations.extend(session.conversation_id.map(|id| (id, key.user_id.clone())));
        }
        if live.users.is_empty() {
            accounts.remove(&key.webhook_id);
        }
    }

    pub fn has(&self, webhook_id: &str, user_id: &str) -> bool {
        self.accounts.read().get(webhook_id).is_some_and(|live| live.users.contains(user_id))
    }

    pub fn has_account(&self, webhook_id: &str) -> bool {
        self.accounts.read().contains_key(webhook_id)
    }

    pub fn user_in(&self, webhook_id: &str, conversation_id: i64) -> Option<Arc<str>> {
        self.accounts.read().get(webhook_id)?.conversations.get(&conversation_id).cloned()
    }

    /// Whether a session is not yet tied to a conversation, as an adopted one is at first.
    pub fn has_strays(&self, webhook_id: &str) -> bool {
        self.accounts.read().get(webhook_id).is_some_and(|live| live.users.len() > live.conversations.len())
    }

    /// Opening and resolving a user's conversation must not overlap.
    pub async fn lock(&self, key: &ChatKey) -> OwnedMutexGuard<()> {
        let lock = {
            let mut desks = self.desks.lock();
            desks.retain(|_, lock| lock.strong_count() > 0);
            let lock = desks.get(key).and_then(Weak::upgrade).unwrap_or_default();
            desks.insert(key.clone(), Arc::downgrade(&lock));
            lock
        };
        lock.lock_owned().await
    }

    /// Has the next poll look at a conversation that could not be read.
    pub fn look_again(&self, key: &ChatKey) {
        self.unread.lock().insert(key.clone());
    }

    pub fn take_unread(&self, webhook_id: &str) -> Vec<ChatKey> {
        self.unread.lock().extract_if(|key| &*key.webhook_id == webhook_id).collect()
    }
}
