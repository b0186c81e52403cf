"""The API in this process, on a real PostgreSQL, with the workers' scoring run by hand."""

from contextlib import contextmanager

import pytest

from tests.service.api.calling import Api


@contextmanager
def _api(new_database):
    with new_database() as url:
        api = Api(url)
        try:
            yield api
        finally:
            api.database.close()


@pytest.fixture
def api(new_database):
    """An operator's client on an empty store."""
    with _api(new_database) as api:
        yield api


@pytest.fixture(scope="module")
def module_api(new_database):
    with _api(new_database) as api:
        yield api
