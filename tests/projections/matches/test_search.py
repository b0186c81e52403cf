"""A page of a search costs an index walk, not a pass over the store."""

from projections.matches.search import Search, match_query

MATCHES = """
    WITH made AS (
        INSERT INTO matches (started_at, received_at, match, game, room, players, sitting, server)
        SELECT now() - n * interval '1 minute', now(), 'm' || n, 'wuhan', 'r' || n % 5,
               ARRAY['a' || n % 4, 'b' || n % 3, 'c' || n, 'd' || n], 's' || n / 8, 'v' || n % 4
        FROM generate_series(1, 6000) AS n RETURNING *
    )
    INSERT INTO seats SELECT started_at, no, unnest(players) FROM made;
    ANALYZE matches, seats
"""


def rows_read(node):
    own = node["Actual Rows"] + node.get("Rows Removed by Filter", 0) if "Relation Name" in node else 0
    return own * node["Actual Loops"] + sum(map(rows_read, node.get("Plans", ())))


def test_two_players_a_sitting_and_a_build_each_read_little_more_than_their_page(database):
    searches = Search(player="a1", other_player="b1"), Search(sitting="s9"), Search(server="v1")
    with database.connection() as connection:
        connection.execute(MATCHES)
        for search in searches:
            query, values = match_query(connection, search, None, 8)
            [([plan],)] = connection.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {query}", values)
            assert plan["Plan"]["Actual Rows"] == 8
            assert rows_read(plan["Plan"]) < 100, search
