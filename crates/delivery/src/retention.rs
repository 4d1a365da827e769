//! What the scheduler's sweep runs, with an age and a batch's size.

/// A dead letter stands in no line, so nothing else changes with it.
pub const DEAD_LETTERS: &str = "DELETE FROM deliveries WHERE id = ANY(array(
    SELECT id FROM deliveries WHERE dead_at < now() - $1 ORDER BY dead_at LIMIT $2 FOR UPDATE SKIP LOCKED))";
