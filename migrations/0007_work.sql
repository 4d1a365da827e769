-- One row at most. Without it only admins may use Work.
CREATE TABLE work_access (
    is_only_row boolean PRIMARY KEY DEFAULT true CHECK (is_only_row),
    is_open boolean NOT NULL
);

CREATE TABLE work_policies (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    overrides jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX work_policies_name ON work_policies (lower(name));

CREATE TABLE work_retention (
    user_id uuid PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    days integer NOT NULL
);

CREATE TABLE work_tasks (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    title sealed NOT NULL,
    model jsonb NOT NULL,
    policy_id uuid REFERENCES work_policies ON DELETE SET NULL,
    is_agent boolean NOT NULL,
    is_automated boolean NOT NULL,
    message_count integer NOT NULL DEFAULT 0,
    -- Both count toward the owner's quota. The workspace's is as last measured.
    transcript_bytes bigint NOT NULL DEFAULT 0,
    workspace_bytes bigint NOT NULL DEFAULT 0,
    -- An empty task costs something, so that the quota bounds the number of tasks too.
    bytes bigint GENERATED ALWAYS AS (8192 + transcript_bytes + workspace_bytes) STORED,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX work_tasks_user ON work_tasks (user_id, updated_at, id);
CREATE INDEX work_tasks_stored ON work_tasks (user_id) WHERE NOT is_automated;
CREATE INDEX work_tasks_policy ON work_tasks (policy_id) WHERE policy_id IS NOT NULL;

-- The sum of each user's tasks, so that checking a quota costs the same however many there are. Its row is locked
-- after theirs, also when a user is deleted: cascades follow the order in which tables were made.
CREATE TABLE work_usage (
    user_id uuid PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    bytes bigint NOT NULL
);

CREATE FUNCTION count_work_usage() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    CASE TG_OP
    WHEN 'INSERT' THEN
        INSERT INTO work_usage SELECT user_id, sum(bytes) FROM tasks GROUP BY user_id
        ON CONFLICT (user_id) DO UPDATE SET bytes = work_usage.bytes + excluded.bytes;
    WHEN 'UPDATE' THEN
        UPDATE work_usage SET bytes = bytes + NEW.bytes - OLD.bytes WHERE user_id = NEW.user_id;
    WHEN 'DELETE' THEN
        UPDATE work_usage SET bytes = bytes - freed
        FROM (SELECT user_id, sum(bytes) AS freed FROM tasks GROUP BY user_id) AS gone WHERE work_usage.user_id = gone.user_id;
    END CASE;
    RETURN NULL;
END $$;

CREATE TRIGGER count_added AFTER INSERT ON work_tasks REFERENCING NEW TABLE AS tasks EXECUTE FUNCTION count_work_usage();
CREATE TRIGGER count_deleted AFTER DELETE ON work_tasks REFERENCING OLD TABLE AS tasks EXECUTE FUNCTION count_work_usage();
CREATE TRIGGER count_grown AFTER UPDATE ON work_tasks
    FOR EACH ROW WHEN (NEW.bytes <> OLD.bytes) EXECUTE FUNCTION count_work_usage();

CREATE TYPE work_status AS ENUM ('queued', 'running', 'completed', 'needs_input', 'failed', 'cancelled');

CREATE TABLE work_runs (
    id uuid PRIMARY KEY,
    task_id uuid NOT NULL REFERENCES work_tasks ON DELETE CASCADE,
    -- The index of the message that started it, which also orders a task's runs.
    first_message integer NOT NULL,
    model jsonb NOT NULL,
    status work_status NOT NULL DEFAULT 'queued',
    -- The summary or the error, and the changed files.
    outcome sealed,
    created_at timestamptz NOT NULL DEFAULT now(),
    started_at timestamptz,
    finished_at timestamptz,
    UNIQUE (task_id, first_message)
);
CREATE UNIQUE INDEX work_runs_active ON work_runs (task_id) WHERE finished_at IS NULL;

CREATE TABLE work_messages (
    id uuid PRIMARY KEY,
    task_id uuid NOT NULL REFERENCES work_tasks ON DELETE CASCADE,
    position integer NOT NULL,
    run_id uuid NOT NULL,
    step sealed NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (task_id, position)
);

CREATE TYPE preview_status AS ENUM ('stopped', 'starting', 'running', 'failed');

-- A task's latest preview. One that was stopped has no row.
CREATE TABLE work_previews (
    task_id uuid PRIMARY KEY REFERENCES work_tasks ON DELETE CASCADE,
    id uuid NOT NULL UNIQUE,
    status preview_status NOT NULL,
    -- Its worker keeps moving this. Once it has passed, the preview is dead whatever `status` says.
    alive_until timestamptz NOT NULL
);
CREATE INDEX work_previews_alive ON work_previews (alive_until);

-- What holds a sandbox or waits for one.
CREATE VIEW work_activity AS
    SELECT task_id, user_id, bool_or(is_live) AS is_live
    FROM (
        SELECT task_id, status = 'running' AS is_live FROM work_runs WHERE finished_at IS NULL
        UNION ALL
        SELECT task_id, true FROM work_previews WHERE alive_until > now()
    ) AS activity
    JOIN work_tasks ON work_tasks.id = task_id
    GROUP BY task_id, user_id;

-- Workspaces that are still to be deleted. A trigger fills it, so that deleting a user leaves no files behind.
CREATE TABLE work_discarded (
    task_id uuid PRIMARY KEY,
    user_id uuid NOT NULL,
    discarded_at timestamptz NOT NULL DEFAULT now()
);

CREATE FUNCTION discard_workspace() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO work_discarded (task_id, user_id) VALUES (OLD.id, OLD.user_id);
    RETURN NULL;
END $$;

CREATE TRIGGER discard_workspace AFTER DELETE ON work_tasks FOR EACH ROW EXECUTE FUNCTION discard_workspace();
