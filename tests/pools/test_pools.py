from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from pools.models import Pool
from tests import build

CLUB_RULES = {
    "start": 1200,
    "provisional_games": 25,
    "provisional_k": 40,
    "k_bands_from": [0, 1600, 2000, ""],
    "k_bands_k": [32, 24, 16, ""],
    "floor": 100,
    "decay_points": 0,
    "decay_grace_days": 180,
    "decay_limit": 100,
}


def test_an_admin_makes_a_pool_with_its_own_sides(as_admin):
    data = {"name": "Table tennis", "kind": "office"}
    assert as_admin.post(reverse("new_pool"), data).url == "/pools/table-tennis/"
    entry = as_admin.get("/pools/table-tennis/enter/").text
    assert "Home" in entry
    assert "White" not in entry
    assert "Draw" not in entry
    assert "Another pool has this name" in as_admin.post(reverse("new_pool"), data).text


def test_a_change_of_rules_shows_its_effect_first(pool, as_admin):
    build.game(pool, "Ann", "1-0", "Bob")
    address = reverse("rules", args=[pool.slug])
    data = {**CLUB_RULES, "provisional_games": 0, "k_bands_k": [50, 24, 16, ""]}
    assert "Ann 1220 +5 1225 Bob 1180 −5 1175" in build.text(as_admin.post(address, data))
    assert build.ratings(pool)["Ann"] == 1220
    build.confirm(as_admin, address, data)
    assert build.ratings(pool)["Ann"] == 1225


def test_the_explanation_follows_the_rules(pool, as_admin):
    address = reverse("how_ratings_work", args=[pool.slug])
    assert "New rating 1524" in build.text(as_admin.get(address))
    data = {**CLUB_RULES, "start": 1000, "k_bands_k": [50, 24, 16, ""], "starts_on": build.DAY}
    build.confirm(as_admin, reverse("rules", args=[pool.slug]), data)
    page = build.text(as_admin.get(address))
    assert "start at 1000" in page
    assert "New rating 1538" in page
    assert "4 Mar 2025" in page


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"provisional_k": 0}, "whole number from 1 to 400"),
        ({"floor": 1300}, "cannot be above the starting one"),
        ({"k_bands_from": [0, 1600, 1600, ""]}, "same rating"),
        ({"k_bands_k": [32, "", 16, ""]}, "needs a rating and a K"),
    ],
)
def test_bad_rules_are_refused_with_the_reason(pool, as_admin, change, message):
    response = as_admin.post(reverse("rules", args=[pool.slug]), {**CLUB_RULES, **change})
    assert message in build.text(response)
    assert response.context["preview"] is None


def test_create_pool(db):
    arguments = ["--preset", "fixed-k", "--set", "k=32", "--name", "Rapid play"]
    call_command("create_pool", "rapid", *arguments, stdout=StringIO())
    pool = Pool.objects.get(slug="rapid", name="Rapid play", public=True)
    build.game(pool, "Ann", "1-0", "Bob")
    assert build.ratings(pool) == {"Ann": 1516, "Bob": 1484}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ladder"], "already a pool"),
        (["no good"], "slug"),
        (["new", "--kind", "pub"], "There are: chess, school, office"),
        (["new", "--preset", "elo"], "There are: club"),
        (["new", "--set", "kay=3"], "No such setting"),
        (["new", "--set", "start=lots"], "whole number"),
        (["new", "--set", "start"], "KEY=VALUE"),
    ],
)
def test_create_pool_fails_in_one_line(pool, arguments, message):
    with pytest.raises(CommandError, match=message) as failure:
        call_command("create_pool", *arguments)
    assert "\n" not in str(failure.value)
    assert Pool.objects.count() == 1
