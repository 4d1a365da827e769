//! Users, and how they prove who they are. There is no sign-up and no default password: an admin adds each user.

mod hasher;
pub mod password;
pub mod roster;
mod scope;
pub mod session;
pub mod token;

use chrono::{DateTime, Utc};
pub use scope::Scope;
use uuid::Uuid;

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct User {
    pub id: Uuid,
    pub username: String,
    pub is_admin: bool,
    /// False once an admin has disabled the user.
    pub is_active: bool,
    pub email: Option<String>,
    pub created_at: DateTime<Utc>,
    pub updated_at: DateTime<Utc>,
}
