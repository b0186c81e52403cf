"""One `paipu demo` for all the console's tests. A test that moves points does so in a room of its own."""

import pytest

from tests.running import Service


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    running = Service(tmp_path_factory.mktemp("console") / "data", command="demo")
    try:
        yield running.start()
    finally:
        running.stop()
