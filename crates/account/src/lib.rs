//! LINE accounts.
//!
//! An account is a map of strings. PostgreSQL keeps it encrypted and Redis keeps the part that routes, as the
//! `webhook_config` hash; or another system writes the hash, and that alone is the account. One reader serves both:
//! the API refuses what it finds wrong, and the worker logs it and takes the default.

pub mod check;
mod directory;
pub mod fault;
mod field;
mod hours;
pub mod manage;
pub mod purge;
mod record;
mod settings;
mod validate;
mod view;

use std::sync::Arc;

use baton_backend::Backend;
use baton_cache::Fields;
use baton_chatwoot::Desk;
use baton_line::Routing;
use baton_messaging::Line;
pub use directory::Directory;
pub use field::AccountFields;
pub use hours::Hours;
pub use record::Record;
pub use settings::{AiReply, Department, Messages, Picker, Problem, Settings, Timing};
use uuid::Uuid;
pub use view::AccountView;

pub struct Account {
    pub webhook_id: Arc<str>,
    /// `None` for an account that exists only as a hash.
    pub owner_id: Option<Uuid>,
    /// Changes whenever the account or its auto-responses do.
    pub revision: Option<Uuid>,
    pub is_deleted: bool,
    pub routing: Routing,
    pub settings: Settings,
}

impl Account {
    /// An account with no owner, and the fields that were wrong.
    pub fn read(webhook_id: &str, fields: &Fields) -> (Self, Vec<Problem>) {
        let routing = Routing::read(|name| fields.get(name).map(String::as_str));
        let (settings, problems) = Settings::read(fields);
        let webhook_id = webhook_id.into();
        (Self { webhook_id, owner_id: None, revision: None, is_deleted: false, routing, settings }, problems)
    }

    pub fn line<'a>(&'a self, backend: &'a Backend) -> Line<'a> {
        let token = self.settings.access_token.as_ref();
        Line { outbound: &backend.trusted, api_url: &backend.settings.line.line_api_url, token }
    }

    pub fn desk<'a>(&'a self, backend: &'a Backend) -> Option<Desk<'a>> {
        self.settings.inbox.as_ref().map(|inbox| Desk { outbound: &backend.outbound, inbox })
    }
}
