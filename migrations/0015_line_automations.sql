ALTER TYPE run_source ADD VALUE 'event';

ALTER TABLE automations
    ADD deliver_to jsonb,
    -- Encrypted: the URL and its authorization.
    ADD input bytea,
    -- The hour that began with an event, and the runs that events have fired in it.
    ADD event_hour timestamptz NOT NULL DEFAULT 'epoch',
    ADD event_runs bigint NOT NULL DEFAULT 0,
    ADD skipped_events bigint NOT NULL DEFAULT 0;

ALTER TABLE automation_runs
    -- Where its answer goes, from its start to its end.
    ADD recipient jsonb,
    -- Its answer is a parked delivery with the run's id. The run then has no deadline, since a handoff has none.
    ADD delivering boolean NOT NULL DEFAULT false,
    -- The account and the user of the event that fired it.
    ADD line_oa_id bigint,
    ADD line_user_id text;
CREATE INDEX automation_runs_delivering ON automation_runs (id) WHERE delivering;
CREATE INDEX automation_runs_line_user ON automation_runs (line_user_id) WHERE line_user_id IS NOT NULL;

-- The chats and tasks that hold a LINE user's event. They outlive their runs, and an erasure must still find them.
CREATE TABLE automation_traces (
    run_id uuid PRIMARY KEY,
    owner_id uuid NOT NULL,
    line_oa_id bigint NOT NULL,
    line_user_id text NOT NULL,
    session_id uuid REFERENCES chat_sessions ON DELETE CASCADE,
    work_task_id uuid REFERENCES work_tasks ON DELETE CASCADE,
    is_routine boolean NOT NULL
);
CREATE INDEX automation_traces_line_user ON automation_traces (line_user_id);
CREATE INDEX automation_traces_session ON automation_traces (session_id) WHERE session_id IS NOT NULL;
CREATE INDEX automation_traces_task ON automation_traces (work_task_id) WHERE work_task_id IS NOT NULL;
