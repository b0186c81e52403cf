"""`paipu verify` beside a bare `json.loads` loop."""

from events.games import GAME_NAMES
from tests.benchmarks.measuring import medians, peer, run
from tests.benchmarks.results import Result
from tests.processes import PAIPU


def measure(rig):
    for game in GAME_NAMES:
        yield _measure_game(rig, game)


def verify(rig, path):
    """On one core, with the report written to a file. It exits 1 for the planted faults."""
    return run([*PAIPU, "verify", "--json", path], cores=1, to=rig.scratch / "report.json", exits=(0, 1))


def _measure_game(rig, game):
    record = rig.record(rig.events, [game])
    ours, loop = medians(
        rig.rounds,
        lambda: record.events / verify(rig, record.path).seconds,
        lambda: record.events / run([*peer("json_loop"), record.path], cores=1).seconds,
    )
    work = f"`paipu verify`, one core, {game.title()}"
    return Result(f"verify.{game}", work, ours, "events/s", "a bare `json.loads` loop", loop, at_least=1.0)
