//! The statements that remove what has had its time, `$2` rows at once. The scheduler's sweep runs all but the last, with an age.

pub const CHATS: &str = "DELETE FROM line_chats WHERE ctid = ANY(array(
    SELECT ctid FROM line_chats WHERE heard_at < now() - $1 ORDER BY heard_at LIMIT $2 FOR UPDATE SKIP LOCKED))";

pub const EVENT_COUNTS: &str = "DELETE FROM line_event_counts WHERE ctid = ANY(array(
    SELECT ctid FROM line_event_counts WHERE hour < now() - $1 ORDER BY hour LIMIT $2 FOR UPDATE SKIP LOCKED))";

pub const REPLY_COUNTS: &str = "DELETE FROM ai_reply_counts WHERE ctid = ANY(array(
    SELECT ctid FROM ai_reply_counts WHERE day <= ((now() - $1) AT TIME ZONE 'UTC')::date
    ORDER BY day LIMIT $2 FOR UPDATE SKIP LOCKED))";

/// A worker runs them with a deleted account's webhook id.
pub const PURGE: [&str; 4] = [
    "DELETE FROM line_turns WHERE ctid = ANY(array(SELECT ctid FROM line_turns WHERE webhook_id = $1 LIMIT $2))",
    "DELETE FROM line_chats WHERE ctid = ANY(array(SELECT ctid FROM line_chats WHERE webhook_id = $1 LIMIT $2))",
    "DELETE FROM ai_reply_counts WHERE ctid = ANY(array(SELECT ctid FROM ai_reply_counts WHERE webhook_id = $1 LIMIT $2))",
    "DELETE FROM auto_responses WHERE id = ANY(array(
        SELECT id FROM auto_responses WHERE line_oa_id = (SELECT line_oa_id FROM line_accounts WHERE webhook_id = $1) LIMIT $2))",
];
