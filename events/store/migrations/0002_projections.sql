-- Projections: `paipu rebuild` makes each anew from `events` and `decisions`.

CREATE TABLE summaries (
    match_no         bigint PRIMARY KEY,
    started_at       timestamptz NOT NULL,
    rules_version    integer NOT NULL,
    verified_through integer NOT NULL,
    missing_seq      integer,
    deals            integer NOT NULL,
    ended            boolean NOT NULL,
    verdict          text COLLATE "C" NOT NULL
) WITH (fillfactor = 80);
CREATE INDEX summaries_by_verdict ON summaries (verdict, started_at, match_no);
CREATE INDEX summaries_waiting ON summaries (match_no) WHERE missing_seq IS NOT NULL;

-- A row for each `dealt`, and one at seq 1 for what comes before the first.
-- `carry` lets a replay begin here, and `at` is the last time known by then.
-- `report` holds the settlements, and what went unchecked, up to the next row.
CREATE TABLE deals (
    match_no bigint NOT NULL,
    at       timestamptz NOT NULL,
    seq      integer NOT NULL,
    deal     integer NOT NULL,
    carry    bytea,
    report   bytea NOT NULL,
    PRIMARY KEY (match_no, seq)
);

CREATE TABLE findings (
    match_no bigint NOT NULL,
    at       timestamptz NOT NULL,
    seq      integer NOT NULL,
    seat     smallint,
    room     text COLLATE "C" NOT NULL,
    code     text COLLATE "C" NOT NULL,
    rule     text COLLATE "C" NOT NULL,
    reason   text NOT NULL,
    facts    bytea NOT NULL,
    PRIMARY KEY (match_no, seq)
);
CREATE INDEX findings_by_time ON findings (at, match_no, seq);
CREATE INDEX findings_by_code ON findings (code, at, match_no, seq);
CREATE INDEX findings_by_rule ON findings (rule, at, match_no, seq);
CREATE INDEX findings_by_room ON findings (room, at, match_no, seq);

-- One settlement, as the ledger has it now. Arrays are by seat.
CREATE TABLE units (
    match_no bigint NOT NULL,
    at       timestamptz NOT NULL,
    house    bigint NOT NULL,
    seq      integer NOT NULL,
    quit     smallint,
    played   boolean NOT NULL,
    voided   boolean NOT NULL,
    room     text COLLATE "C" NOT NULL,
    balance  bigint[] NOT NULL,
    due      bigint[] NOT NULL,
    winners  smallint[] NOT NULL,
    PRIMARY KEY (match_no, seq)
);
CREATE INDEX units_by_room ON units (room, at);

-- A transaction is the rows with one match, seq, decision and kind. Seat 4, with no player, is the house.
CREATE TABLE entries (
    match_no bigint NOT NULL,
    at       timestamptz NOT NULL,
    points   bigint NOT NULL,
    seq      integer NOT NULL,
    decision integer NOT NULL,
    seat     smallint NOT NULL,
    kind     text COLLATE "C" NOT NULL,
    player   text COLLATE "C",
    reason   text COLLATE "C",
    PRIMARY KEY (match_no, seq, decision, kind, seat)
);
CREATE INDEX entries_by_player ON entries (player, at) WHERE player IS NOT NULL;

-- Running sums, so that a balance costs the same however long the player's history is.
CREATE TABLE accounts (
    player  text COLLATE "C" NOT NULL,
    room    text COLLATE "C" NOT NULL,
    balance numeric NOT NULL,
    due     numeric NOT NULL,
    PRIMARY KEY (player, room)
) WITH (fillfactor = 80);
