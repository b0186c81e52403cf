"""Real Chromium for the pages' tests. Any console error or outside request fails the test that caused it."""

import json
import os
from contextlib import ExitStack

import pytest

from tests.browser.chromium import NO_BROWSER, find_browser, launched, watched

# Spares each test a visit to the sign-in link, and lets it sign out for good.
SIGN_IN_ONCE = """(key) => {
    if (location.protocol !== "http:" || sessionStorage.getItem("visited")) return;
    sessionStorage.setItem("visited", "yes");
    sessionStorage.setItem("paipu.key", key);
}"""


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: Playwright keeps an event loop running on the main thread.
    program = find_browser()
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with launched(program) as running:
        yield running


@pytest.fixture
def visit(browser):
    """`visit(service, "#/matches/m1", key=..., phone=False, dark=False, language="en")` gives a page.

    It signs in with the service's operator key, or with `key`; `key=None` stays signed out.
    A test that means the API to refuse something names the statuses: `refusals=[404]`.
    """
    with ExitStack() as pages:

        def opened(service, address="#/", *, key=..., **options):
            page = pages.enter_context(watched(browser, service.url, **options))
            key = service.key if key is ... else key
            if key:
                page.add_init_script(f"({SIGN_IN_ONCE})({json.dumps(key)})")
            page.goto(f"{service.url}/{address}")
            return page

        yield opened
