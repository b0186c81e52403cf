"""What `import paipu` gives. tests/test_package.py imports it by that name from the wheel."""

import json
from datetime import UTC, datetime

import pytest

from service import client
from service import paipu as public
from tests.records import match_of, overpaid, written


def test_both_verifiers_yield_what_the_command_prints(paipu, tmp_path):
    events = overpaid(match_of())[0] + match_of("wuhan")
    path = written(tmp_path / "a.jsonl", events)
    printed = list(map(json.loads, paipu("verify", path, "--json", "--lang", "zh").stdout.splitlines()))
    assert [report["verdict"] for report in printed] == ["faulty", "clean"]
    assert list(public.verify_file(path, lang="zh")) == printed
    assert list(public.verify(iter(events), lang="zh")) == printed
    assert list(public.verify(path.read_text().splitlines(keepends=True), lang="zh")) == printed
    assert (list(public.verify([])), public.Client) == ([], client.Client)


def test_options_fill_in_and_a_time_may_be_a_datetime():
    started, *rest = match_of(options={"stake": 5})
    events = [started | {"options": None, "at": datetime.now(UTC)}, *rest]
    verdicts = [next(public.verify(events, options=given))["verdict"] for given in (None, {"stake": 5})]
    assert verdicts == ["faulty", "clean"]


@pytest.mark.parametrize(("bad", "field"), [({"seq": 0}, "seq"), ({"meta": {1, 2}}, None)])
def test_a_malformed_event_is_named_by_its_place(bad, field):
    events = match_of(deals=1)
    events[4] |= bad
    with pytest.raises(public.MalformedRecord, match="line 5") as refusal:
        public.verify(events)
    assert [(each["line"], each["field"]) for each in refusal.value.problems] == [(5, field)]


def test_a_missing_file_and_an_unknown_option_are_refused(tmp_path):
    with pytest.raises(ValueError, match="No such file"):
        public.verify_file(tmp_path / "none")
    with pytest.raises(ValueError, match='did you mean "stake"'):
        public.verify([], options={"stakes": 2})
