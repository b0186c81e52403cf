-- A match's sitting and server build, bookmarks after a match's end, and share links that can be withdrawn.

-- Version 1.0.0 refused both fields, so no stored match has them.
ALTER TABLE matches ADD COLUMN sitting text COLLATE "C", ADD COLUMN server text COLLATE "C";
CREATE INDEX matches_by_sitting ON matches (sitting, started_at, no) WHERE sitting IS NOT NULL;
CREATE INDEX matches_by_server ON matches (server, started_at, no) WHERE server IS NOT NULL;

ALTER TABLE findings ADD COLUMN server text COLLATE "C";
CREATE INDEX findings_by_server ON findings (server, at, match_no, seq) WHERE server IS NOT NULL;

-- When a worker last found new events of a match that it had scored before.
ALTER TABLE progress ADD COLUMN heard_at timestamptz;
UPDATE progress SET heard_at = signed_at
FROM summaries JOIN leaf_counts USING (match_no) JOIN checkpoints USING (origin_no, size)
WHERE progress.match_no = summaries.match_no AND NOT ended;

-- `settled_late` is the report of an earlier row's settlement, whose `settled` came in this deal (H7).
-- `after_end` marks a `dealt` that came after the match was over: a place to replay from, though no deal.
ALTER TABLE deals ADD COLUMN settled_late bytea, ADD COLUMN after_end boolean NOT NULL DEFAULT false;

-- What went unchecked was kept in English alone, so those audits are made anew.
INSERT INTO work (match_no)
SELECT DISTINCT match_no FROM deals WHERE substring(report FROM length(report) - 2) <> '[]]'::bytea;

-- A link's token is kept nowhere: `id` is the start of its hash. Only the last two columns ever change.
-- A link made by version 1.0.0 has no row until it is withdrawn.
CREATE TABLE shares (
    id           text COLLATE "C" PRIMARY KEY,
    match_no     bigint NOT NULL,
    expires_at   timestamptz NOT NULL,
    hide_names   boolean NOT NULL,
    created_by   text COLLATE "C" NOT NULL,
    withdrawn_at timestamptz,
    withdrawn_by text COLLATE "C"
);
CREATE INDEX shares_by_match ON shares (match_no, expires_at, id);
