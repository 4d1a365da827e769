CREATE TYPE automation_status AS ENUM ('active', 'paused');
CREATE TYPE automation_target AS ENUM ('chat');
CREATE TYPE automation_notify AS ENUM ('app', 'off');
CREATE TYPE automation_overlap AS ENUM ('allow', 'skip');

CREATE TABLE automations (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    name bytea NOT NULL,
    instructions bytea NOT NULL,
    triggers jsonb NOT NULL,
    timezone text,
    provider text,
    model text,
    status automation_status NOT NULL DEFAULT 'active',
    target automation_target NOT NULL,
    notify automation_notify NOT NULL,
    overlap automation_overlap NOT NULL,
    -- SHA-256 of the secret.
    webhook_digest bytea,
    next_run_at timestamptz CHECK (status = 'active' OR next_run_at IS NULL),
    last_run_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX automations_user ON automations (user_id);
CREATE INDEX automations_due ON automations (next_run_at) WHERE next_run_at IS NOT NULL;

-- The lease. Whoever moves `tick` to a new boundary does that boundary's work.
CREATE TABLE automation_clock (tick timestamptz NOT NULL);
INSERT INTO automation_clock VALUES ('epoch');
