CREATE TABLE notifications (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    dedup_key text NOT NULL,
    kind text NOT NULL,
    -- Title, body and link. A deleted notification loses them, and its row stays so that its key does.
    content sealed,
    created_at timestamptz NOT NULL,
    read_at timestamptz,
    UNIQUE (user_id, dedup_key)
);
CREATE INDEX notifications_user ON notifications (user_id, created_at);
