-- The seal: one Merkle tree over events and decisions, and what the sealer has signed about it.

-- A leaf covers `first` to `last` of one stream: a match's events, a match's decisions, or,
-- with `stream` in place of `match_no`, any other stream of decisions. `number` counts within the stream.
-- `hashes` is the leaf's own, then that of each subtree that it completes, smallest first.
CREATE TABLE leaves (
    position  bigint PRIMARY KEY,
    match_no  bigint,
    number    integer NOT NULL,
    first     integer NOT NULL,
    last      integer NOT NULL,
    decisions boolean NOT NULL,
    hashes    bytea NOT NULL,
    stream    text COLLATE "C",
    CHECK ((match_no IS NULL) <> (stream IS NULL))
);
CREATE INDEX leaves_by_match ON leaves (match_no, decisions, number) WHERE match_no IS NOT NULL;
CREATE INDEX leaves_by_stream ON leaves (stream, number) WHERE stream IS NOT NULL;
CREATE INDEX leaves_of_the_feed ON leaves (position) WHERE decisions AND match_no IS NOT NULL;

-- The tree goes on under a new origin after a restore. The highest `no` is in force.
CREATE TABLE origins (
    no         integer PRIMARY KEY,
    public_key text NOT NULL
);

CREATE TABLE checkpoints (
    size      bigint NOT NULL,
    signed_at timestamptz NOT NULL,
    origin_no integer NOT NULL,
    note      text NOT NULL,
    PRIMARY KEY (origin_no, size)
);

-- The signature on a match's count of leaves, at the checkpoint that last added one.
-- The id is repeated here so that a match that was removed whole can still be named.
CREATE TABLE leaf_counts (
    match_no  bigint PRIMARY KEY,
    size      bigint NOT NULL,
    origin_no integer NOT NULL,
    signature bytea NOT NULL,
    match     text COLLATE "C" NOT NULL
) WITH (fillfactor = 90);

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON leaves
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON origins
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON checkpoints
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
