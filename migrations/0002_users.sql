CREATE TABLE users (
    id uuid PRIMARY KEY,
    username text NOT NULL,
    is_admin boolean NOT NULL,
    is_active boolean NOT NULL DEFAULT true,
    email text,
    -- Argon2, as a PHC string. Without one there is no login.
    password_hash text,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
-- In the order of bytes, so that the names with one beginning lie together.
CREATE UNIQUE INDEX users_username ON users ((lower(username) COLLATE "C"));
CREATE INDEX users_admins ON users (id) WHERE is_admin;

CREATE TYPE token_kind AS ENUM ('api', 'session', 'password_link');

CREATE TABLE tokens (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    kind token_kind NOT NULL,
    digest bytea NOT NULL UNIQUE,
    token_prefix text NOT NULL,
    name text NOT NULL,
    scopes text[] NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz,
    last_used_at timestamptz,
    revoked_at timestamptz
);
CREATE INDEX tokens_user ON tokens (user_id, kind, created_at);

-- Here and not in Redis, so that the limit on guesses holds while Redis is down.
CREATE TABLE login_tries (
    digest bytea PRIMARY KEY,
    tries integer NOT NULL,
    resets_at timestamptz NOT NULL
);
CREATE INDEX login_tries_reset ON login_tries (resets_at);
