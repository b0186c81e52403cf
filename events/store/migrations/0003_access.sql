-- Who may do what, what players are called, and the indexes that find a recorded look.

-- Only `revoked_at` and `revoked_by` ever change, so a process may remember the rest.
CREATE TABLE keys (
    id         text COLLATE "C" PRIMARY KEY,
    -- SHA-256 of the secret, which is kept nowhere.
    hash       bytea NOT NULL,
    role       text NOT NULL CHECK (role IN ('server', 'viewer', 'auditor', 'operator')),
    -- NULL is every room.
    rooms      text[] COLLATE "C",
    label      text,
    -- Whether a start made it, from PAIPU_ADMIN_KEY or for the data folder.
    first      boolean NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- NULL in these two is paipu itself, or a command run on the store.
    created_by text COLLATE "C",
    revoked_by text COLLATE "C",
    revoked_at timestamptz
);
CREATE UNIQUE INDEX keys_in_force ON keys (hash) WHERE revoked_at IS NULL;

-- An ordinary table, outside the seal, so that a name can be erased. `folded` is what a search compares.
CREATE TABLE names (
    player text COLLATE "C" PRIMARY KEY,
    name   text NOT NULL,
    folded text COLLATE "C" NOT NULL
);
CREATE INDEX names_by_folded ON names (folded, player);

-- Looks are read straight from their sealed stream, so there is no copy that could disagree with it.
CREATE FUNCTION look_field(line bytea, field text) RETURNS text
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
BEGIN
    RETURN convert_from(line, 'UTF8')::json ->> field;
END $$;
CREATE INDEX looks_by_match ON decisions (look_field(line, 'match'), number) WHERE stream = 'looks';
CREATE INDEX looks_by_room ON decisions (look_field(line, 'room'), number) WHERE stream = 'looks';
CREATE INDEX looks_by_key ON decisions (look_field(line, 'key'), number) WHERE stream = 'looks';
