-- The choices made in each closed deal, so that asking about collusion costs no replay.

-- A projection. `choices` and `moves` are packed as projections/fair_play/collusion/tally.py says.
CREATE TABLE tallies (
    match_no bigint NOT NULL,
    seq      integer NOT NULL,
    away     smallint NOT NULL,
    choices  bytea NOT NULL,
    moves    bytea NOT NULL,
    PRIMARY KEY (match_no, seq)
);

-- A match that may have a closed deal with no tally. One that `failed` waits for its next deal, or a rebuild.
CREATE TABLE untallied (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    match_no bigint NOT NULL,
    failed   boolean NOT NULL DEFAULT false
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);
CREATE INDEX untallied_by_match ON untallied (match_no);

INSERT INTO untallied (match_no) SELECT no FROM matches ORDER BY no DESC;
