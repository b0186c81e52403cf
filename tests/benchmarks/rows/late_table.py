"""The table at the end of a long match, beside the table at the end of its first deal."""

from itertools import count, islice
from statistics import median

from events.games import GAME_NAMES
from projections.games.game import Plan
from projections.games.simulator import simulate
from tests.benchmarks.inputs import lines_of
from tests.benchmarks.results import Result
from tests.benchmarks.rig import drain

DEALS = 30
MATCHES_PER_ROUND = 8
# Under the usual options, a team passes the goal long before that.
OPTIONS = {"guandan": {"gains": [1, 1, 1], "goal_tries": 1}}


def measure(rig):
    with rig.database() as url, rig.api(url) as connect, connect() as client:
        long = {game: list(islice(_long(game), rig.rounds * MATCHES_PER_ROUND)) for game in GAME_NAMES}
        with rig.worker(url):
            for matches in long.values():
                for match in matches:
                    client.post("/v1/events", b"\n".join(lines_of(match)), "application/x-ndjson")
            drain(url)
        for game, matches in long.items():
            pairs = [_first_and_last(client, match) for match in matches]
            first, last = map(median, zip(*pairs, strict=True))
            work = f"the table at the end of a {DEALS}-deal match, {game.title()}"
            yield Result(f"table.{game}", work, last, "ms", "at the end of its first deal", first, at_most=2)


def _long(game):
    """The rules may end a match sooner than planned."""
    matches = (simulate(game, seed, Plan(DEALS, OPTIONS.get(game), interruptions=False)) for seed in count())
    return (match for match in matches if len(_deals(match)) == DEALS)


def _deals(match):
    return [event["seq"] for event in match.events if event["type"] == "dealt"]


def _first_and_last(client, match):
    path = f"/v1/matches/{match.match}/state"
    return client.time_get(path, seq=_deals(match)[1] - 1), client.time_get(path, seq=len(match.events))
