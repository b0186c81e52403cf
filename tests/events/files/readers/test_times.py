from datetime import UTC, datetime

import pytest

from tests.events.files.readers.records import read, respelt

MOMENT = datetime(2026, 12, 24, 13, 5, tzinfo=UTC)
SECONDS = int(MOMENT.timestamp())


@pytest.mark.parametrize(
    "at",
    [
        SECONDS,
        float(SECONDS),
        str(SECONDS),
        SECONDS * 1000,
        "2026/12/24 21:05 +08:00",
        "2026/12/24 21:05 UTC+8",
        "2026/12/24 21:05 Asia/Shanghai",
        "2026/12/24 21:05 北京时间",
        "2026-12-24 21:05:00+08",
        "2026-12-24 13:05 GMT",
        "2026-12-24 08:35-0430",
        "Thu, 24 Dec 2026 21:05:00 +0800",
    ],
)
def test_a_time_that_has_its_own_zone_needs_no_flag_and_ignores_it(at):
    assert respelt("match_ended", at=at).clean[0].at == MOMENT
    assert respelt("match_ended", "America/Chicago", at=at).clean[0].at == MOMENT


@pytest.mark.parametrize(
    "at",
    [
        "2026/12/24 21:05",
        "２０２６／１２／２４　２１：０５",
        "2026-12-24T21:05:00",
        "2026.12.24 9:05 PM",
        "2026年12月24日 下午9点05分",
        "24/12/2026 21:05",
        "12/24/2026 21:05",
        "Dec 24, 2026 21:05",
        20261224210500,
    ],
)
def test_a_local_time_needs_a_stated_zone(at):
    assert respelt("match_ended", "Asia/Shanghai", at=at).clean[0].at == MOMENT
    problem = respelt("match_ended", at=at).problem
    assert (problem.field, problem.match, "--zone" in problem.message) == ("at", "m", True)


def test_fractions_of_a_second_are_kept():
    for at in (SECONDS + 0.123, SECONDS * 1000 + 123, "2026/12/24 13:05:00.123 Z"):
        assert respelt("match_ended", at=at).clean[0].at == MOMENT.replace(microsecond=123_000)


@pytest.mark.parametrize(
    ("at", "cause"),
    [
        ("01/02/2026 21:05", "day or its month first"),
        ("2026/12/24 21:05 CST", "no one time zone"),
        ("2026/11/01 01:30", "change of the clocks"),
        ("2026/03/08 02:30", "change of the clocks"),
        ("2026/12/24", "no time of day"),
        (46380.88, "day number"),
        (20261224, "no likely time"),
        ("2026/13/24 21:05", "3339"),
        (True, "3339"),
    ],
)
def test_an_ambiguous_or_impossible_time_is_never_guessed(at, cause):
    assert cause in respelt("match_ended", "America/Chicago", at=at).problem.message


def test_an_unknown_zone_is_refused_before_anything_is_read():
    assert read("", zone="../etc/passwd").problem.field == "zone"
