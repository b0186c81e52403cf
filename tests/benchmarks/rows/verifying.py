"""`paipu verify` beside a bare `json.loads` loop, and on two cores beside one."""

from events.games import GAME_NAMES
from tests.benchmarks.measuring import medians, peer, run
from tests.benchmarks.results import Result
from tests.processes import PAIPU

LOOP = "a bare `json.loads` loop"


def measure(rig):
    for game in GAME_NAMES:
        record = rig.record(rig.events, [game])
        ours, loop = medians(rig.rounds, _rate(rig, record, 1), _loop(record))
        work = f"`paipu verify`, one core, {game.title()}"
        yield Result(f"verify.{game}", work, ours, "events/s", LOOP, loop, at_least=1.0)

    record = rig.logged_record()
    one, loop, two = medians(rig.rounds, _rate(rig, record, 1), _loop(record), _rate(rig, record, 2))
    work = "`paipu verify`, one core, 1,000 tables interleaved and `meta` on each line"
    yield Result("verify.interleaved", work, one, "events/s", LOOP, loop, at_least=0.85)
    yield Result("verify.interleaved_two", "the same on two cores", two, "events/s", "one core", one)

    for name, events, rounds in ("two", rig.events, rig.rounds), ("two_large", rig.large, rig.few_rounds):
        record = rig.record(events)
        one, two = medians(rounds, _rate(rig, record, 1), _rate(rig, record, 2))
        work = f"`paipu verify`, two cores, {events:,} events of both games"
        yield Result(f"verify.{name}", work, two, "events/s", "one core", one, at_least=1.6)


def verify(rig, path, cores=1, **options):
    """With the report written to a file. It exits 1 for the planted faults."""
    command = [*PAIPU, "verify", "--json", f"--jobs={cores}", path]
    return run(command, cores=cores, to=rig.scratch / "report.json", exits=(0, 1), **options)


def _rate(rig, record, cores):
    def trial():
        seconds = verify(rig, record.path, cores).seconds
        # A crash exits 1 too.
        assert (rig.scratch / "report.json").read_bytes().count(b'"verdict"') == record.matches
        return record.events / seconds

    return trial


def _loop(record):
    return lambda: record.events / run([*peer("json_loop"), record.path], cores=1).seconds
