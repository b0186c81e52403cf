"""Every game has the same files under the same names."""

import re

import pytest

from events.games import GAME_NAMES
from tests.manual import ROOT

TESTS = ("bots", "choices", "deal", "explain", "pages", "properties", "scoring", "variants", "view")


def named_in_the_manual(folder):
    """The modules of the table under the heading that names this folder, less the optional ones."""
    page = (ROOT / "docs/adding-a-game.md").read_text()
    section = page.split(f"`{folder}/NAME/`\n")[1].split("\n#")[0]
    cells = re.findall(r"^\| (`[^|]*`) \|", section, re.MULTILINE)
    return [name for cell in cells for name in re.findall("`(.*?)`", cell)]


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("folder", ["events/games", "projections/games"])
def test_a_game_has_every_module_that_the_manual_names(game, folder):
    names = named_in_the_manual(folder)
    assert len(names) > 3
    assert [name for name in names if not (ROOT / folder / game / name).exists()] == []


def test_the_games_have_the_same_word_lists():
    folders = [ROOT / "projections/games" / game / "words" for game in GAME_NAMES]
    assert len({frozenset(path.relative_to(each) for path in each.rglob("*.py")) for each in folders}) == 1


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_game_has_the_usual_tests(game):
    found = {path.stem for path in (ROOT / "tests/projections/games" / game).glob("test_*.py")}
    assert found >= {f"test_{name}" for name in TESTS}
