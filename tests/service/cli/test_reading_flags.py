import gzip
import json

import pytest

from tests.events.files.readers.records import RECORD, jsonl
from tests.events.games.guandan.njupt_client import capture, simulated_deals

LOCAL = jsonl([RECORD[0] | {"at": "2026/12/24 21:05"}])


def test_a_local_time_is_refused_until_the_zone_is_stated(paipu):
    refused = paipu("verify", "-", input=LOCAL)
    assert (refused.returncode, "--zone" in refused.stderr) == (2, True)
    assert paipu("verify", "-", "--zone", "Asia/Shanghai", input=LOCAL).returncode == 0


def test_two_spellings_of_one_event_are_a_repeat(paipu):
    again = jsonl([RECORD[0] | {"at": 1798117500000, "seq": "１", "game": "掼蛋"}])
    done = paipu("verify", "-", "--zone=+08:00", input=gzip.compress((LOCAL + again).encode()), text=False)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("flag", ["--zone=Mars/Olympus", "--room=..", "--players=a,b,c", "--players=a,a,b,c"])
def test_a_bad_flag_is_refused_by_name(paipu, flag):
    refused = paipu("verify", "-", flag, input=LOCAL)
    assert (refused.returncode, flag.partition("=")[0] in refused.stderr) == (2, True)


def test_players_are_given_in_one_flag_or_in_four(paipu):
    text = capture(simulated_deals(1)[:1], 0)
    ids = [
        json.loads(paipu("verify", "-", "--json", *flags, input=text).stdout)["match"]
        for flags in (["--players=a, b，c,d"], [f"--players={name}" for name in "abcd"], [])
    ]
    assert ids[0] == ids[1] != ids[2]
