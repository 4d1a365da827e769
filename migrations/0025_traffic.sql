CREATE TABLE line_event_counts (
    webhook_id text NOT NULL,
    hour timestamptz NOT NULL,
    events bigint NOT NULL,
    PRIMARY KEY (webhook_id, hour)
);

CREATE INDEX ON line_event_counts (hour);
