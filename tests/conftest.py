import os
from pathlib import Path

import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from tests import build

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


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
