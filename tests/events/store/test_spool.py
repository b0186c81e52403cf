"""The spool gives a match's events back as they came, however they were batched, held and written."""

import random
from itertools import chain, zip_longest

import pytest

from events.model.decode import decode_lines
from events.store import spool
from events.store.spool import Spool
from tests.records import lines_of, matches_of


@pytest.mark.parametrize("held", [0, 9_000, 1 << 30])
def test_each_line_keeps_its_place_through_mixed_and_unmixed_batches(tmp_path, monkeypatch, held):
    monkeypatch.setattr(spool, "HELD_BYTES", held)
    matches, chance = matches_of(12, deals=1), random.Random(held)

    def mixed(start, end):
        return [event for event in chain(*zip_longest(*(match[start:end] for match in matches))) if event]

    events = [*mixed(0, 10), *chain(*(match[10:40] for match in matches)), *mixed(40, None)]
    lines, sources, ended = lines_of(events), [], []
    with (tmp_path / "spool").open("w+b") as file:
        kept = Spool(file)
        while (start := len(sources)) < len(lines):
            part, source = lines[start : start + chance.randint(1, 90)], chance.choice("ab")
            ended += kept.add(decode_lines(part, source, start + 1))
            sources += [source] * len(part)
        assert kept.matches() == [match[0]["match"] for match in matches]
        assert sorted(ended) == sorted(event["match"] for event in events if event["type"] == "match_ended")
        for match in kept.matches():
            own = [
                (e["seq"], lines[at], at + 1, sources[at])
                for at, e in enumerate(events)
                if e["match"] == match
            ]
            kept.load(match).keep(())
            got = kept.take(match)
            assert list(zip(got.seqs, got.lines, got.numbers, got.sources, strict=True)) == own
            assert match not in kept
