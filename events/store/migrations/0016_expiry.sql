-- Expiries. Their steps are decisions; these tables list them and hold their work.

-- A projection of the streams "expiry:ID". `rooms` is NULL for one over all of them.
CREATE TABLE expiries (
    id         text COLLATE "C" PRIMARY KEY,
    started_at timestamptz NOT NULL,
    rooms      text[] COLLATE "C",
    status     text COLLATE "C" NOT NULL
);

-- An expiry in its dry run or being carried out: the last match that it has got to, and how many that makes.
CREATE TABLE expiry_work (
    expiry   text COLLATE "C" PRIMARY KEY,
    after_no bigint NOT NULL DEFAULT 0,
    done     bigint NOT NULL DEFAULT 0,
    -- The archive's files that had only expired matches after its last lot.
    spent    bigint[]
);

-- A dry run's results. `kept` says why a match stays; approval drops the others, or gives them a reason too.
CREATE TABLE expiry_matches (
    match_no bigint NOT NULL,
    last_at  timestamptz NOT NULL,
    events   integer NOT NULL,
    dropped  boolean NOT NULL DEFAULT false,
    expiry   text COLLATE "C" NOT NULL,
    kept     text COLLATE "C",
    PRIMARY KEY (expiry, match_no)
);

CREATE INDEX packs_expired ON packs (match_no) WHERE expired_by IS NOT NULL;

-- Matches that were not read, since their play has expired.
ALTER TABLE inferences ADD COLUMN expired integer NOT NULL DEFAULT 0;
