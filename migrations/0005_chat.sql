CREATE TABLE chat_sessions (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    title sealed NOT NULL,
    model text NOT NULL,
    provider text,
    persona_id uuid REFERENCES personas ON DELETE SET NULL,
    archived boolean NOT NULL DEFAULT false,
    pinned boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX chat_sessions_user ON chat_sessions (user_id, updated_at, id);
CREATE INDEX chat_sessions_idle ON chat_sessions (updated_at) WHERE NOT pinned;
CREATE INDEX chat_sessions_persona ON chat_sessions (persona_id) WHERE persona_id IS NOT NULL;

CREATE TABLE chat_messages (
    -- Derived from the session and the id that clients know the message by.
    id uuid PRIMARY KEY,
    session_id uuid NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    position integer NOT NULL,
    -- An answer has its row from the moment that it is asked for, and is pending until its generation ends.
    is_pending boolean NOT NULL,
    content sealed NOT NULL,
    UNIQUE (session_id, position)
);
