CREATE TABLE workers (
    id uuid PRIMARY KEY,
    alive_until timestamptz NOT NULL
);

CREATE TABLE partition_leases (
    partition smallint PRIMARY KEY,
    -- New at each takeover, and never used twice.
    epoch bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    held_until timestamptz NOT NULL DEFAULT now()
);

INSERT INTO partition_leases (partition) SELECT generate_series(0, 7);
