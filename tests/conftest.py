import gc
import os
from pathlib import Path

import pytest
from django.middleware import csrf
from django.test import Client
from hypothesis import HealthCheck, settings

from tests import build

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
# Tests search pages for names and numbers, which a random token must not spell by chance.
csrf.CSRF_ALLOWED_CHARS = "JQVXjqvx"

TESTS = Path(__file__).parent
SLOW_FOLDERS = [TESTS / "browser", TESTS / "sweeps"]
# The last two are whole sites, with databases of their own.
DATABASE_FIXTURES = {"db", "transactional_db", "new_site", "empty_site"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs with --all, or when named by path, -k or -m")
    config.addinivalue_line("markers", "database: its outcome can depend on the kind of database")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "real_data" in item.fixturenames or any(map(item.path.is_relative_to, SLOW_FOLDERS)):
            item.add_marker("slow")
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames):
            item.add_marker("database")
    named = config.args_source is config.ArgsSource.ARGS
    if not (config.option.all or named or config.option.keyword or config.option.markexpr):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    return (yield)


def pytest_collection_finish():
    # Otherwise a tenth of the time goes on searching the same modules for garbage.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def real_data():
    """Other people's files, which are not ours to include."""
    beside_checkout = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("CLUBRATING_TEST_DATA", beside_checkout))
    if not folder.is_dir():
        pytest.skip("no folder of real files: set CLUBRATING_TEST_DATA")
    return folder


@pytest.fixture
def pool(db):
    return build.pool()


@pytest.fixture
def organizer(pool):
    return build.account("olive", organizes=[pool])


@pytest.fixture
def as_organizer(organizer):
    return build.signed_in(organizer)


@pytest.fixture
def as_admin(db):
    return build.signed_in(build.account("ada", admin=True))


@pytest.fixture
def as_visitor(db):
    return Client()
