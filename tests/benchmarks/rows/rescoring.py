"""Re-scoring: two workers beside one, each beside `paipu verify`, and a worker's memory."""

import json
from dataclasses import dataclass
from functools import partial

from tests.benchmarks.measuring import medians, peak_bytes
from tests.benchmarks.results import Result
from tests.benchmarks.rig import sql
from tests.benchmarks.rows.verifying import verify

MATCHES = 10_000
GAME, OPTION = "wuhan", "cap=200"
VERIFY = "`paipu verify` of the same matches"


@dataclass(frozen=True)
class Chosen:
    """The store's earliest matches."""

    flags: list[str]
    matches: int
    events: int


def measure(rig):
    url = rig.large_store.url
    [(of_the_game,)] = sql(url, "SELECT count(*) FROM matches WHERE game = %s", [GAME])
    count = min(MATCHES, of_the_game - 1)
    both, one_game = _earliest(url, count), _earliest(url, count, GAME)
    peaks = {}

    def rescore(chosen, workers, *flags):
        with rig.worker(url, workers) as worker:
            done = rig.paipu(url, "rescore", "--json", *chosen.flags, *flags)
            job = json.loads(done.output)
            assert (job["status"], job["done"]) == ("ready", chosen.matches), job
            peaks[chosen.matches, flags] = max(map(peak_bytes, worker.children())) / 1e6
        return chosen.events / done.seconds

    one, two, verified = medians(
        rig.few_rounds, partial(rescore, both, 1), partial(rescore, both, 2), _verifier(rig, url, both)
    )
    work = f"re-scoring {both.matches:,} matches"
    yield Result("rescore.two", f"{work}, two workers", two, "events/s", "one worker", one, at_least=1.4)
    yield Result("rescore.one", f"{work}, one worker", one, "events/s", VERIFY, verified, at_least=0.4)

    option = (f"--option={OPTION}",)
    changed, verified = rescore(one_game, 1, *option), _verifier(rig, url, one_game)()
    work = f"re-scoring {one_game.matches:,} {GAME.title()} matches with `{OPTION}`, one worker"
    yield Result("rescore.option", work, changed, "events/s", VERIFY, verified, at_least=0.4)

    few = _earliest(url, max(count // 10, 1), GAME)
    rescore(few, 1, *option)
    peak, before = peaks[one_game.matches, option], peaks[few.matches, option]
    work, beside = "that worker's peak memory", f"at {few.matches:,} matches"
    yield Result("rescore.memory", work, peak, "MB", beside, before, at_most=1.1)


def _earliest(url, count, game=None):
    query = """
        WITH played AS (SELECT no, started_at FROM matches WHERE game = coalesce(%s, game)),
             first_left_out AS (SELECT started_at AS until FROM played ORDER BY 1 OFFSET %s LIMIT 1)
        SELECT until, count(*), sum(verified_through)
        FROM first_left_out, played JOIN summaries ON match_no = no WHERE played.started_at < until GROUP BY 1
    """
    [(until, matches, events)] = sql(url, query, [game, count])
    return Chosen([f"--until={until.isoformat()}", *([f"--game={game}"] if game else [])], matches, events)


def _verifier(rig, url, chosen):
    path = rig.scratch / "chosen.jsonl"
    rig.paipu(url, "export", *chosen.flags, to=path)
    return lambda: chosen.events / verify(rig, path).seconds
