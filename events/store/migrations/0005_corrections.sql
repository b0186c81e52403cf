-- Disputes, re-scorings and statements. Their steps are decisions; these tables list them and hold work.

-- A projection of the streams "case:ID".
CREATE TABLE cases (
    id        text COLLATE "C" PRIMARY KEY,
    opened_at timestamptz NOT NULL,
    match     text COLLATE "C" NOT NULL,
    room      text COLLATE "C" NOT NULL,
    player    text COLLATE "C",
    status    text COLLATE "C" NOT NULL
);
CREATE INDEX cases_by_time ON cases (opened_at, id);
CREATE INDEX cases_by_status ON cases (status, opened_at, id);
CREATE INDEX cases_by_match ON cases (match);
CREATE INDEX cases_by_room ON cases (room, opened_at, id);
CREATE INDEX cases_by_player ON cases (player);

-- A projection of the streams "job:ID". `rooms` is NULL for a job over all of them.
CREATE TABLE jobs (
    id         text COLLATE "C" PRIMARY KEY,
    started_at timestamptz NOT NULL,
    rooms      text[] COLLATE "C",
    status     text COLLATE "C" NOT NULL
);
CREATE INDEX jobs_by_time ON jobs (started_at, id);
CREATE INDEX jobs_running ON jobs (id) WHERE status = 'running';

-- The matches that a job has yet to replay. A lot is deleted in the transaction that stores its results.
CREATE TABLE job_lots (
    job     text COLLATE "C" NOT NULL,
    number  integer NOT NULL,
    matches bigint[] NOT NULL,
    PRIMARY KEY (job, number)
);

-- A dry run's results: what approval would record for a match, what it would move, and what it leaves.
CREATE TABLE job_plans (
    match_no bigint NOT NULL,
    job      text COLLATE "C" NOT NULL,
    plan     bytea NOT NULL,
    PRIMARY KEY (job, match_no)
);

CREATE TABLE job_changes (
    match_no   bigint NOT NULL,
    before     bigint NOT NULL,
    after      bigint NOT NULL,
    due_before bigint NOT NULL,
    seq        integer NOT NULL,
    deal       integer NOT NULL,
    seat       smallint NOT NULL,
    job        text COLLATE "C" NOT NULL,
    player     text COLLATE "C" NOT NULL,
    rules      text[] NOT NULL,
    PRIMARY KEY (job, match_no, seq, seat)
);

CREATE TABLE job_left_alone (
    match_no bigint NOT NULL,
    seq      integer NOT NULL,
    job      text COLLATE "C" NOT NULL,
    reason   text NOT NULL,
    message  text NOT NULL,
    PRIMARY KEY (job, match_no, seq)
);

-- A projection of the streams "statements:ROOM": when to look at a room whose statements are automatic.
CREATE TABLE statements_due (
    room   text COLLATE "C" PRIMARY KEY,
    due_at timestamptz NOT NULL
);
CREATE INDEX statements_due_by_time ON statements_due (due_at);
