-- A match that is over lies in one compressed frame, in place of its rows.

-- `frame` is one zstd frame of the lines of `seqs`, in order, each ending in a line feed. An archived pack has
-- that frame's place in a file instead, and an expired one only the stream of the decision that dropped it.
-- Events that come later are rows again, until the match is packed anew.
CREATE TABLE packs (
    match_no    bigint PRIMARY KEY,
    -- The last time that its events give, or failing that when it was last heard of.
    last_at     timestamptz NOT NULL,
    file_no     bigint,
    file_offset bigint,
    file_size   integer,
    seqs        int4multirange NOT NULL,
    frame       bytea,
    expired_by  text COLLATE "C",
    CHECK (num_nonnulls(frame, file_no, expired_by) = 1),
    CHECK (num_nonnulls(file_no, file_offset, file_size) IN (0, 3))
) WITH (autovacuum_vacuum_scale_factor = 0.05, toast.autovacuum_vacuum_scale_factor = 0.05);
ALTER TABLE packs ALTER COLUMN frame SET STORAGE EXTERNAL;

-- Rows now come and go, and their space must be free again before the table has grown much.
ALTER TABLE events SET (autovacuum_vacuum_scale_factor = 0.05, autovacuum_vacuum_threshold = 5000);

-- PostgreSQL can't open a frame. So whoever packs reads it back, and sets `paipu.read_back` to the SHA-256 of
-- the lines found there; the rows go only if they are those very lines.
CREATE FUNCTION refuse_loss() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    IF EXISTS (
        SELECT FROM (SELECT match_no, range_agg(int4range(seq, seq, '[]')) AS taken FROM gone GROUP BY 1) AS rows
        WHERE (SELECT seqs @> taken AND frame IS NOT NULL FROM packs WHERE match_no = rows.match_no) IS NOT TRUE
    ) OR current_setting('paipu.read_back') IS DISTINCT FROM (
        SELECT encode(sha256(string_agg(sha256(line), '' ORDER BY match_no, seq)), 'hex') FROM gone
    ) THEN
        RAISE EXCEPTION 'events is append-only: DELETE is refused, except of rows read back from their pack'
            USING ERRCODE = 'insufficient_privilege';
    END IF;
    RETURN NULL;
END $$;

-- The primary key no longer sees every stored `seq`. This looks after the match's lock was won, and so sees a
-- pack that was committed while the writer waited for it.
CREATE FUNCTION refuse_packed_seq() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    IF EXISTS (
        SELECT FROM added
        WHERE (SELECT seqs @> seq OR expired_by IS NOT NULL FROM packs WHERE match_no = added.match_no)
    ) THEN
        RAISE EXCEPTION 'events is append-only: the seq is in its match''s pack, or the match has expired'
            USING ERRCODE = 'unique_violation';
    END IF;
    RETURN NULL;
END $$;

-- A pack may take in its match's later rows, move to the archive, or expire by a recorded decision.
CREATE FUNCTION refuse_other_pack() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    IF NEW.match_no = OLD.match_no AND OLD.expired_by IS NULL AND (CASE
        WHEN NEW.frame IS NOT NULL THEN NEW.seqs = OLD.seqs + (
            SELECT range_agg(int4range(seq, seq, '[]')) FROM events WHERE match_no = OLD.match_no
        )
        WHEN (NEW.seqs, NEW.last_at) <> (OLD.seqs, OLD.last_at) THEN false
        WHEN NEW.file_no IS NOT NULL THEN OLD.frame IS NOT NULL
        ELSE EXISTS (SELECT FROM decisions WHERE stream = NEW.expired_by)
    END) THEN
        RETURN NEW;
    END IF;
    RAISE EXCEPTION 'packs is append-only: this UPDATE is refused' USING ERRCODE = 'insufficient_privilege';
END $$;

CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER only_packing_deletes BEFORE DELETE ON events FOR EACH STATEMENT
    WHEN (coalesce(current_setting('paipu.read_back', true), '') = '') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER deleted_rows_are_packed AFTER DELETE ON events REFERENCING OLD TABLE AS gone
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_loss();
CREATE TRIGGER packed_seqs_are_taken AFTER INSERT ON events REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_packed_seq();
CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON packs
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER grows_or_moves BEFORE UPDATE ON packs FOR EACH ROW EXECUTE FUNCTION refuse_other_pack();
