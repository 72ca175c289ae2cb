"""A junior's name stays private however it is typed, and by whomever, in another pool."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from players.models import Player
from tests import build
from tests.games.importing import files
from tests.sweeps.forms.browsing import pressing
from tests.tournaments import events

JUNIOR = "Zéphyrine Quillfeather"


def at(name, pool, *args):
    return reverse(name, args=[pool.slug, *args])


def entry(client, pool, name):
    client.post(at("enter", pool), build.night([(name, "1-0", "Ann")], timezone.localdate()))


def add(client, pool, name):
    client.post(at("roster", pool), {"player": name})


def add_with_a_rating(client, pool, name):
    client.post(at("new_player", pool), {"name": name, "namesake": "on"})


def rename(client, pool, name):
    client.post(
        at("edit_player", pool, build.member(pool, "Temp").pk),
        {"name": name, "namesake": "on", "games": 0},
    )


def club_night(client, pool, name):
    client.post(at("club_night", pool), {"stranger": name})


def tournament(client, pool, name):
    swiss = events.entered(pool, [build.player("Ann")])
    client.post(events.address("choose_players", swiss), {"stranger": name})


def side_game(client, pool, name):
    form = {"white": name, "black": "Ann", "result": "1-0", "day": build.DAY}
    client.post(events.address("side_game", events.entered(pool, [build.player("Ann")])), form)


def correction(client, pool, name):
    form = {"white": name, "black": "Ann", "result": "1-0", "date": build.DAY}
    build.confirm(client, at("correct_game", pool, pool.games.get().pk), form)


def moving_games(client, pool, name):
    build.confirm(
        client, at("move_games", pool, build.player("Bob").pk), {"target": name, "all": "on"}
    )


def _import(client, pool, text, kind="games"):
    page = files.upload(client, pool, text, kind)
    files.confirm(files.send(page) if files.step(page) == "names" else page)


def file_of_games(client, pool, name):
    _import(client, pool, f'date,white,black,result\n2025-04-01,"{name}",Ann,1-0\n')


def list_of_players(client, pool, name):
    _import(client, pool, f'name,rating,private\n"{name}",1500,no\n', "players")


FINDING = [entry, add, club_night, tournament, side_game, correction, moving_games]
WAYS = [*FINDING, file_of_games, list_of_players, add_with_a_rating, rename]
ROLES = ["this pool's organizer", "both pools' organizer", "admin"]


@pytest.fixture
def juniors(pool):
    build.game(pool, "Bob", "1-0", "Ann")
    juniors = build.pool("juniors")
    build.member(juniors, build.player(JUNIOR, birth_year=timezone.localdate().year - 10))
    return juniors


def assert_still_private(pool):
    named = pool.memberships.filter(player__search_key__contains="feather").get().player
    assert named.is_private
    for address in ("/", pool.get_absolute_url() + "?unranked=on", at("player", pool, named.pk)):
        assert "feather" not in Client().get(address).text.lower()
    return named


@pytest.mark.parametrize("role", build.some_quick(ROLES, ROLES[0]))
@pytest.mark.parametrize("way", WAYS)
def test_every_way_and_role(pool, juniors, way, role):
    runs = [pool, juniors] if role == "both pools' organizer" else [pool]
    way(build.signed_in(build.account("olive", role == "admin", runs)), pool, JUNIOR)

    named = assert_still_private(pool)
    is_found = role != "this pool's organizer" and way not in (add_with_a_rating, rename)
    assert (named.memberships.count() == 2) == is_found


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "QUILLFEATHER, zephyrine",
        "Quillfeather Zephyrine",
        "Zephyrine Quilfeather",
        "Zephyrine Quillfeather (U12)",
        "Zephyrine Anne Quillfeather",
        "Zephyrine Quillfeather 2",
        "Z. Quillfeather",
        "Zeph Quillfeather",
        f"+{JUNIOR}\u200b",
    ],
)
def test_other_spellings(pool, juniors, as_organizer, name):
    entry(as_organizer, pool, name)
    assert_still_private(pool)


def test_the_command_and_the_django_admin(pool, juniors, as_admin, tmp_path):
    (tmp_path / "list.csv").write_text("name\nZephyrine Quillfeather\n")
    call_command("import_players", pool.slug, tmp_path / "list.csv", stdout=StringIO())
    as_admin.post(reverse("admin:players_player_add"), {"name": JUNIOR})

    assert_still_private(pool)
    assert Player.objects.filter(name=JUNIOR).last().private


def test_other_names_stay_public(pool, juniors, as_organizer):
    entry(as_organizer, pool, "Zachary Quillfeather")
    assert "Zachary Quillfeather" in Client().get("/").text


def test_a_form_opened_earlier_takes_the_new_values_and_keeps_what_was_typed(pool, as_organizer):
    ann = build.member(pool, "Ann")
    address, form = pressing(as_organizer.get(at("edit_player", pool, ann.pk)), "edit_player")
    ann.private, ann.birth_year = True, 2015
    ann.save()
    ann.memberships.update(rating=1750)

    refused = as_organizer.post(address, form | {"note": "left-handed"})
    as_organizer.post(*pressing(refused, "edit_player"))

    saved = ann.memberships.values_list(
        "player__private", "player__birth_year", "rating", "player__note"
    )
    assert saved.get() == (True, 2015, 1750, "left-handed")
