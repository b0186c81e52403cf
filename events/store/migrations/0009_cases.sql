-- A game server's own id for a complaint, and what re-scorings need for approving in the background.

ALTER TABLE cases ADD COLUMN ticket text COLLATE "C";
CREATE INDEX cases_by_ticket ON cases (ticket) WHERE ticket IS NOT NULL;

-- NULL in the rows of older re-scorings, which are in English alone.
ALTER TABLE job_left_alone ADD COLUMN message_zh text;

-- The part of `before` that the server paid and the ledger lacks until approval.
ALTER TABLE job_changes ADD COLUMN unposted bigint NOT NULL DEFAULT 0;

-- An approval or a reversal that was asked for. The transaction that posts it deletes the row.
CREATE TABLE job_postings (
    job     text COLLATE "C" PRIMARY KEY,
    step    text NOT NULL,
    key     text NOT NULL,
    total   integer NOT NULL,
    done    integer NOT NULL DEFAULT 0,
    -- Why nothing was posted, as JSON.
    refusal bytea
);
