"""A hall in full swing: many tables, each sending one event a request at the pace of real play."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, cycle
from random import Random

from events.model.decode import decode_stored
from projections.games import game_named

CLIENTS = 8
EVENTS_PER_SECOND = 400
SECONDS_BETWEEN_MOVES = 2.5
EVENTS_PER_MOVE_SENT = 15
MOST_SECONDS = 80
# How many events a table sends at once while catching up.
TURN = 10


@dataclass(frozen=True, slots=True)
class Move:
    table: int
    match: str
    seq: int
    line: bytes
    # Whether it ends a deal that is worth points, and so must lead to a ledger entry.
    pays: bool


class LivePlay:
    """Each table is joined at a random place in its match, and takes a new match when that is over."""

    def __init__(self, rig):
        # The same play under new ids, since the store may hold the record already.
        record, random = rig.record(rig.events), Random(0)
        matches = ([line.replace(b'"sim-', b'"live-', 1) for line in lines] for lines in record.by_match())
        count = min(int(EVENTS_PER_SECOND * SECONDS_BETWEEN_MOVES), record.matches * 2 // 3)
        self.tables = count
        self._so_far, tables = [], []
        for table in range(count):
            moves = _moves(table, next(matches))
            place = random.randrange(1, len(moves))
            self._so_far.append([move.line for move in moves[:place]])
            tables.append(iter(moves[place:]))
        wanted = min(rig.events // EVENTS_PER_MOVE_SENT, MOST_SECONDS * EVENTS_PER_SECOND)
        self.moves = []
        for table in cycle(range(count)):
            if not (move := next(tables[table], None)):
                tables[table] = iter(_moves(table, next(matches)))
                move = next(tables[table])
            self.moves.append(move)
            if len(self.moves) >= wanted and any(move.pays for move in self.moves[len(self.moves) // 4 :]):
                break

    def catch_up(self, connect):
        """Send the play so far, the tables taking turns, so that the indexes are as live play leaves them."""
        with connect() as client:
            for back in reversed(range(0, max(map(len, self._so_far)), TURN)):
                turns = (lines[-back - TURN : -back or None] for lines in self._so_far)
                client.post("/v1/events", b"\n".join(chain(*turns)), "application/x-ndjson")

    def go_on(self, connect, moves, on_paying=lambda move, due: None):
        """Send each move when it is `due`, however late the one before it was."""
        began = time.perf_counter()

        def send(number):
            with connect() as client:
                for place, move in enumerate(moves):
                    if move.table % CLIENTS == number:
                        due = began + place / EVENTS_PER_SECOND
                        time.sleep(max(0, due - time.perf_counter()))
                        if move.pays:
                            on_paying(move, due)
                        client.post("/v1/events", move.line)

        with ThreadPoolExecutor(CLIENTS) as clients:
            list(clients.map(send, range(CLIENTS)))


def _moves(table, lines):
    started, *rest = events = decode_stored(lines)
    replayed = game_named(started.game).table(started)
    replayed.replay(rest)
    paying = {unit.seq for unit in replayed.settlements if unit.judged and any(unit.points)}
    return [Move(table, e.match, e.seq, line, e.seq in paying) for e, line in zip(events, lines, strict=True)]
