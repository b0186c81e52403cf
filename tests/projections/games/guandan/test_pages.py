"""The Guandan pages of the docs say what the code does."""

import json
import re
from pathlib import Path

from events.games.guandan.options import PRESETS
from events.model.decode import decode
from projections.games.guandan import GAME
from tests.projections.games.guandan.sitting import Sitting

DOCS = Path(__file__).resolve().parents[4] / "docs"
RULES = (DOCS / "guandan.md").read_text(encoding="utf-8")


def test_the_adapters_whole_deal_is_clean():
    page = (DOCS / "adapter-guandan.md").read_text(encoding="utf-8")
    started, *events = map(decode, re.search(r"```jsonl\n(.*?)```", page, re.S)[1].encode().splitlines())
    table = GAME.table(started)
    table.replay(events)
    assert (table.findings, table.unchecked, table.totals) == ([], [], [4, -4, 4, -4])


def test_every_rule_has_its_row():
    assert set(re.findall(r"^\| G(\d+) \|", RULES, re.M)) == {str(number) for number in range(1, 29)}


def test_the_options_have_the_values_that_the_page_gives():
    rows = {row[0].strip("` "): row for row in (line.split("|")[1:-1] for line in RULES.splitlines()) if row}
    for column, preset in enumerate(PRESETS):
        for name, value in GAME.options(Sitting(preset=preset).started).items():
            if name not in ("preset", "pack"):
                values = rows[name][3:]
                assert values[column % len(values)].strip("` ") == json.dumps(value).strip('"'), name
