CREATE TYPE run_status AS ENUM ('queued', 'running', 'succeeded', 'failed');
CREATE TYPE run_source AS ENUM ('schedule', 'manual', 'webhook', 'event');

CREATE TABLE automation_runs (
    -- Derived from the automation and the occurrence, so the primary key is what refuses a second run.
    id uuid PRIMARY KEY,
    automation_id uuid NOT NULL,
    user_id uuid NOT NULL,
    source run_source NOT NULL,
    status run_status NOT NULL DEFAULT 'queued',
    scheduled_for timestamptz NOT NULL,
    -- When it fails unless it has started or, once started, ended. Null when it has ended.
    deadline timestamptz,
    -- `scheduled_for` as a date in the server's zone.
    day date NOT NULL,
    -- Its place among the runs of its automation and day, in the order in which they ended.
    ordinal integer,
    created_at timestamptz NOT NULL DEFAULT now(),
    started_at timestamptz,
    finished_at timestamptz,
    -- The job that it waits for.
    job_id uuid,
    session_id uuid,
    work_task_id uuid,
    -- Where its answer goes, from its start to its end.
    recipient jsonb,
    -- Its answer is a parked delivery with the run's id. The run then has no deadline, since a handoff has none.
    delivering boolean NOT NULL DEFAULT false,
    -- The account and the user of the event that fired it.
    line_oa_id bigint,
    line_user_id text,
    -- The automations whose Work runs led to that event.
    causes uuid[],
    error text,
    -- A provider's complaint can quote the prompt.
    error_detail sealed
);
CREATE INDEX automation_runs_automation ON automation_runs (automation_id, status, scheduled_for);
CREATE INDEX automation_runs_user ON automation_runs (user_id, status, scheduled_for);
CREATE INDEX automation_runs_deadline ON automation_runs (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX automation_runs_delivering ON automation_runs (id) WHERE delivering;
CREATE INDEX automation_runs_line_user ON automation_runs (line_user_id) WHERE line_user_id IS NOT NULL;

-- A foreign key without its check of each new run, which took a seventh of the tick. Whoever records a run holds its
-- automation's row, so a deletion waits for that run and then finds it.
CREATE FUNCTION delete_runs() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM automation_runs WHERE automation_id = OLD.id;
    RETURN NULL;
END $$;

CREATE TRIGGER delete_runs AFTER DELETE ON automations FOR EACH ROW EXECUTE FUNCTION delete_runs();

-- Counts of the runs that have ended, so that a summary costs the same however many there are.
CREATE TABLE automation_days (
    automation_id uuid NOT NULL REFERENCES automations ON DELETE CASCADE,
    day date NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL,
    -- The runs that ended last.
    unseen integer NOT NULL,
    PRIMARY KEY (automation_id, day)
);
CREATE INDEX automation_days_day ON automation_days (day);

-- The chats and tasks that hold a LINE user's event. They outlive their runs, and an erasure must still find them.
CREATE TABLE automation_traces (
    run_id uuid PRIMARY KEY,
    owner_id uuid NOT NULL,
    line_oa_id bigint NOT NULL,
    line_user_id text NOT NULL,
    session_id uuid REFERENCES chat_sessions ON DELETE CASCADE,
    work_task_id uuid REFERENCES work_tasks ON DELETE CASCADE,
    is_routine boolean NOT NULL,
    work_run_id uuid
);
CREATE INDEX automation_traces_line_user ON automation_traces (line_user_id);
CREATE INDEX automation_traces_session ON automation_traces (session_id) WHERE session_id IS NOT NULL;
CREATE INDEX automation_traces_task ON automation_traces (work_task_id) WHERE work_task_id IS NOT NULL;
