"""With ratings hidden, what anyone but an organizer receives does not depend on them."""

import re
from difflib import unified_diff

import pytest
from django.db.models import F

from games import ledger
from seasons.models import Award
from tests.sweeps.pages import contents
from tests.sweeps.test_privacy import crawl
from tournaments.models import Entry, MatchBoard

# What differs between any two answers: forms' tokens, headers, and a workbook's time.
NOISE = re.compile(
    r'name="(csrfmiddlewaretoken|ticket)" value="\w+"|name="edition" content="\S+"|\A.*'
    "|<dcterms:created.*"
)
SORTS = "rank rating change opening closing shown place"


def upend_ratings(world):
    """The weakest becomes the strongest, wherever a rating is stored."""
    pool = world.pool
    with ledger.batch(pool):
        for at, member in enumerate(pool.members().order_by(F("rating").desc(nulls_last=True))):
            pool.memberships.filter(pk=member.pk).update(rating=900 + 70 * at)
        pool.adjustments.update(points=-60)
        pool.games.filter(guest__isnull=False).update(guest_rating=1111)
        ledger.touch(pool.pk)
    MatchBoard.objects.update(guest_rating=1111)
    Entry.objects.update(rating=1000 + 200 * F("number"))
    pool.correction_notes.update(old=1001, new=1099)
    by_rating = Award.objects.exclude(kind__in=("winner", "active", "streak"))
    by_rating.update(player=world.bob, value=F("value") + 7)


def received(world, role):
    pages, client = crawl(world, role), world.client(role)
    for name in ("leaderboard", "season", "player", "games"):
        for key in SORTS.split():
            address = f"{world.address(name)}?sort=-{key}&as_of={world.last_week}"
            pages[address] = contents(client.get(address))
    for tournament in world.pool.tournaments.all():
        for name in ("entries", "api_tournament", "embed_standings", "download_standings"):
            address = world.address(name, tournament_id=tournament.pk)
            pages[address] = contents(client.get(address))
    return {address: NOISE.sub("", text).splitlines() for address, text in pages.items()}


def moved_by_ratings(world, role):
    """{address: the lines that differ}"""
    before = received(world, role)
    upend_ratings(world)
    after = received(world, role)
    return {
        address: list(unified_diff(before.get(address, []), after.get(address, []), n=0))[3:7]
        for address in before.keys() | after.keys()
        if before.get(address) != after.get(address)
    }


def hide(world):
    """Only now, so that its competitions and its awards were made with ratings."""
    world.pool.hide_ratings = True
    world.pool.save()


# A parent is a visitor with one more page.
@pytest.mark.parametrize(
    ("world", "role"),
    [({}, "parent"), ({}, "tv"), ({}, "member"), ({"preset": "glicko2"}, "other organizer")],
    indirect=["world"],
    ids=str,
)
def test_no_page_depends_on_a_rating(club, role):
    hide(club)
    assert moved_by_ratings(club, role) == {}


def test_the_crawl_notices_ratings_where_they_are_shown(club):
    moved = moved_by_ratings(club, "visitor")
    for name in [
        "home",
        "leaderboard",
        "player",
        "game",
        "season",
        "seasons",
        "entries",
        "embed",
        "feed",
        "download",
    ]:
        assert club.address(name) in moved


def test_organizers_still_see_them(club):
    hide(club)
    client, rating = club.client("organizer"), club.pool.standings.get(player=club.ann).shown
    for address in (
        club.address("home"),
        club.address("leaderboard"),
        club.address("player", player_id=club.ann.pk),
        club.address("real_names_download").replace("games.csv", "ratings.csv"),
    ):
        assert str(rating) in contents(client.get(address)), address
