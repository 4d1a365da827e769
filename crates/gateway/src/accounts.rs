//! What the gateway knows of each account: its hash, kept in the process for half a second.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use baton_cache::Cache;
use baton_line::{Routing, whole_number};
use parking_lot::Mutex;

const FRESH_FOR: Duration = Duration::from_millis(500);
/// How long a secret still counts once Redis says that it is gone: past a flush, but not until a deleted account's purge.
const OUTLIVES_HASH_FOR: Duration = Duration::from_secs(30 * 60);

pub struct Accounts {
    cache: Cache,
    names: Vec<&'static str>,
    /// Only accounts that have had a secret are kept, so made-up ids cost no memory.
    known: Mutex<Known>,
}

type Known = HashMap<String, (Arc<Account>, Instant)>;

pub struct Account {
    pub routing: Routing,
    pub chatwoot_secret: Option<String>,
    pub chatwoot_inbox: Option<i64>,
    values: Vec<Option<String>>,
}

pub enum Lookup {
    Current(Arc<Account>),
    /// There is no hash, no secret in it, or no Redis. This is the account as it last was, if that is known.
    Missed(Option<Arc<Account>>),
}

impl Accounts {
    pub fn new(cache: Cache) -> Self {
        let names = [&Routing::FIELDS[..], &["mboxWebhookSecret", "mboxInboxId"]].concat();
        Self { cache, names, known: Mutex::default() }
    }

    pub async fn find(&self, webhook_id: &str) -> Lookup {
        let now = Instant::now();
        let last = match self.known.lock().get(webhook_id).cloned() {
            Some((account, read_at)) if now - read_at < FRESH_FOR => return Lookup::Current(account),
            last => last.map(|(account, _)| account),
        };
        let Ok(values) = Box::pin(self.cache.config_fields(webhook_id, &self.names)).await else {
            return Lookup::Missed(last);
        };
        let account = last.clone().filter(|last| last.values == values).unwrap_or_else(|| Arc::new(self.read(values)));
        if account.routing.secret.is_none() {
            return Lookup::Missed(recall(&mut self.known.lock(), webhook_id, now));
        }
        self.known.lock().insert(webhook_id.into(), (account.clone(), now));
        Lookup::Current(account)
    }

    fn read(&self, values: Vec<Option<String>>) -> Account {
        let field = |name: &str| values.get(self.names.iter().position(|known| *known == name)?)?.as_deref();
        Account {
            routing: Routing::read(field),
            chatwoot_secret: field("mboxWebhookSecret")
                .map(str::trim)
                .filter(|secret| !secret.is_empty())
                .map(Into::into),
            chatwoot_inbox: field("mboxInboxId").and_then(whole_number),
            values,
        }
    }
}

impl Lookup {
    pub fn account(&self) -> Option<&Account> {
        match self {
            Self::Current(account) => Some(account),
            Self::Missed(account) => account.as_deref(),
        }
    }
}

fn recall(known: &mut Known, webhook_id: &str, now: Instant) -> Option<Arc<Account>> {
    let (account, read_at) = known.get(webhook_id)?;
    if now - *read_at < OUTLIVES_HASH_FOR {
        return Some(account.clone());
    }
    known.remove(webhook_id);
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_whose_hash_is_gone_is_forgotten_within_the_hour() {
        let routing = Routing::read(|_| Some("secret"));
        let account = Account { routing, chatwoot_secret: None, chatwoot_inbox: None, values: vec![] };
        let read_at = Instant::now();
        let mut known = Known::from([("shop".into(), (Arc::new(account), read_at))]);
        let is_recalled = |minutes| recall(&mut known, "shop", read_at + Duration::from_mins(minutes)).is_some();
        assert_eq!([1, 29, 31].map(is_recalled), [true, true, false]);
        assert!(known.is_empty());
    }
}
