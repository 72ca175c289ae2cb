import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from clubrating.models import Link
from players.models import Player
from pools.models import Pool
from tests import build
from tests.games.identity import test_second_pool as ways
from tests.tournaments import events
from tournaments import entries
from tournaments.format import chart_of
from tournaments.formats import club_night


@pytest.fixture
def school(db):
    call_command("create_pool", "school", "--kind", "school", stdout=StringIO())
    return Pool.objects.get()


def test_the_first_pool_can_be_a_school_under_any_rules(db):
    account = {"username": "ada", "password1": build.PASSWORD, "password2": build.PASSWORD}
    start = {"name": "St Anne's", "time_zone": "UTC", "pool": "Chess"}
    link = Link.issue(Link.Purpose.SET_UP).path
    Client().post(link, account | start | {"kind": "school", "preset": "glicko"})
    pool = Pool.objects.get()
    assert (pool.hide_ratings, pool.private_newcomers, pool.system.key) == (True, True, "glicko")


@pytest.mark.parametrize(
    "way", [way for way in ways.WAYS if way is not ways.rename], ids=lambda way: way.__name__
)
def test_a_pupil_is_private_however_they_are_added(school, way):
    build.game(school, "Bob", "1-0", "Ann")
    way(build.signed_in(build.account("olive", organizes=[school])), school, "Amelia Brown")
    assert Player.objects.get(name="Amelia Brown").is_private


def test_an_adult_or_someone_already_public_stays_named(school, as_admin):
    build.game(build.pool("staff"), "Grace Hopper", "1-0", "Alan Turing")
    as_admin.post(reverse("roster", args=["school"]), {"player": "Grace Hopper"})
    as_admin.post(reverse("new_player", args=["school"]), {"name": "Mr Chips", "birth_year": 1970})
    assert Client().get("/pools/school/").status_code == 404
    school.public = True
    school.save()
    page = Client().get("/pools/school/").text
    assert "Grace Hopper" in page
    assert "Mr Chips" in page


def strongest_last(pool):
    ratings = {"Ann": 900, "Bob": 950, "Cyd": 1800, "Dee": 1850}
    return [build.member(pool, name, rating=rating, games=40) for name, rating in ratings.items()]


@pytest.mark.parametrize("kind", ["swiss", "single", "keizer", "ladder", "league", "cup"])
def test_starting_numbers_go_by_name_and_not_by_rating(school, kind):
    tournament = events.entered(school, strongest_last(school), kind)
    if kind == "swiss":
        events.pair(tournament)
    entries.enter(tournament, [build.member(school, "Eli", rating=2400)])
    order = [entry.player.name for entry in chart_of(tournament).entries]
    assert order == ["Ann", "Bob", "Cyd", "Dee", "Eli"]


@pytest.mark.parametrize("ratings", [(900, 950, 1800, 1850), (1850, 1800, 950, 900)])
def test_club_night_pairs_by_strength_but_its_boards_do_not_say_whose(school, ratings):
    names = ("Ann", "Cyd", "Bob", "Dee")
    rated = dict(zip(names, ratings, strict=True))
    night = club_night.open_night(school, build.DAY)
    entries.enter(night, [build.member(school, name, rating=rated[name]) for name in sorted(names)])
    club_night.pair_next_game(night, 1)
    assert events.pairings(night) == "Ann-Cyd Bob-Dee"


def test_a_competition_from_before_lists_its_players_by_name_without_numbers(pool):
    swiss = events.begin(pool, strongest_last(pool))
    pool.hide_ratings = True
    pool.save()
    for page in ("entries", "standings", "download_standings"):
        text = Client().get(events.address(page, swiss)).getvalue().decode()
        assert re.findall("Ann|Bob|Cyd|Dee", text) == ["Ann", "Bob", "Cyd", "Dee"], page
    assert "\n,Ann," in text
