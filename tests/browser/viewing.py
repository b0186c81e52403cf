"""Putting a match before the viewer, and reading what its table shows."""

from playwright.sync_api import expect

from tests.service.api.calling import segment

PLAYERS = ["ann", "bo", "cy", "di"]


def stored(service, events):
    answer = service.http.post("/v1/events", json=events)
    assert answer.status_code == 200, answer.text
    return events


def address_of(events, query=""):
    return f"#/matches/{segment(events[0]['match'])}?{query}"


def key_for(service, role):
    return service.http.post("/v1/keys", json={"role": role}).json()["key"]


def expect_move(page, seq):
    expect(page.locator(".move-list [aria-current]")).to_have_attribute("data-seq", str(seq))


def pieces(locator):
    """The cards or tiles that lie face up in a part of the page, in order."""
    faces = locator.locator("[data-card], [data-tile]")
    return faces.evaluate_all("faces => faces.map((face) => face.dataset.card ?? face.dataset.tile)")


def hands(page):
    """What shows of each hand, from the nearest seat on, in turn order."""
    return [pieces(page.locator(f".felt .{side} .hand")) for side in ("bottom", "right", "top", "left")]
