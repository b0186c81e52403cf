"""Making players' accounts anew from their entries, or checking them, a few players at a time."""

from collections.abc import Iterator

from events.store.database import Connection, Database
from projections.ledger.accounts import ACCOUNT_COLUMNS
from projections.ledger.sums import NO_GAME, of_entries

PLAYERS_PER_STEP = 200

Span = dict[str, str]
IN_SPAN = "player > %(after)s AND player <= %(last)s"
SEATED = f"match_no = ANY(ARRAY(SELECT match_no FROM seats WHERE {IN_SPAN}))"
# Each account's figures as its entries give them.
FRESH = f"""
    SELECT player, room, game, sum(points + prizes + grants) AS balance, sum(due + prizes + grants) AS due,
           {", ".join(f"sum({name}) AS {name}" for name in ACCOUNT_COLUMNS[2:])}
    FROM ({of_entries(SEATED, IN_SPAN)}) AS source
    WHERE {IN_SPAN} GROUP BY player, room, game
"""


def player_spans(database: Database) -> Iterator[Span]:
    """Ranges of player ids, as `after` and `last`, that cover every seat, grant and account."""
    pages = (
        f"(SELECT DISTINCT player FROM {table} WHERE player > %(after)s ORDER BY 1 LIMIT %(size)s)"
        for table in ("seats", "grants", "accounts")
    )
    query = f"SELECT max(player) FROM ({' UNION '.join(pages)} ORDER BY 1 LIMIT %(size)s) AS page"
    after = ""
    while True:
        with database.connection() as connection:
            [(last,)] = connection.execute(query, {"after": after, "size": PLAYERS_PER_STEP})
        if last is None:
            return
        yield {"after": after, "last": last}
        after = last


def rebuild_accounts(connection: Connection, span: Span) -> None:
    """Lock the accounts, then sum. Whoever has yet to commit their entries adds them once we are done."""
    lock = f"""
        INSERT INTO accounts (player, room, game, balance, due)
        SELECT player, room, game, 0, 0 FROM seats JOIN matches ON no = match_no WHERE {IN_SPAN}
        UNION SELECT player, room, game, 0, 0 FROM prizes WHERE {IN_SPAN}
        UNION SELECT player, room, '{NO_GAME}', 0, 0 FROM grants WHERE {IN_SPAN}
        UNION SELECT player, room, game, 0, 0 FROM accounts WHERE {IN_SPAN}
        ORDER BY 1, 2, 3
        ON CONFLICT (player, room, game) DO UPDATE SET {", ".join(f"{name} = 0" for name in ACCOUNT_COLUMNS)}
        RETURNING player, room, game
    """
    fill = f"""
        UPDATE accounts SET {", ".join(f"{name} = fresh.{name}" for name in ACCOUNT_COLUMNS)}
        FROM ({FRESH}) AS fresh
        JOIN unnest(%(players)s::text[], %(rooms)s::text[], %(games)s::text[]) AS locked (player, room, game)
            USING (player, room, game)
        WHERE (accounts.player, accounts.room, accounts.game) = (fresh.player, fresh.room, fresh.game)
    """
    locked = connection.execute(lock, span).fetchall()
    keys = {name: [row[place] for row in locked] for place, name in enumerate(("players", "rooms", "games"))}
    connection.execute(fill, {**span, **keys})


def stale_accounts(connection: Connection, span: Span) -> list[tuple[str, str]]:
    """The player and room of each account that differs from its entries."""

    def figures(side: str) -> str:
        return ", ".join(f"coalesce({side}.{name}, 0)" for name in ACCOUNT_COLUMNS)

    query = f"""
        SELECT DISTINCT player, room FROM ({FRESH}) AS fresh
        FULL JOIN (SELECT * FROM accounts WHERE {IN_SPAN}) AS kept USING (player, room, game)
        WHERE ({figures("fresh")}) <> ({figures("kept")}) ORDER BY 1, 2
    """
    return connection.execute(query, span).fetchall()
