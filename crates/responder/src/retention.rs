//! What the scheduler's sweep runs, each with an age and a batch's size.

pub const CHATS: &str = "DELETE FROM line_chats WHERE ctid = ANY(array(
    SELECT ctid FROM line_chats WHERE heard_at < now() - $1 ORDER BY heard_at LIMIT $2 FOR UPDATE SKIP LOCKED))";

pub const EVENT_COUNTS: &str = "DELETE FROM line_event_counts WHERE ctid = ANY(array(
    SELECT ctid FROM line_event_counts WHERE hour < now() - $1 ORDER BY hour LIMIT $2 FOR UPDATE SKIP LOCKED))";

pub const REPLY_COUNTS: &str = "DELETE FROM ai_reply_counts WHERE ctid = ANY(array(
    SELECT ctid FROM ai_reply_counts WHERE day <= ((now() - $1) AT TIME ZONE 'UTC')::date
    ORDER BY day LIMIT $2 FOR UPDATE SKIP LOCKED))";
