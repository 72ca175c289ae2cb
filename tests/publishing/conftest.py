from datetime import date

import pytest

from games.models import Adjustment, Event
from tests import build


@pytest.fixture
def played(pool):
    """Ann, 1500, beats Zoë, 1700 and a junior, for +24 and −18. Then Zoë is given 10 points."""
    ann = build.member(pool, "Ann <b>", rating=1500, games=40)
    junior = build.player("Zoë Quillfeather", birth_year=2016, fide_id=7654321)
    build.member(pool, junior, rating=1700, games=60)
    event = Event.objects.create(pool=pool, name="Spring Open")
    game = build.game(pool, ann, "1-0", junior, event=event, round="2")
    build.game(pool, ann, "0-1", junior, voided=True)
    Adjustment.objects.create(
        pool=pool, player=junior, day=date(2025, 3, 5), points=10, reason="sandbagging"
    )
    return game
