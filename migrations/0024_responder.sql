CREATE TABLE auto_responses (
    -- UUIDv7. Of two rules that match equally, the older wins.
    id uuid PRIMARY KEY,
    line_oa_id bigint NOT NULL REFERENCES line_accounts ON DELETE CASCADE,
    -- Encrypted: the keywords and the messages.
    rule bytea NOT NULL,
    size integer GENERATED ALWAYS AS (octet_length(rule)) STORED
);

CREATE INDEX ON auto_responses (line_oa_id, id) INCLUDE (size);

-- What a user and Baton said lately, for the AI reply and for the agent's context.
CREATE TABLE line_turns (
    -- UUIDv7.
    id uuid PRIMARY KEY,
    webhook_id text NOT NULL,
    user_id text NOT NULL,
    -- LINE's id of a user's message, by which it is unsent. Null for what Baton said.
    message_id text,
    -- Encrypted.
    text bytea NOT NULL,
    said_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX ON line_turns (webhook_id, user_id, id);
CREATE INDEX ON line_turns (webhook_id, said_at);

-- The users, groups and rooms that an account has heard from.
CREATE TABLE line_chats (
    webhook_id text NOT NULL,
    chat_id text NOT NULL,
    kind text NOT NULL,
    heard_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (webhook_id, chat_id)
);

CREATE INDEX ON line_chats (webhook_id, kind, heard_at DESC, chat_id);

CREATE TABLE ai_reply_counts (
    webhook_id text NOT NULL,
    -- Empty for the account's total.
    user_id text NOT NULL,
    day date NOT NULL,
    replies integer NOT NULL,
    PRIMARY KEY (webhook_id, user_id)
);
