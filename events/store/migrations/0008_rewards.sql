-- Tax and fee, top winners, prizes and grants, and the running sums that keep rewards and statements quick.
-- All are projections. Each is filled here for what version 1.0.0 stored.

-- `tax` and `fee` are those of the latest scoring, and NULL where there are none.
-- `corrected_by` is the reason of the latest correction that has not been reversed.
ALTER TABLE units ADD COLUMN tax bigint[], ADD COLUMN fee bigint[], ADD COLUMN corrected_by text COLLATE "C";
WITH adjusted AS MATERIALIZED (
    SELECT substr(stream, 7) AS match, number, convert_from(line, 'UTF8')::json AS decision FROM decisions
    WHERE starts_with(stream, 'match:') AND substr(line, 1, 18) = '{"type":"adjusted"'
), latest AS (
    SELECT DISTINCT ON (1, 2, 3) match, (change->>'seq')::integer AS seq, decision->>'reason' AS reason,
           number, decision->>'reversal' IS NOT NULL AS reversed
    FROM adjusted, json_array_elements(decision->'changes') AS change ORDER BY 1, 2, 3, number DESC
), standing AS (
    SELECT DISTINCT ON (match, seq) match, seq, reason FROM latest WHERE NOT reversed
    ORDER BY match, seq, number DESC
)
UPDATE units SET corrected_by = reason FROM standing JOIN matches USING (match)
WHERE match_no = no AND units.seq = standing.seq;

-- The seats that won a match, or the sitting that it was their last match of. `at` is that of its last unit.
CREATE TABLE top_winners (
    match_no bigint PRIMARY KEY,
    at       timestamptz NOT NULL,
    room     text COLLATE "C" NOT NULL,
    seats    smallint[] NOT NULL
);
INSERT INTO top_winners
SELECT match_no, at, room, array_agg(seat - 1 ORDER BY seat) FROM (
    SELECT match_no, room, max(at) AS at,
           ARRAY[sum(balance[1]), sum(balance[2]), sum(balance[3]), sum(balance[4])] AS points
    FROM units WHERE NOT voided GROUP BY match_no, room
) AS by_match, generate_series(1, 4) AS seat
WHERE points[seat] > 0 AND points[seat] >= ALL(points) GROUP BY match_no, at, room;
CREATE INDEX top_winners_by_room ON top_winners (room, at);

-- An account is now kept for each game. Grants, and prizes for both games together, have the game ''.
-- `balance` and `due` include `prizes` and `grants`.
TRUNCATE accounts;
ALTER TABLE accounts
    ADD COLUMN game       text COLLATE "C" NOT NULL DEFAULT '',
    ADD COLUMN matches    bigint NOT NULL DEFAULT 0,
    ADD COLUMN deals      bigint NOT NULL DEFAULT 0,
    ADD COLUMN wins       bigint NOT NULL DEFAULT 0,
    ADD COLUMN quits      bigint NOT NULL DEFAULT 0,
    ADD COLUMN top_winner bigint NOT NULL DEFAULT 0,
    ADD COLUMN tax        numeric NOT NULL DEFAULT 0,
    ADD COLUMN fee        numeric NOT NULL DEFAULT 0,
    ADD COLUMN prizes     numeric NOT NULL DEFAULT 0,
    ADD COLUMN grants     numeric NOT NULL DEFAULT 0,
    DROP CONSTRAINT accounts_pkey,
    ADD PRIMARY KEY (player, room, game);
INSERT INTO accounts (player, room, game, balance, due, matches, deals, wins, quits, top_winner)
SELECT players[seat], matches.room, game, sum(balance[seat]), sum(due[seat]), count(DISTINCT no),
       count(*) FILTER (WHERE played), count(*) FILTER (WHERE seat - 1 = ANY(winners)),
       count(*) FILTER (WHERE quit = seat - 1), count(DISTINCT no) FILTER (WHERE seat - 1 = ANY(seats))
FROM units JOIN matches ON no = match_no LEFT JOIN top_winners USING (match_no), generate_series(1, 4) AS seat
WHERE NOT voided GROUP BY 1, 2, 3;
CREATE INDEX accounts_by_room ON accounts (room);

-- Where each statement stands in its stream, "statements:ROOM".
CREATE TABLE statements (
    room      text COLLATE "C" NOT NULL,
    number    integer NOT NULL,
    decision  integer NOT NULL,
    length    text COLLATE "C" NOT NULL,
    first_day date NOT NULL,
    until     timestamptz NOT NULL,
    closed_at timestamptz NOT NULL,
    has_plan  boolean NOT NULL,
    PRIMARY KEY (room, number)
);
INSERT INTO statements
SELECT substr(stream, 12), (closed->>'number')::integer, number, closed->>'length', (closed->>'first_day')::date,
       (closed->>'until')::timestamptz, (closed->>'at')::timestamptz, false
FROM (
    SELECT stream, number, convert_from(line, 'UTF8')::json AS closed FROM decisions
    WHERE starts_with(stream, 'statements:') AND substr(line, 1, 26) = '{"type":"statement_closed"' OFFSET 0
) AS closings;
CREATE INDEX statements_by_day ON statements (room, first_day);
CREATE INDEX statements_by_time ON statements (room, until);

-- The part of each account that statements have taken so far.
CREATE TABLE taken (
    room       text COLLATE "C" NOT NULL,
    player     text COLLATE "C" NOT NULL,
    game       text COLLATE "C" NOT NULL,
    points     numeric NOT NULL,
    due        numeric NOT NULL,
    matches    bigint NOT NULL,
    deals      bigint NOT NULL,
    wins       bigint NOT NULL,
    quits      bigint NOT NULL,
    top_winner bigint NOT NULL,
    tax        numeric NOT NULL,
    fee        numeric NOT NULL,
    prizes     numeric NOT NULL,
    grants     numeric NOT NULL,
    begun      bigint NOT NULL,
    PRIMARY KEY (room, player, game)
) WITH (fillfactor = 50);

-- What the statement at `decision` of the stream "statements:ROOM" paid.
CREATE TABLE prizes (
    room     text COLLATE "C" NOT NULL,
    decision integer NOT NULL,
    player   text COLLATE "C" NOT NULL,
    game     text COLLATE "C" NOT NULL,
    at       timestamptz NOT NULL,
    points   bigint NOT NULL,
    PRIMARY KEY (room, at, player)
);
CREATE INDEX prizes_by_player ON prizes (player, at);

-- The decisions of the streams "grant:NAME": the grant is the first, and its reversal the second.
CREATE TABLE grants (
    name     text COLLATE "C" NOT NULL,
    decision integer NOT NULL,
    room     text COLLATE "C" NOT NULL,
    player   text COLLATE "C" NOT NULL,
    at       timestamptz NOT NULL,
    points   bigint NOT NULL,
    PRIMARY KEY (name, decision)
);
CREATE INDEX grants_by_room ON grants (room, at, name);
CREATE INDEX grants_by_player ON grants (player, at);

-- The feed now reads other streams than those of matches.
CREATE INDEX leaves_of_other_streams ON leaves (position) WHERE stream IS NOT NULL;

-- Today's rules word or judge some findings otherwise (H7, H8), so those audits are made anew.
-- Scoring covers no event twice, so no balance moves.
INSERT INTO work (match_no) SELECT match_no FROM summaries WHERE verdict = 'faulty' ORDER BY match_no;
