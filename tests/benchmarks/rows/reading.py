"""The reading routes' p95 on the large store, beside the small one."""

from datetime import timedelta
from random import Random

from tests.benchmarks.measuring import percentile
from tests.benchmarks.results import Result
from tests.benchmarks.rig import sql
from tests.benchmarks.rows import statements

REQUESTS_PER_ROUND = 100
DAY = timedelta(days=1)
# Short enough to be full in the small store too.
PAGE = 20


class Questions:
    """Requests about one store, each drawn at random from the whole of it."""

    def __init__(self, store):
        query = """
            SELECT match, verified_through, game, room, players, matches.started_at
            FROM matches JOIN summaries ON match_no = no ORDER BY no
        """
        self._matches = sql(store.url, query)
        self._random = Random(0)

    def state(self):
        match, last, *_ = self._any()
        return f"/v1/matches/{match}/state", {"seq": self._random.randint(1, last)}

    def audit(self):
        return f"/v1/matches/{self._any()[0]}/audit", {}

    def ledger(self):
        return f"/v1/players/{self._any()[4][0]}/ledger", {}

    def rewards(self):
        return f"/v1/rooms/{self._any()[3]}/rewards", self._day()

    def all_rewards(self):
        return f"/v1/rooms/{self._any()[3]}/rewards", {}

    def search(self):
        _, _, game, room, players, _ = self._any()
        filters = [{"player": players[0]}, {"room": room}, {"game": game}, {"verdict": "faulty"}, self._day()]
        return "/v1/matches", self._random.choice(filters) | {"limit": PAGE}

    def _any(self):
        return self._random.choice(self._matches)

    def _day(self):
        first, last = self._matches[0][-1], self._matches[-1][-1]
        since = first + max(last - DAY - first, timedelta()) * self._random.random()
        return {"since": since.isoformat(), "until": (since + DAY).isoformat()}


ROUTES = (
    (Questions.state, "state", 1.5),
    (Questions.audit, "audit", 1.5),
    (Questions.ledger, "ledger", 1.5),
    (Questions.search, "search", 1.5),
    (Questions.rewards, "rewards for a day", 1.5),
    (Questions.all_rewards, "rewards for all time", 1.5),
)


def measure(rig):
    small, large = rig.small_store, rig.large_store
    with rig.api(small.url) as to_small, rig.api(large.url) as to_large, to_small() as a, to_large() as b:
        sides = (a, Questions(small)), (b, Questions(large))
        for question, name, most in ROUTES:
            times = [
                [_ask(client, *question(questions)) for client, questions in sides]
                for _ in range(rig.rounds * REQUESTS_PER_ROUND)
            ]
            before, after = (percentile(side, 95) for side in zip(*times, strict=True))
            work, beside = f"p95 of {name}, at {rig.large:,} events", f"at {rig.events:,}"
            yield Result(f"reads.{question.__name__}", work, after, "ms", beside, before, at_most=most)
    yield from statements.measure(rig)


def _ask(client, path, query):
    return client.time_get(path, **query)
