//! What the scheduler's sweep runs, with an age and a batch's size.

pub const ENDED: &str = "DELETE FROM handoffs WHERE id = ANY(array(
    SELECT id FROM handoffs WHERE ended_at < (extract(epoch FROM now() - $1) * 1000)::bigint
    ORDER BY ended_at LIMIT $2 FOR UPDATE SKIP LOCKED))";
