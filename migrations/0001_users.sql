CREATE TABLE users (
    id uuid PRIMARY KEY,
    username text NOT NULL,
    is_admin boolean NOT NULL
);
