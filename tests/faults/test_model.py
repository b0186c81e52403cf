"""`PAIPU_MODEL_SEEDS=50` runs more of them."""

import os
from collections import Counter
from contextlib import closing

import pytest

from events.store.database import Database
from tests.faults.model_run import Run

SEEDS = range(int(os.environ.get("PAIPU_MODEL_SEEDS", "3")))
REFUSABLE = ("uphold", "approve", "reverse")


@pytest.mark.timeout(200 * len(SEEDS))
def test_balance_and_due_follow_the_model_through_any_mix_of_corrections(service):
    done = Counter()
    with closing(Database(service.database_url)) as database:
        for seed in SEEDS:
            done += Run(service, database, seed).play(steps=110)
    refused = (f"{step} refused" for step in REFUSABLE)
    assert {*REFUSABLE, *refused, "void", "grant", "grant reversed", "prize"} <= done.keys(), done
    checked = service.run("check")
    assert checked.returncode == 0, checked.stdout
