import pytest
from django.urls import reverse

from clubrating.demo import create_demo
from games import ledger
from games.models import Game, LogEntry, RatingChange, Standing
from players.models import Player
from pools.models import Pool
from tests import build


@pytest.mark.slow
def test_the_demo_shows_everything_and_goes_in_one_step(pool, as_admin, as_visitor):
    create_demo()
    create_demo()
    classical, blitz, _members_only = Pool.objects.filter(is_demo=True).order_by("pk")
    assert not any(map(ledger.verify, Pool.objects.all()))
    board = build.text(as_visitor.get(classical.get_absolute_url()))
    assert "Private player" in board
    assert "1 player is not ranked" in board
    assert "Table tennis" not in as_visitor.get("/").text
    assert list(as_visitor.get("/").context["cards"]) == [pool, classical, blitz]
    kinds = {each.kind for demo in (classical, blitz) for each in demo.tournaments.all()}
    assert kinds == {"swiss", "single", "night", "keizer", "ladder", "cup", "team"}
    assert classical.seasons.filter(awards__kind="improved").exists()
    assert classical.reports.needing_an_organizer().count() == 1

    build.game(pool, "Ingrid Solheim", "1-0", "Ann")
    as_admin.post(reverse("remove_demo"))
    assert list(Pool.objects.all()) == [pool]
    assert build.ratings(pool) == {"Ingrid Solheim": 1220, "Ann": 1180}
    left = [model.objects.count() for model in (Player, Game, RatingChange, Standing)]
    assert left == [2, 1, 2, 2]
    assert not LogEntry.objects.filter(pool__in=[classical.pk, blitz.pk]).exists()
