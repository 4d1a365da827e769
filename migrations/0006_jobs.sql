CREATE TYPE job_lane AS ENUM ('interactive', 'scheduled', 'long', 'cancelled');
CREATE TYPE job_state AS ENUM ('queued', 'running', 'succeeded', 'dead_letter', 'cancelled');

CREATE TABLE jobs (
    -- Derived from the kind and the idempotency key, so the primary key is what refuses a repeat.
    id uuid PRIMARY KEY,
    kind text NOT NULL,
    lane job_lane NOT NULL,
    state job_state NOT NULL DEFAULT 'queued',
    owner uuid NOT NULL,
    chain uuid,
    -- Erased when the job ends.
    payload sealed,
    -- When a worker may claim it: for a running job, the end of its lease.
    due_at timestamptz NOT NULL,
    -- The fencing token. Unlike `attempts` it never goes down.
    claims integer NOT NULL DEFAULT 0,
    attempts integer NOT NULL DEFAULT 0,
    -- The code of the latest failure.
    error text,
    finished_at timestamptz
)
-- Each claim leaves a dead entry at the head of `jobs_due`, however large the table is.
WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000);

CREATE INDEX jobs_due ON jobs (lane, due_at) WHERE finished_at IS NULL;
CREATE INDEX jobs_finished ON jobs (finished_at) WHERE finished_at IS NOT NULL;
