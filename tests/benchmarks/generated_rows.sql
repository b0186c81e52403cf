-- The rows that searches read, for `benchmark.matches` matches: one a second, a room for each thousand,
-- a player for each ten, ten builds, 5% with a finding and 1% incomplete. They have no events.
SELECT setseed(0);

INSERT INTO matches (no, started_at, received_at, match, game, room, players, sitting, server)
SELECT no, at, at, 'match-' || md5(no::text), (ARRAY['guandan', 'wuhan'])[1 + (random() < 0.5)::int],
       'room-' || floor(random() * greatest(total / 1000, 3)),
       ARRAY['player-' || 4 * floor(random() * tables), 'player-' || 4 * floor(random() * tables) + 1,
             'player-' || 4 * floor(random() * tables) + 2, 'player-' || 4 * floor(random() * tables) + 3],
       'sitting-' || no / 4, 'build-' || no * 10::bigint / total
FROM CAST(current_setting('benchmark.matches') AS integer) AS total, greatest(total / 40, 1) AS tables,
     generate_series(1, total) AS no, CAST('2026-01-01T00:00Z'::timestamptz + no * interval '1 s' AS timestamptz) AS at;

INSERT INTO seats (player, started_at, match_no)
SELECT unnest(players), started_at, no FROM matches ORDER BY 1, 2;

INSERT INTO names (player, name, folded)
SELECT player, 'Name ' || player, 'name' || player FROM (SELECT DISTINCT player FROM seats) AS seated;

INSERT INTO summaries (match_no, started_at, rules_version, verified_through, deals, ended, verdict)
SELECT no, started_at, 1, 350, 4, true,
       CASE WHEN no % 20 = 0 THEN 'faulty' WHEN no % 100 = 1 THEN 'incomplete' ELSE 'clean' END
FROM matches;

INSERT INTO deals (match_no, at, seq, deal, report) SELECT no, started_at, 1, 0, '' FROM matches;

INSERT INTO findings (match_no, at, seq, seat, room, server, code, rule, reason, facts)
SELECT no, started_at, 100, 0, room, server, 'code-' || no / 20 % 19, 'rule-' || no / 20 % 47, '', '{}'
FROM matches WHERE no % 20 = 0;

-- A dispute has put right about nine findings in ten. Each match has one deal, and one decision.
INSERT INTO cases (id, opened_at, match, room, status)
SELECT no, started_at, match, room, 'upheld' FROM matches WHERE no % 20 = 0 AND no / 20 % 11 > 0;

INSERT INTO decisions (number, stream, line)
SELECT 1, 'case:' || id, '{}'::bytea FROM cases UNION ALL SELECT 1, 'match:' || match, '{}' FROM matches;

INSERT INTO units (match_no, at, house, seq, played, voided, room, balance, due, winners, corrected_by)
SELECT no, started_at, 0, 110, true, false, matches.room, '{0,0,0,0}', '{0,0,0,0}', '{}', 'case:' || id
FROM matches LEFT JOIN cases USING (match) ORDER BY no;

ANALYZE;
