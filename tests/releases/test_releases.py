"""What each released version stored must open, whole, in this one. Never change a release's folder.

Its keys were made for this test and guard nothing.
"""

import json
from pathlib import Path

import pytest

from tests.running import Http

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/known.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param, json.loads((request.param / "known.json").read_text("utf-8"))


def as_far_as(known, answer):
    """The answer less the fields that were added since."""
    if isinstance(known, dict) and isinstance(answer, dict):
        return {name: as_far_as(known[name], answer[name]) for name in known if name in answer}
    if isinstance(known, list) and isinstance(answer, list) and len(known) == len(answer):
        return list(map(as_far_as, known, answer))
    return answer


def test_the_first_release_is_pinned():
    assert RELEASES[0].name == "1.0.0"


def test_its_evidence_still_holds(paipu, release):
    folder, known = release
    checked = paipu("verify", folder / "evidence.json", "--key", known["public_key"], "--json")
    assert checked.returncode == 1, checked.stderr
    assert [finding["code"] for finding in json.loads(checked.stdout)["findings"]] == ["wrong_settlement"]


def test_its_store_opens_whole_and_can_be_worked_on(paipu, start_service, release, tmp_path):
    folder, known = release
    restored = paipu("restore", folder / "store.backup", "--data", tmp_path / "data")
    assert restored.returncode == 0, restored.stderr
    service = start_service(data=tmp_path / "data")
    for command in "check", "rebuild", "check":
        done = service.run(command)
        assert done.returncode == 0, done.stdout + done.stderr
        for path, answer in known["answers"].items():
            assert as_far_as(answer, service.http.get(path).json()) == answer, path
    assert as_far_as(known["feed"], service.http.get("/v1/feed?limit=1000").json()["items"]) == known["feed"]
    with Http(service.url, known["viewer_key"]) as viewer:
        assert viewer.get("/v1/me").json()["role"] == "viewer"
    assert service.http.post(f"{known['ready_job']}/approve").json()["status"] == "approved"
    ledger = service.http.get("/v1/players/甲/ledger").json()
    assert ledger["balance"] == ledger["due"]
