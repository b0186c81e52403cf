"""The Guandan pages of the docs say what the code does."""

import json
import re
from pathlib import Path

from events.games.guandan.options import PRESETS
from events.model.decode import decode
from projections.games.guandan import GAME
from tests.projections.games.guandan.seated import Seated

DOCS = Path(__file__).resolve().parents[4] / "docs"
RULES = (DOCS / "guandan.md").read_text(encoding="utf-8")


def test_the_adapters_whole_deal_is_clean():
    page = (DOCS / "adapter-guandan.md").read_text(encoding="utf-8")
    started, *events = map(decode, re.search(r"```jsonl\n(.*?)```", page, re.S)[1].encode().splitlines())
    table = GAME.table(started)
    table.replay(events)
    assert (table.findings, table.unchecked, table.totals) == ([], [], [4, -4, 4, -4])


def test_the_presets_have_the_values_that_the_page_gives():
    table = RULES[RULES.index("A `preset` changes") :].partition("\n## ")[0]
    rows = {row[0]: row[1:] for line in table.splitlines() if (row := re.findall(r"\| `(.+?)`(?= \|)", line))}
    assert rows.keys() == {name for preset in PRESETS.values() for name in preset}
    for column, preset in enumerate(PRESETS):
        options = GAME.options(Seated(preset=preset).started)
        assert all(json.dumps(options[name]).strip('"') == row[column] for name, row in rows.items())


def test_the_page_names_every_field_of_the_table():
    intro, _, rows = RULES.partition("## The table")[2].partition("| field |")
    named = re.findall(r"`(\w+)`", "".join([intro, *re.findall(r"(?m)^\| (`.+?) \|", rows)]))
    assert set(named) == Seated().view().keys()
