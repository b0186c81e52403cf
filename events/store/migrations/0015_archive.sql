-- The archive's files. `matches` are all that a file ever held, in its order: a late event brings a match
-- back into the database, but an older backup still points here. `origin_no` is the seal's origin at the
-- writing, so a restored store knows which files were another's first.
CREATE TABLE archive_files (
    no          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    size        bigint NOT NULL,
    events      bigint NOT NULL,
    -- The highest of `matches`.
    last_match  bigint NOT NULL,
    written_at  timestamptz NOT NULL DEFAULT now(),
    match_count integer NOT NULL,
    origin_no   integer NOT NULL,
    name        text COLLATE "C" NOT NULL UNIQUE,
    sha256      bytea NOT NULL,
    matches     bigint[] NOT NULL
);

-- A file that is being put into the archive, with the size of each match's frame and its count of events.
CREATE TABLE archive_drafts (
    size      bigint NOT NULL,
    noted_at  timestamptz NOT NULL DEFAULT now(),
    origin_no integer NOT NULL,
    name      text COLLATE "C" PRIMARY KEY,
    sha256    bytea NOT NULL,
    matches   bigint[] NOT NULL,
    sizes     integer[] NOT NULL,
    counts    integer[] NOT NULL
);

-- The one row says what the workers were last asked to archive, and how that went.
CREATE TABLE archiving (
    one         boolean PRIMARY KEY DEFAULT true CHECK (one),
    before      timestamptz NOT NULL,
    asked_at    timestamptz NOT NULL DEFAULT now(),
    -- A worker has it, or it failed, and is left alone until then.
    due_at      timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    stayed      integer NOT NULL DEFAULT 0,
    error       text
);

-- A re-scoring or an inference whose last try could not read the archive.
CREATE TABLE postponed (
    failed_at timestamptz NOT NULL DEFAULT now(),
    job       text PRIMARY KEY,
    cause     text NOT NULL
);

CREATE INDEX packs_to_archive ON packs (match_no) WHERE frame IS NOT NULL;

CREATE FUNCTION refuse_unlisted_file() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM (
            SELECT file_no, array_agg(match_no) AS numbers FROM changed WHERE file_no IS NOT NULL GROUP BY 1
        ) AS pointing, LATERAL (
            SELECT unnest(numbers) EXCEPT SELECT unnest(matches) FROM archive_files WHERE no = file_no
        ) AS strays
    ) THEN
        RAISE EXCEPTION 'a pack may only go to a file that was read back with it: UPDATE is refused'
            USING ERRCODE = 'insufficient_privilege';
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION refuse_unless_spent() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM unnest(OLD.matches) AS held
        WHERE (SELECT expired_by FROM packs WHERE match_no = held) IS NULL
    ) THEN
        RAISE EXCEPTION '% holds matches that have not expired: DELETE is refused', OLD.name
            USING ERRCODE = 'insufficient_privilege';
    END IF;
    RETURN OLD;
END $$;

CREATE TRIGGER into_listed_files AFTER UPDATE ON packs REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_unlisted_file();
CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON archive_files
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER only_when_spent BEFORE DELETE ON archive_files
    FOR EACH ROW EXECUTE FUNCTION refuse_unless_spent();
