-- An encrypted value. Its place is `table.column` and the text of the row's primary key, which must be one column.
-- Re-encryption finds its work by this type.
CREATE DOMAIN sealed AS bytea;

-- The ids of the keys that stored values may be encrypted with.
CREATE TABLE encryption_keys (
    id text PRIMARY KEY,
    used_at timestamptz NOT NULL DEFAULT now()
);

-- The processes that run, and the ids of their keys. Each encrypts with its first.
CREATE TABLE key_holders (
    id uuid PRIMARY KEY,
    program text NOT NULL,
    key_ids text[] NOT NULL,
    alive_until timestamptz NOT NULL
);
