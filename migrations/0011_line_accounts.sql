CREATE TABLE line_accounts (
    line_oa_id bigint PRIMARY KEY,
    webhook_id text NOT NULL UNIQUE,
    partition smallint NOT NULL,
    -- A user who still has an account cannot be deleted by accident.
    owner_id uuid REFERENCES users ON DELETE RESTRICT,
    -- The name, the credentials and every field of the hash.
    fields sealed NOT NULL,
    -- Also in the hash, where a change tells the workers to read this row again.
    revision uuid NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    -- A deleted account stays for a while, since ending its sessions needs its credentials.
    deleted_at timestamptz
);

CREATE INDEX ON line_accounts (owner_id);
CREATE INDEX ON line_accounts (partition, deleted_at);

-- Hashes that another system wrote, kept to restore them after a flush.
CREATE TABLE line_hash_copies (
    webhook_id text PRIMARY KEY,
    partition smallint NOT NULL,
    line_oa_id bigint NOT NULL,
    -- Null once the hash was deleted on purpose, after which it is not restored.
    fields sealed,
    updated_at timestamptz NOT NULL DEFAULT now()
);

-- What only an account's owner can fix. A row lasts until the thing works again.
CREATE TABLE line_faults (
    webhook_id text NOT NULL,
    kind text NOT NULL,
    detail text NOT NULL,
    since timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (webhook_id, kind)
);
