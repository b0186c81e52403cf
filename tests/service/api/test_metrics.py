"""What a scrape gives, and what it costs the store."""

import re

from service.api import store_gauges
from tests.manual import ROOT
from tests.service.api.calling import played

ONE, TWO = (f'paipu_findings{{code="pass_on_lead"}} {count}.0' for count in (1, 2))


def test_a_quick_count_of_findings_is_always_fresh(api, monkeypatch):
    monkeypatch.setattr(store_gauges, "monotonic", iter([0, 0.1, 0.2, 0.3]).__next__)
    for match, line in ("m1", ONE), ("m2", TWO):
        api.send(played(match, fault="pass_on_lead"))
        assert line in api.get("/metrics").text


def test_a_slow_count_of_findings_is_kept_for_a_while(api, monkeypatch):
    monkeypatch.setattr(store_gauges, "monotonic", iter([0, 1, 15, 201, 202]).__next__)
    api.send(played("m1", fault="pass_on_lead"))
    assert ONE in api.get("/metrics").text
    api.send(played("m2", fault="pass_on_lead"))
    assert ONE in api.get("/metrics").text
    assert TWO in api.get("/metrics").text


def test_every_code_has_its_series_from_the_start_and_for_each_build(api):
    table = (ROOT / "docs/record-format.md").read_text().partition("| code |")[2].partition("\n\n")[0]
    codes = [code for row in table.splitlines()[2:] for code in re.findall(r"`(\w+)`", row.split("|")[1])]
    assert len(codes) == 17
    empty = api.get("/metrics").text
    assert [code for code in codes if f'paipu_findings{{code="{code}"}} 0.0' not in empty] == []
    for server, fault in ('2."0"', "pass_on_lead"), ("1.0", None):
        events = played(server, fault=fault)
        api.send([events[0] | {"server": server}, *events[1:]])
    text = api.get("/metrics").text
    assert r'paipu_server_findings{code="pass_on_lead",server="2.\"0\""} 1.0' in text
    assert 'paipu_server_findings{code="pass_on_lead",server="1.0"} 0.0' in text
