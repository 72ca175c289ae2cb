import pytest

from tests import build
from tests.members.club import Member


@pytest.fixture
def pool(db):
    """K is 32, so that a win between equals is worth 16."""
    return build.pool(preset="fixed-k", settings={"k": 32}, members_report=True)


@pytest.fixture
def ann(pool):
    return Member(pool, "Ann")


@pytest.fixture
def ben(pool):
    return Member(pool, "Ben")


@pytest.fixture
def cy(pool):
    return Member(pool, "Cy")
