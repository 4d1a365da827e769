//! What an API token may be used for.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A token with no scopes, or with `admin`, opens all that its user may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Scope {
    Admin,
    Chat,
    Line,
    Models,
    Personas,
    Work,
    // Clients of the original API ask for these. They open nothing here.
    Documents,
    Media,
    Notes,
    Prompts,
    Skills,
    Tools,
}

impl Scope {
    pub fn is_within(self, granted: &[Scope]) -> bool {
        granted.is_empty() || granted.contains(&self) || granted.contains(&Self::Admin)
    }
}
