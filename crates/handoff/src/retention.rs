//! The statements that remove what has had its time, `$2` rows at once.

/// The scheduler's sweep runs it with an age.
pub const ENDED: &str = "DELETE FROM handoffs WHERE id = ANY(array(
    SELECT id FROM handoffs WHERE ended_at < (extract(epoch FROM now() - $1) * 1000)::bigint
    ORDER BY ended_at LIMIT $2 FOR UPDATE SKIP LOCKED))";

/// A worker runs them with a deleted account's webhook id.
pub const PURGE: [&str; 2] = [
    "DELETE FROM handoffs WHERE id = ANY(array(SELECT id FROM handoffs WHERE webhook_id = $1 AND ended_at IS NOT NULL LIMIT $2))",
    "DELETE FROM handoff_outbox WHERE id = ANY(array(SELECT id FROM handoff_outbox WHERE webhook_id = $1 LIMIT $2))",
];
