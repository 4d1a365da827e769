//! What Baton answers by itself: auto-responses and the AI reply, and the memory of a conversation that they draw on.

pub mod ai;
pub mod chats;
mod history;
pub mod retention;
pub mod rule;
mod rulebook;
pub mod traffic;

pub use history::{History, Turn, expire};
pub use rulebook::Rulebooks;

/// Removes what is kept about an account, or only about one of its users.
pub async fn erase(db: &mut sqlx::PgConnection, webhook_id: &str, user_id: Option<&str>) -> sqlx::Result<()> {
    let erase = sqlx::query(
        "WITH turns AS (DELETE FROM line_turns WHERE webhook_id = $1 AND ($2::text IS NULL OR user_id = $2)),
         chats AS (DELETE FROM line_chats WHERE webhook_id = $1 AND ($2::text IS NULL OR chat_id = $2))
         DELETE FROM ai_reply_counts WHERE webhook_id = $1 AND ($2::text IS NULL OR user_id = $2)",
    );
    erase.persistent(false).bind(webhook_id).bind(user_id).execute(db).await.map(drop)
}
