"""Real servers for the tests, run by paipu's own embedded code and private to each pytest run."""

import itertools
import os
import signal
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.processes import run_paipu

_database_numbers = itertools.count()


# A test that needs one of these is not in the quick tier, and nor is one that is marked `slow`.
SLOW_FIXTURES = {
    "postgres",
    "broker",
    "own_broker",
    "start_service",
    "service",
    "demo",
    "shared",
    "browser",
    "served",
    "s3",
}


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="only the tests that need no server or outside data"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        slow = {
            item for item in items if item.get_closest_marker("slow") or SLOW_FIXTURES & {*item.fixturenames}
        }
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


def pytest_configure():
    # A developer's own PAIPU_DATABASE_URL must never meet a test. The two kept say where programs are.
    for name in list(os.environ):
        if (
            name.startswith("PAIPU_") and name not in ("PAIPU_HOME", "PAIPU_CONDA_CHANNEL")
        ) or name.startswith("AWS_"):
            del os.environ[name]
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    # A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    """The folder of outside records and case sets, which is not part of the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("there is no ../shared folder of outside records beside this checkout")
    return folder


@pytest.fixture(scope="session")
def paipu():
    """`paipu("verify", path, input=..., env=...)` gives the finished process."""
    return run_paipu


@contextmanager
def _embedded(kind, tmp_path_factory):
    from service.runtime.embedded.folder import DataFolder
    from service.runtime.embedded.lease import leased

    folder = DataFolder(tmp_path_factory.mktemp(kind.name))
    folder.create()
    with leased(kind(folder)) as lease:
        yield lease.wait_until_ready()


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """The URL of a PostgreSQL server, for making databases. Tests want `database`."""
    from service.runtime.embedded.postgres import Postgres

    with _embedded(Postgres, tmp_path_factory) as url:
        yield url


@pytest.fixture(scope="session")
def broker(tmp_path_factory):
    """The URL of a broker, as Celery spells it."""
    from service.runtime.embedded.broker import Broker

    with _embedded(Broker, tmp_path_factory) as url:
        yield url


@pytest.fixture
def own_broker(tmp_path_factory):
    """The same, of a broker that no other test uses."""
    from service.runtime.embedded.broker import Broker

    with _embedded(Broker, tmp_path_factory) as url:
        yield url


@pytest.fixture(scope="session")
def s3():
    """A real S3 server."""
    from tests.s3 import S3

    with S3() as server:
        yield server


@pytest.fixture(scope="session")
def new_database(postgres):
    """`with new_database() as url:` is a database of its own, migrated unless `migrated=False`."""
    import psycopg

    from events.store.migrations import migrate

    def url_of(name):
        return postgres.replace("@/paipu?", f"@/{name}?")

    def execute(statement):
        with psycopg.connect(postgres, autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def made(migrated=True):
        name = f"test_{next(_database_numbers)}"
        execute(f"CREATE DATABASE {name} TEMPLATE {'migrated' if migrated else 'template0'}")
        try:
            yield url_of(name)
        finally:
            execute(f"DROP DATABASE {name} WITH (FORCE)")

    execute("CREATE DATABASE migrated")
    migrate(url_of("migrated"))
    return made


@pytest.fixture
def database(new_database):
    """An empty, migrated store."""
    from events.store.database import Database

    with new_database() as url, closing(Database(url, size=8)) as database:
        yield database


@contextmanager
def _services(tmp_path_factory):
    from tests.running import Service

    started = []

    def start(*flags, data=None, env=None, command="serve"):
        started.append(
            Service(data or tmp_path_factory.mktemp(command) / "data", *flags, env=env, command=command)
        )
        return started[-1].start()

    try:
        yield start
    finally:
        for service in started:
            service.stop()


@pytest.fixture
def start_service(tmp_path_factory):
    """`start_service(*flags, data=, env=, command=)` gives a running `Service`, stopped after the test."""
    with _services(tmp_path_factory) as start:
        yield start


@pytest.fixture(scope="module")
def service_env():
    """A module can override this, to give its `service` settings."""
    return {}


@pytest.fixture(scope="module")
def service(tmp_path_factory, service_env):
    """One running `paipu serve` for a whole test module."""
    with _services(tmp_path_factory) as start:
        yield start(env=service_env)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """One `paipu demo` for all the console's tests. One that moves points does so in a room of its own."""
    with _services(tmp_path_factory) as start:
        yield start(command="demo")


@contextmanager
def _api(new_database):
    """The API in this process, with the workers' scoring run by hand."""
    from tests.service.api.calling import Api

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
