CREATE TYPE automation_status AS ENUM ('active', 'paused');
CREATE TYPE automation_target AS ENUM ('chat', 'work');
CREATE TYPE automation_notify AS ENUM ('app', 'off');
CREATE TYPE automation_overlap AS ENUM ('allow', 'skip');

CREATE TABLE automations (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    triggers jsonb NOT NULL,
    timezone text,
    provider text,
    model text,
    status automation_status NOT NULL DEFAULT 'active',
    target automation_target NOT NULL,
    notify automation_notify NOT NULL,
    overlap automation_overlap NOT NULL,
    -- No foreign keys: a run must fail and say that its policy or task is gone, not go on without it.
    work_policy_id uuid,
    work_task_id uuid,
    deliver_to jsonb,
    -- The hour that began with an event, and the runs that events have fired in it.
    event_hour timestamptz NOT NULL DEFAULT 'epoch',
    event_runs bigint NOT NULL DEFAULT 0,
    skipped_events bigint NOT NULL DEFAULT 0,
    -- SHA-256 of the secret.
    webhook_digest bytea,
    next_run_at timestamptz CHECK (status = 'active' OR next_run_at IS NULL),
    last_run_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX automations_user ON automations (user_id);
CREATE INDEX automations_due ON automations (next_run_at) WHERE next_run_at IS NOT NULL;
CREATE INDEX automations_recipient ON automations ((deliver_to->>'to')) WHERE deliver_to IS NOT NULL;

-- These are most of an automation's bytes. Apart, they are not copied and logged each time that the tick moves it on.
CREATE TABLE automation_texts (
    id uuid PRIMARY KEY REFERENCES automations ON DELETE CASCADE,
    name sealed NOT NULL,
    instructions sealed NOT NULL,
    -- The URL and its authorization.
    input sealed
);

-- The lease. Whoever moves `tick` to a new boundary does that boundary's work.
CREATE TABLE automation_clock (tick timestamptz NOT NULL);
INSERT INTO automation_clock VALUES ('epoch');
