//! What the scheduler's sweep runs, with an age and a batch's size.

/// A session that is pinned, or waits for an answer, stays.
pub const SESSIONS: &str = "DELETE FROM chat_sessions WHERE id = ANY(array(
    SELECT id FROM chat_sessions its WHERE NOT pinned AND updated_at < now() - $1
        AND (SELECT is_pending FROM chat_messages WHERE session_id = its.id ORDER BY position DESC LIMIT 1) IS NOT TRUE
    ORDER BY updated_at LIMIT $2 FOR UPDATE SKIP LOCKED))";
