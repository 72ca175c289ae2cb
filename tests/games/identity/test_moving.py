from datetime import timedelta

import pytest
from django.urls import reverse

from games import ledger
from games.models import Game
from players.models import Player
from tests import build


@pytest.fixture
def games(pool):
    return [
        build.game(pool, "Sam Lee", "1-0", "Ann"),
        build.game(pool, "Bob", "1-0", "Sam Lee", build.DAY + timedelta(days=1)),
        build.game(pool, "Sam Lee", "1/2", "Bob", build.DAY + timedelta(days=2)),
    ]


@pytest.fixture
def address(pool, games):
    return reverse("move_games", args=[pool.slug, games[0].white_id])


def test_chosen_games_go_to_a_new_namesake(pool, games, address, as_organizer):
    build.confirm(as_organizer, address, {"target": "+Sam Lee", "games": [g.pk for g in games[1:]]})

    first, second = Player.objects.filter(name="Sam Lee")
    assert list(Game.objects.of(first)) == games[:1]
    assert list(Game.objects.of(second)) == games[1:]
    assert ledger.verify(pool) == 0
    assert games[1].log.first().changes == {"black": [first.pk, second.pk]}


def test_all_games_means_those_between_the_dates(pool, games, address, as_organizer):
    cat = build.member(pool, "Cat")

    build.confirm(as_organizer, f"{address}?until=2025-03-05", {"target": "Cat", "all": "on"})

    assert list(Game.objects.of(cat)) == games[:2]


def test_refusals_say_why(pool, games, address, as_organizer):
    strangers = build.game(pool, "Ann", "1-0", "Bob")

    def sending(*chosen):
        typed = {"target": "Bob", "games": [game.pk for game in chosen]}
        return build.text(as_organizer.post(address, typed))

    assert "Tick the games to move" in sending()
    assert "played each other on 5 Mar 2025" in sending(*games)
    assert "Choose again" in sending(strangers)
