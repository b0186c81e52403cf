-- Alerts, and how far the webhook has got.

-- A projection of the streams "alert:ID".
CREATE TABLE alerts (
    id         text COLLATE "C" PRIMARY KEY,
    kind       text COLLATE "C" NOT NULL,
    room       text COLLATE "C",
    server     text COLLATE "C",
    code       text COLLATE "C",
    raised_at  timestamptz NOT NULL,
    cleared_at timestamptz,
    through_no bigint
);
CREATE INDEX alerts_by_time ON alerts (raised_at, id);
CREATE INDEX alerts_standing ON alerts (raised_at, id) WHERE cleared_at IS NULL;
CREATE INDEX alerts_by_code ON alerts (code) WHERE code IS NOT NULL;

-- One row, once a worker has had a webhook. A page is kept until it is taken, so a retry is the same message.
CREATE TABLE webhook (
    only_row      boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    -- The feed's cursor after the last page taken, and after the one that waits.
    taken_through text,
    page_through  text,
    page          bytea,
    -- When a worker may next post: after a back-off, or after another worker's turn.
    not_before    timestamptz NOT NULL DEFAULT '-infinity',
    failures      integer NOT NULL DEFAULT 0,
    error         text,
    delivered_at  timestamptz,
    -- The last alert on the seal that was posted ahead of the feed.
    told_ahead    text
);
