"""After a correction, everything that showed a fault says what became of it."""

import pytest
from click.testing import CliRunner

from service.cli import paipu
from tests.records import match_of, overpaid
from tests.service.api.calling import seqs_of
from workers.jobs.rescore import rescore_next


def shown(api, seq):
    """The `put_right` of the finding at `seq` wherever it is shown, then that of its match."""
    audit, outline = api.read("/v1/matches/m/audit"), api.read("/v1/matches/m/deals")
    frames = api.read("/v1/matches/m/frames", seq=seq)["frames"]
    findings = [
        *audit["findings"],
        *api.every("/v1/findings"),
        *(finding for deal in outline["items"] for finding in deal["findings"]),
        *(frame["finding"] for frame in frames if "finding" in frame),
    ]
    of_finding = [finding.get("put_right") for finding in findings if finding["seq"] == seq]
    of_match = [each.get("put_right") for each in (audit, outline, api.read("/v1/matches")["items"][0])]
    assert of_finding == of_finding[:1] * 4 and of_match == of_match[:1] * 3
    return of_finding[0], of_match[0]


def left(api):
    return sorted(item["seq"] for item in api.every("/v1/findings", put_right="false"))


def upheld(api, **complaint):
    case = api.post("/v1/disputes", {"match": "m", "text": "wrong", **complaint}).json["id"]
    assert api.post(f"/v1/disputes/{case}/uphold").status_code == 200
    return case, {"by": f"case:{case}", "void": complaint.get("void", False)}


@pytest.fixture
def faults(api):
    """The `seq` of an overcharge, and of a payment made twice in a later deal."""
    events, wrong = overpaid(match_of(match="m", deals=2, players=["p0", "p1", "p2", "p3"]))
    last = seqs_of(events, "settled")[-1]
    api.send([*events[:last], events[last - 1] | {"seq": last + 1}])
    return wrong, last + 1


def test_each_finding_is_put_right_by_its_own_correction_until_that_is_reversed(api, faults):
    wrong, stray = faults
    assert (shown(api, wrong), left(api)) == ((None, None), [wrong, stray])
    case, refund = upheld(api, seq=wrong)
    assert (shown(api, wrong), shown(api, stray), left(api)) == ((refund, None), (None, None), [stray])
    [settlement] = api.read("/v1/matches/m/frames", seq=wrong)["settlements"]
    assert settlement["put_right"] == refund
    _, second = upheld(api, seq=stray)
    assert (shown(api, stray), left(api)) == ((second, second), [])
    assert api.read("/v1/matches/m/frames", seq=stray)["frames"][-1]["settles"]["put_right"] == second
    api.post(f"/v1/disputes/{case}/reverse", {"text": "my mistake"})
    assert (shown(api, wrong), left(api)) == ((None, None), [wrong])


def test_a_void_answers_every_finding(api, faults):
    _, void = upheld(api, void=True)
    assert [shown(api, seq) for seq in faults] == [(void, void)] * 2
    assert (left(api), api.read("/v1/findings/counts", put_right="true")["total"]) == ([], 2)


def test_a_void_is_shown_of_a_match_that_has_settled_nothing_until_it_is_reversed(api):
    events = match_of(match="m", deals=1)[:2]
    api.send([*events, events[1] | {"seq": 3}])
    rejected = api.post("/v1/disputes", {"match": "m", "text": "a test?", "void": True}).json["id"]
    assert api.post(f"/v1/disputes/{rejected}/reject", {"text": "no"}).status_code == 200
    assert shown(api, 3) == (None, None)
    case, void = upheld(api, void=True)
    assert (shown(api, 3), left(api)) == ((void, void), [])
    api.post(f"/v1/disputes/{case}/reverse", {"text": "my mistake"})
    assert (shown(api, 3), left(api)) == ((None, None), [3])


def test_a_re_scoring_puts_right_what_it_refunds_once_it_is_approved(api, faults):
    job = api.post("/v1/rescores", {"matches": ["m"]}).json["id"]
    while rescore_next(api.database):
        pass
    assert left(api) == list(faults)
    assert api.post(f"/v1/rescores/{job}/approve").status_code == 200
    refund = {"by": f"job:{job}", "void": False}
    assert ([shown(api, seq) for seq in faults], left(api)) == ([(refund, refund)] * 2, [])
    case = api.post("/v1/disputes", {"match": "m", "seq": faults[0], "text": "again"}).json
    assert case["standing"]["corrected_by"] == [refund["by"]]


def test_the_commands_say_so_too(api, faults, tmp_path):
    def run(*arguments):
        env = {"PAIPU_DATABASE_URL": api.database.url, "PAIPU_DATA": str(tmp_path)}
        return CliRunner().invoke(paipu, arguments, env=env, catch_exceptions=False).stdout

    case, _ = upheld(api, seq=faults[0])
    words = f"put right by dispute {case}"
    assert words in run("audit", "m") and words in run("findings", "--put-right")
    assert words not in run("findings", "--not-put-right") and "out_of_place" in run(
        "findings", "--not-put-right"
    )
    assert f"case:{case}" in run("findings", "--format", "csv")
    void, _ = upheld(api, void=True)
    assert f"made void by dispute {void}" in run("find", "--player", "p0", "--other-player", "p1")
