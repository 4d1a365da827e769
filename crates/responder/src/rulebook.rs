//! An account's auto-responses, ready for matching. They are read again when the account's revision changes.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use baton_account::Account;
use baton_backend::Backend;
use baton_line::Keywords;
use baton_service::persist;
use parking_lot::Mutex;
use serde_json::Value;
use uuid::Uuid;

use crate::rule;

/// After this long unused, its account may be gone or another worker's.
const KEEP_FOR: Duration = Duration::from_secs(3600);

pub struct Rulebooks {
    backend: Backend,
    books: Mutex<HashMap<Arc<str>, Arc<Rulebook>>>,
}

struct Rulebook {
    revision: Uuid,
    used_at: Mutex<Instant>,
    keywords: Keywords,
    /// As JSON text, which takes a tenth of the memory.
    messages: Vec<Box<str>>,
}

impl Rulebooks {
    pub fn new(backend: Backend) -> Self {
        Self { backend, books: Mutex::default() }
    }

    /// The messages of the rule that `words` match best.
    pub async fn answer(&self, account: &Account, words: &str) -> Option<Vec<Value>> {
        let revision = account.revision?;
        let known = self.books.lock().get(&account.webhook_id).filter(|book| book.revision == revision).cloned();
        let book = match known {
            Some(book) => book,
            None => Box::pin(self.read(account, revision)).await,
        };
        *book.used_at.lock() = Instant::now();
        serde_json::from_str(&book.messages[book.keywords.find(words)?]).ok()
    }

    async fn read(&self, account: &Account, revision: Uuid) -> Arc<Rulebook> {
        let line_oa_id = account.routing.line_oa_id;
        let rules = persist("read auto-responses", || rule::load(&self.backend, line_oa_id)).await;
        // Waiting for a rule that does not open would hold up every account of the partition.
        if let Some(error) = rules.iter().find_map(|rule| rule.as_ref().err()) {
            tracing::error!(line_oa_id, "auto-responses that cannot be read are left out: {error:#}");
        }
        let rules = Vec::from_iter(rules.into_iter().flatten());
        let keywords = rules
            .iter()
            .enumerate()
            .flat_map(|(index, it)| it.rule.keywords.iter().map(move |keyword| (&**keyword, index)));
        let keywords = Keywords::new(keywords);
        let messages = rules.into_iter().map(|it| Value::from(it.rule.messages).to_string().into()).collect();
        let book = Arc::new(Rulebook { revision, used_at: Mutex::new(Instant::now()), keywords, messages });
        let mut books = self.books.lock();
        // Most books are empty, and take no room worth a sweep.
        if !book.messages.is_empty() {
            books.retain(|_, book| book.used_at.lock().elapsed() < KEEP_FOR);
        }
        books.insert(account.webhook_id.clone(), book.clone());
        book
    }
}
