CREATE TABLE auto_responses (
    -- UUIDv7. Of two rules that match equally, the older wins.
    id uuid PRIMARY KEY,
    line_oa_id bigint NOT NULL REFERENCES line_accounts ON DELETE CASCADE,
    -- The keywords and the messages.
    rule sealed NOT NULL,
    -- What its keywords take once they are folded for matching.
    keyword_bytes integer NOT NULL DEFAULT 0,
    size integer GENERATED ALWAYS AS (octet_length(rule)) STORED
);

CREATE INDEX ON auto_responses (line_oa_id, id) INCLUDE (size, keyword_bytes);

-- What a user and Baton said lately, for the AI reply and for the agent's context.
CREATE TABLE line_turns (
    -- UUIDv7.
    id uuid PRIMARY KEY,
    webhook_id text NOT NULL,
    user_id text NOT NULL,
    -- LINE's id of a user's message, by which it is unsent. Null for what Baton said.
    message_id text,
    text sealed NOT NULL,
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
CREATE INDEX ON line_chats (heard_at);

CREATE TABLE ai_reply_counts (
    webhook_id text NOT NULL,
    -- Empty for the account's total.
    user_id text NOT NULL,
    day date NOT NULL,
    replies integer NOT NULL,
    PRIMARY KEY (webhook_id, user_id)
);

CREATE INDEX ON ai_reply_counts (day);

CREATE TABLE line_event_counts (
    webhook_id text NOT NULL,
    hour timestamptz NOT NULL,
    events bigint NOT NULL,
    PRIMARY KEY (webhook_id, hour)
);

CREATE INDEX ON line_event_counts (hour);
