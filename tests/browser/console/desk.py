"""Setting up a hall for the console, and reading what its pages show."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.chromium import axe_violations, overflows
from tests.browser.viewing import stored
from tests.records import match_of, overpaid
from tests.service.api.calling import segment

LONG_AGO = datetime(2024, 3, 5, 13, tzinfo=UTC)
OVERCHARGE = 50


@dataclass
class Table:
    match: str
    room: str
    players: list[str]
    # Of the `settled` that overcharged seat 0.
    seq: int


def overcharged(demo, room, match=None, players=None, game="guandan", seed=1, start=LONG_AGO):
    """A scored match in which the server took OVERCHARGE too much from seat 0, for seat 1."""
    match, players = match or f"{room}-match", players or [f"{room}-{seat}" for seat in "abcd"]
    played = match_of(game, seed, match=match, room=room, players=players, start=start)
    events, seq = overpaid(played, OVERCHARGE)
    stored(demo, events)
    demo.drain()
    return Table(match, room, players, seq)


def asked(demo, route, **body):
    answer = demo.http.post(route, json=body)
    assert answer.ok, answer.text
    return answer.json()


def opened_case(demo, table):
    return asked(demo, "/v1/disputes", match=table.match, seq=table.seq, text="Too much")["id"]


def ledger(demo, player, **query):
    return demo.http.get(f"/v1/players/{segment(player)}/ledger", params=query).json()


def owed(demo, player, **query):
    figures = ledger(demo, player, **query)
    return figures["due"] - figures["balance"]


def signed(points):
    return f"{points:+,}".replace("-", "−") if points else "0"


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).click()


def confirm(page, name):
    press(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def rows(page, label):
    return page.get_by_role("table", name=label, exact=True).locator("tbody tr")


def cells(page, label):
    expect(rows(page, label).first).to_be_visible()
    texts = "rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()))"
    return rows(page, label).evaluate_all(texts)


def downloaded(page, button):
    """The file's name, and where it lies."""
    with page.expect_download() as started:
        press(page, button)
    return started.value.suggested_filename, Path(started.value.path())


def expect_sound(page):
    """The page has loaded, suits a screen reader, and fits its screen."""
    expect(page.get_by_role("heading", level=1)).to_be_attached()
    expect(page.locator(".loading")).to_have_count(0)
    assert axe_violations(page) == []
    assert not overflows(page)
