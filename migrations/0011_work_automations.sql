ALTER TYPE automation_target ADD VALUE 'work';

-- No foreign keys: a run must fail and say that its policy or task is gone, not go on without it.
ALTER TABLE automations ADD work_policy_id uuid, ADD work_task_id uuid;
ALTER TABLE automation_runs ADD work_task_id uuid;
