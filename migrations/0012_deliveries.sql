-- Parked deliveries and dead letters.
CREATE TABLE deliveries (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    destination text NOT NULL,
    chats text[] NOT NULL,
    -- The users whom the payload names, such as who wrote in a group. An erasure finds it by these and by its chats.
    mentions text[] NOT NULL DEFAULT '{}',
    event_id text,
    payload sealed NOT NULL,
    can_wait boolean NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    -- Failures while the destination was taking other deliveries.
    strikes integer NOT NULL DEFAULT 0,
    last_error text,
    failed_at timestamptz,
    parked_at timestamptz NOT NULL DEFAULT now(),
    -- Set only while it is the first in line of each of its chats.
    due_at timestamptz,
    dead_at timestamptz
);

CREATE INDEX ON deliveries (webhook_id, destination, can_wait, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ON deliveries (webhook_id, destination, parked_at) WHERE dead_at IS NULL;
CREATE INDEX ON deliveries (webhook_id, (dead_at IS NULL), position);
CREATE INDEX ON deliveries (webhook_id) WHERE dead_at IS NOT NULL;
CREATE INDEX ON deliveries (dead_at) WHERE dead_at IS NOT NULL;
CREATE INDEX ON deliveries (parked_at) WHERE dead_at IS NULL AND last_error IS NOT NULL;
-- Each search reads all of the pending list, so that is kept short.
CREATE INDEX ON deliveries USING gin ((chats || mentions)) WITH (gin_pending_list_limit = 64);

-- A parked delivery's place in the line of each of its chats. A dead letter has none.
CREATE TABLE delivery_turns (
    webhook_id text NOT NULL,
    destination text NOT NULL,
    chat text NOT NULL,
    position bigint NOT NULL,
    delivery_id uuid NOT NULL,
    PRIMARY KEY (webhook_id, destination, chat, position)
);
