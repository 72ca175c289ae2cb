"""A pool's own export, imported into an empty pool with the same rules and roster."""

from datetime import date
from io import StringIO

import pytest
from django.core.management import call_command

from games.models import Adjustment
from players.models import Player
from pools.models import Membership
from tests import build


def fill(pool):
    def member(name, rating, **person):
        player = Player.objects.create(name=name, **person)
        Membership.objects.create(pool=pool, player=player, rating=rating, games=30)
        return player

    father, son = member("John Smith", 1900), member("John Smith", 1450, birth_year=2015)
    bye, formula = member("Bye", 1600, fide_id=7), member("=Zoë", 1700)
    member("Idle", 1555)
    first, second = (pool.events.create(name="Cup") for _ in range(2))
    build.game(pool, father, "1-0", son, event=first, round="2")
    build.game(pool, son, "1-0", bye, event=first, round="1")
    build.game(pool, bye, "1/2", father, event=second)
    build.game(pool, formula, "0-1", son, rated=False)
    build.game(pool, formula, "+/-", father, rated=False)
    build.game(pool, formula, "1-0", bye, voided=True)
    Adjustment.objects.create(pool=pool, player=son, day=date(2025, 4, 1), points=-50, reason="Odd")
    build.game(pool, formula, "0-1", son, date(2025, 4, 1))


def picture(pool):
    """Namesakes are told apart by their opening ratings."""
    opening = dict(pool.memberships.values_list("player", "rating"))
    standings = pool.standings.select_related("player")
    games = list(pool.games.not_void())
    events = [game.event_id for game in games]
    return (
        sorted(
            (opening[s.player_id], s.player.name, s.player.is_private, s.state) for s in standings
        ),
        [(opening[g.white_id], opening[g.black_id], g.result, g.rated, g.round) for g in games],
        [event and events.index(event) + 1 for event in events],
        [(opening[a.player_id], a.day, a.points, a.reason) for a in pool.adjustments.all()],
    )


@pytest.mark.parametrize("site", build.some_quick(["the same", "a fresh one"], "a fresh one"))
@pytest.mark.parametrize(
    ("preset", "ending"), [("club", "csv"), ("club", "xlsx"), ("uschess", "pgn"), ("fide", "csv")]
)
def test_the_copy_has_the_same_players_and_ratings(run, run_roster, tmp_path, preset, ending, site):
    original, roster, path = build.pool("original", preset), StringIO(), tmp_path / f"out.{ending}"
    fill(original)
    expected, ids = picture(original), sorted(Player.objects.values_list("pk", flat=True))
    call_command("export_players", "original", stdout=roster)
    call_command("export_games", "original", output=str(path), stdout=StringIO())
    if site == "a fresh one":
        original.games.all().delete()
        original.adjustments.all().delete()
        Player.objects.all().delete()
        # Strangers have those ids here, and one of them has the same name too.
        for pk, name in zip(ids, ["John Smith", "Vi", "Wu", "Xi", "Yo"], strict=True):
            build.member(original, Player.objects.create(pk=pk, name=name))

    copy = build.pool("copy", preset)
    run_roster(roster.getvalue(), into=copy)
    run(path.read_bytes(), into=copy)
    assert picture(copy) == expected
    assert copy.memberships.filter(player__in=ids).count() == (5 if site == "the same" else 0)
    assert "nothing new" in run(path.read_bytes(), into=copy)
