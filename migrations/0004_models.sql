CREATE TABLE providers (
    id text PRIMARY KEY,
    name text NOT NULL,
    base_url text NOT NULL,
    api_key sealed
);

CREATE TABLE preferences (
    user_id uuid PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    content sealed NOT NULL
);

CREATE TABLE personas (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    content sealed NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX personas_user ON personas (user_id);
