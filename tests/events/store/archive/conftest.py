import pytest

from tests.events.store.archive.archived import new_store


@pytest.fixture
def store(new_database, tmp_path):
    """Three matches, scored and sealed, and an archive in a folder that is yet to be made."""
    with new_store(new_database, tmp_path) as store:
        yield store.fill()
