//! What the gateway knows of each account: its hash, kept in the process for half a second.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use baton_cache::Cache;
use baton_line::Routing;
use parking_lot::Mutex;

const FRESH_FOR: Duration = Duration::from_millis(500);

pub struct Accounts {
    cache: Cache,
    names: Vec<&'static str>,
    /// Only accounts that have had a secret are kept, so made-up ids cost no memory.
    known: Mutex<HashMap<String, (Arc<Account>, Instant)>>,
}

pub struct Account {
    pub routing: Routing,
    pub chatwoot_secret: Option<String>,
    pub chatwoot_inbox: Option<i64>,
    values: Vec<Option<String>>,
}

pub enum Lookup {
    Current(Arc<Account>),
    /// There is no hash, no secret in it, or no Redis. This is the account as it last was, if it ever was.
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
            return Lookup::Missed(last);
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
            chatwoot_inbox: field("mboxInboxId").and_then(|id| id.trim().parse().ok()).map(|id: f64| id as i64),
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
