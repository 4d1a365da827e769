CREATE TABLE handoffs (
    id uuid PRIMARY KEY,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    line_oa_id bigint NOT NULL,
    user_id text NOT NULL,
    origin text NOT NULL,
    team_id bigint,
    conversation_id bigint,
    -- Epoch milliseconds, like `lastActivity` in Redis.
    started_at bigint NOT NULL,
    last_activity bigint NOT NULL,
    answered boolean NOT NULL,
    warned boolean NOT NULL,
    last_reply_id bigint NOT NULL,
    ended_at bigint,
    end_reason text,
    -- The ids of the LINE events that did so, each of which is obeyed only once.
    started_by text,
    ended_by text
);

CREATE UNIQUE INDEX ON handoffs (partition, webhook_id, user_id) WHERE ended_at IS NULL;
-- Ids are UUIDv7, and so in the order of time.
CREATE INDEX ON handoffs (webhook_id, id);
CREATE INDEX ON handoffs (webhook_id, id) WHERE ended_at IS NULL;
CREATE INDEX ON handoffs (user_id, webhook_id, started_at);
CREATE INDEX ON handoffs (ended_at) WHERE ended_at IS NOT NULL;

-- Department pickers that wait for a choice.
CREATE TABLE handoff_offers (
    id uuid PRIMARY KEY,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    user_id text NOT NULL,
    -- It holds the message that asked.
    offer sealed NOT NULL,
    UNIQUE (webhook_id, user_id)
);

-- What a change of state still owes the user and Chatwoot. It commits with the change, and goes once all is handed over.
CREATE TABLE handoff_outbox (
    id uuid PRIMARY KEY,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    user_id text NOT NULL,
    owed sealed NOT NULL
);
