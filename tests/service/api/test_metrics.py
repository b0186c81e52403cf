"""What a scrape costs the store."""

from service.api import metrics
from tests.service.api.calling import played

ONE, TWO = (f'paipu_findings{{code="pass_on_lead"}} {count}.0' for count in (1, 2))


def test_a_quick_count_of_findings_is_always_fresh(api, monkeypatch):
    monkeypatch.setattr(metrics, "monotonic", iter([0, 0.1, 0.2, 0.3]).__next__)
    for match, line in ("m1", ONE), ("m2", TWO):
        api.send(played(match, fault="pass_on_lead"))
        assert line in api.get("/metrics").text


def test_a_slow_count_of_findings_is_kept_for_a_while(api, monkeypatch):
    monkeypatch.setattr(metrics, "monotonic", iter([0, 1, 15, 201, 202]).__next__)
    api.send(played("m1", fault="pass_on_lead"))
    assert ONE in api.get("/metrics").text
    api.send(played("m2", fault="pass_on_lead"))
    assert ONE in api.get("/metrics").text
    assert TWO in api.get("/metrics").text
