from django.urls import reverse

from players.models import Player
from tests import build


def edit(pool, player):
    return reverse("edit_player", args=[pool.slug, player.pk])


def test_a_new_player_with_an_opening_rating(pool, as_organizer):
    data = {"name": " Ann  Lee ", "rating": 1650, "games": 30}
    as_organizer.post(reverse("new_player", args=[pool.slug]), data)
    assert build.ratings(pool) == {"Ann Lee": 1650}
    assert pool.standings.get().games == 30


def test_a_namesake_is_warned_about_and_then_allowed(pool, as_organizer):
    build.member(pool, "Ann Lee")
    address = reverse("new_player", args=[pool.slug])
    warned = as_organizer.post(address, {"name": "LEE, Ann"})
    assert "already has a player of this name" in build.text(warned)
    assert Player.objects.count() == 1
    as_organizer.post(address, {"name": "Ann Lee", "note": "junior", "namesake": "on"})
    assert pool.memberships.count() == 2


def test_renaming_and_archiving_need_no_preview(pool, as_organizer):
    ann = build.game(pool, "Ann", "1-0", "Bob").white
    as_organizer.post(edit(pool, ann), {"name": "Anne", "games": 0, "archived": "on"})
    assert pool.memberships.get(archived=True).player.name == "Anne"
    log = build.text(as_organizer.get(reverse("change_log", args=[pool.slug])))
    assert "Name: Ann → Anne" in log


def test_a_new_opening_rating_rates_their_games_again(pool, as_organizer):
    ann = build.game(pool, "Ann", "1-0", "Bob").white
    build.confirm(as_organizer, edit(pool, ann), {"name": "Ann", "rating": 1400, "games": 0})
    assert build.ratings(pool) == {"Ann": 1410, "Bob": 1190}


def test_it_takes_an_admin_to_rename_someone_who_is_in_another_pool_too(
    pool, as_organizer, as_admin
):
    ann = build.member(build.pool("blitz"), build.member(pool, "Ann"))
    as_organizer.post(edit(pool, ann), {"name": "Mallory", "games": 0})
    assert Player.objects.get().name == "Ann"
    as_admin.post(edit(pool, ann), {"name": "Anne", "games": 0})
    assert Player.objects.get().name == "Anne"


def test_an_adjustment_is_made_and_taken_back(pool, as_organizer):
    ann = build.member(pool, "Ann", rating=1500)
    data = {"points": -40, "day": build.DAY, "reason": "Entered too high"}
    build.confirm(as_organizer, reverse("adjust", args=[pool.slug, ann.pk]), data)
    assert build.ratings(pool) == {"Ann": 1460}
    address = reverse("edit_adjustment", args=[pool.slug, pool.adjustments.get().pk])
    build.confirm(as_organizer, address, {**data, "remove": "on"})
    assert build.ratings(pool) == {"Ann": 1500}
    log = build.text(as_organizer.get(reverse("change_log", args=[pool.slug])))
    assert "Deleted adjustment Player: Ann Date: 4 Mar 2025 Points: -40" in log
