"""`paipu verify` gives the expected report for every match of the outside case sets."""

import re
import shlex
import subprocess
import sys

import pytest

from events.games import GAME_NAMES
from tests.processes import PAIPU


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("sets", ["data", "halls"])
def test_every_match_agrees(shared, sets, game):
    command = shlex.join([*PAIPU, "verify"])
    done = subprocess.run(
        [sys.executable, shared / "tools" / "conformance", "--command", command, shared / sets / game],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"^([1-9]\d*) of \1 matches agree$", done.stdout, re.MULTILINE)
