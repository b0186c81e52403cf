"""Finding and starting the browser, watching a page for errors, and checking it with axe."""

import os
import re
import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
NO_BROWSER = "there is no Chromium: put one on PATH, or name it in CHROMIUM"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-lcd-text",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
DESKTOP = {"viewport": {"width": 1366, "height": 820}}
PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 30_000


def find_browser():
    named = os.environ.get("CHROMIUM")
    return next(filter(None, map(shutil.which, [named] if named else PROGRAMS)), None)


@contextmanager
def launched(program):
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=QUIET) as browser,
    ):
        yield browser


@contextmanager
def watched(browser, url, *, phone=False, dark=False, language="en", refusals=(), scale=1):
    """A page of its own. `refusals` are the statuses, or `net::` errors, that Chromium may report."""
    context = browser.new_context(
        **(PHONE if phone else DESKTOP),
        device_scale_factor=scale,
        color_scheme="dark" if dark else "light",
        locale="zh-CN" if language == "zh" else "en-GB",
        timezone_id="Asia/Shanghai",
        reduced_motion="reduce",
    )
    context.set_default_timeout(PATIENCE_MS)
    troubles = []

    def on_console(message):
        refused = re.match(r"Failed to load resource: (?:.* status of (\d+)|(net::\w+))", message.text)
        if message.type == "error" and not (refused and (refused[1] or refused[2]) in map(str, refusals)):
            troubles.append(f"console: {message.text} ({message.location.get('url')})")

    def on_request(request):
        if not request.url.removeprefix("blob:").startswith(f"{url}/"):
            troubles.append(f"outside request: {request.url}")

    context.on("console", on_console)
    context.on("request", on_request)
    context.on("weberror", lambda raised: troubles.append(f"uncaught: {raised.error.stack}"))
    with context:
        yield context.new_page()
    assert not troubles, "\n".join(troubles)


def axe_violations(page):
    """Every violation on the page as it stands, whatever its impact, as lines to read."""
    violations = Axe().run(page).response["violations"]
    return [
        f"{found['id']}: {node['html']} {node['failureSummary']}"
        for found in violations
        for node in found["nodes"]
    ]


def overflows(page):
    """Whether the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
