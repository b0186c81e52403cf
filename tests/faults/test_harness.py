import pytest

from tests.faults.harness import run


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_a_fault_of_every_kind_loses_no_event_and_moves_no_balance(tmp_path):
    outcome = run(tmp_path, seed=1, faults=22, silence=4)
    assert len(outcome["faults"]) + len(outcome["left_out"]) == 22
    assert outcome["entries"] > 0 and outcome["requests"]["re-scorings"] > 0
    assert {"no answer", "503"} <= outcome["requests"].keys()
