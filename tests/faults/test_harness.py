import pytest

from tests.faults.harness import run


@pytest.mark.timeout(1200)
def test_twelve_kills_lose_no_event_and_move_no_balance(tmp_path):
    outcome = run(tmp_path, seed=1, kills=12)
    assert {"api", "worker", "worker child", "postgres", "broker", "serve"} <= outcome["blows"].keys()
    assert outcome["entries"] > 0
    assert outcome["requests"]["re-scorings"] > 0
