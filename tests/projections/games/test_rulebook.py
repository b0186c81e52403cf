"""The rule pages, and every rule that the code cites, are held to the rulebook.

Run as a module, it prints a page's rows: `python -m tests.projections.games.test_rulebook wuhan`.
"""

import re
import sys
from pathlib import Path

import pytest

from events.games import GAME_NAMES
from projections.games.rulebook import list_rules, rules_of

ROOT = Path(__file__).parents[3]


def rows(game):
    return [
        f"| {number} | **{title}.** {text.replace(chr(10), '<br>')} |"
        for number, title, text in rules_of(game)
    ]


@pytest.mark.parametrize("game", [*GAME_NAMES, None])
def test_a_rule_page_has_each_rule_in_the_rulebooks_words(game):
    page = (ROOT / "docs" / f"{game or 'hall'}.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"(?m)^\| [GWH]\d+ \| \*\*.*$", page)) == sorted(rows(game))


def test_the_rules_are_numbered_in_order_and_worded_in_both_languages():
    counts = {"G": 32, "W": 32, "H": 8}
    english, chinese = list_rules("en"), list_rules("zh")
    numbers = [f"{letter}{number}" for letter, count in counts.items() for number in range(1, count + 1)]
    assert [rule["rule"] for rule in english] == numbers
    for one, other in zip(english, chinese, strict=True):
        assert re.search("[一-鿿]", other["title"]) and re.search("[一-鿿]", other["text"])
        assert one["text"].count("\n") == other["text"].count("\n"), one["rule"]


def test_every_rule_that_the_code_cites_has_a_text():
    sources = [*ROOT.glob("projections/games/**/*.py"), *ROOT.glob("events/**/options.py")]
    cited = {
        rule
        for path in sources
        for rule in re.findall(r'"([GW]\d+|H1\d+)"', path.read_text(encoding="utf-8"))
    }
    assert len(cited) > 40
    assert cited <= {rule["rule"] for rule in list_rules("en")}


if __name__ == "__main__":
    print(*rows(None if sys.argv[1] == "hall" else sys.argv[1]), sep="\n")
