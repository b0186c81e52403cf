"""Long work shows its progress on standard error, and short work shows nothing."""

import sys

from service.cli import progress as bars


def test_short_work_prints_nothing(capsys, monkeypatch):
    monkeypatch.setattr(bars, "SECONDS_BETWEEN_LOG_LINES", 3600)
    with bars.progress("Reading", 10) as advance:
        advance(10)
    assert capsys.readouterr() == ("", "")


def test_a_log_gets_whole_lines(capsys, monkeypatch):
    monkeypatch.setattr(bars, "SECONDS_BETWEEN_LOG_LINES", 0)
    with bars.progress("Scoring", unit="matches") as advance:
        advance.reach(3, total=12)
        advance(3)
    output, errors = capsys.readouterr()
    first, second = errors.splitlines()
    assert (output, first.startswith("Scoring"), "3/12" in first, "6/12" in second) == ("", True, True, True)


def test_a_terminal_gets_a_bar_that_is_wiped_at_the_end(capsys, monkeypatch):
    monkeypatch.setattr(bars, "SECONDS_BEFORE_SHOWN", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with bars.progress("Scoring", 4, "matches") as advance:
        advance()
    errors = capsys.readouterr().err
    assert "1/4" in errors
    assert errors.endswith(" \r")
