"""Makes docs/viewer.png from a simulated match. Run `python -m docs.screenshot` with the test extras."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.chromium import NO_BROWSER, find_browser, launched, watched
from tests.records import match_of
from tests.running import Service

PICTURE = Path(__file__).with_name("viewer.png")


def main() -> None:
    program = find_browser() or sys.exit(NO_BROWSER)
    players = ["u4021", "u7736", "u1958", "u6204"]
    events = match_of("wuhan", 3, 8, fault="wrong_settlement", match="shown", room="88", players=players)
    with TemporaryDirectory() as folder:
        service = Service(Path(folder) / "data").start()
        try:
            service.http.post("/v1/events", json=events).raise_for_status()
            with launched(program) as browser, watched(browser, service.url) as page:
                page.goto(f"{service.url}/#key={service.key}")
                page.get_by_role("button", name="Sign out").wait_for()
                page.goto(f"{service.url}/#/matches/shown")
                page.get_by_role("button", name="Next finding").click()
                page.get_by_role("table", name="Settlement").wait_for()
                page.mouse.move(0, 0)
                # A gradient compresses badly.
                page.locator(".felt").evaluate(
                    "felt => felt.style.cssText = 'background-image: none; box-shadow: none'"
                )
                page.screenshot(path=PICTURE)
        finally:
            service.stop()


if __name__ == "__main__":
    main()
