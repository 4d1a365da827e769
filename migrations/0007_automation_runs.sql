CREATE TYPE run_status AS ENUM ('queued', 'running', 'succeeded', 'failed');
CREATE TYPE run_source AS ENUM ('schedule', 'manual', 'webhook');

CREATE TABLE automation_runs (
    -- Derived from the automation and the occurrence, so the primary key is what refuses a second run.
    id uuid PRIMARY KEY,
    automation_id uuid NOT NULL REFERENCES automations ON DELETE CASCADE,
    user_id uuid NOT NULL,
    source run_source NOT NULL,
    status run_status NOT NULL DEFAULT 'queued',
    scheduled_for timestamptz NOT NULL,
    -- When it fails unless it has started or, once started, ended. Null when it has ended.
    deadline timestamptz,
    -- `scheduled_for` as a date in the server's zone.
    day date NOT NULL,
    seen boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now(),
    started_at timestamptz,
    finished_at timestamptz,
    -- The job that a running run waits for.
    job_id uuid,
    session_id uuid,
    error text,
    -- Encrypted, since a provider's complaint can quote the prompt.
    error_detail bytea
);
CREATE INDEX automation_runs_automation ON automation_runs (automation_id, status, scheduled_for);
CREATE INDEX automation_runs_user ON automation_runs (user_id, status, scheduled_for);
CREATE INDEX automation_runs_deadline ON automation_runs (deadline) WHERE deadline IS NOT NULL;

-- Counts of the runs that have ended, so that a summary costs the same however many there are.
CREATE TABLE automation_days (
    automation_id uuid NOT NULL REFERENCES automations ON DELETE CASCADE,
    day date NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL,
    unseen integer NOT NULL,
    PRIMARY KEY (automation_id, day)
);
CREATE INDEX automation_days_day ON automation_days (day);
