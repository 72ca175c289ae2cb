import pytest

from tests.tournaments.room import hall


@pytest.fixture
def kiosk(pool, organizer):
    return hall.device(pool, organizer)
