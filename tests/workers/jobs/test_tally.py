"""Real workers keep the tallies, with nobody asking for them."""

import psycopg

from tests.processes import eventually


def test_the_workers_tally_every_deal_of_the_demo(demo):
    demo.drain()
    with psycopg.connect(demo.database_url, autocommit=True) as connection:
        eventually(lambda: not connection.execute("SELECT FROM untallied").rowcount, 180)
        query = """
            SELECT sum(deals), sum((SELECT count(*) FROM tallies WHERE match_no = no))
            FROM summaries JOIN matches ON no = match_no WHERE ended AND match LIKE 'sim-demo-%'
        """
        [(dealt, tallied)] = connection.execute(query)
    assert tallied == dealt > 100
