from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from games import ledger
from games.identity.merging import merge, undo
from games.identity.models import Merge
from games.models import Adjustment, Game, StaleGame
from players.models import Player, Spelling, this_year
from players.viewer import Viewer
from tests import build
from tests.games.identity import dump

CHILD = this_year() - 10
LATER = build.DAY + timedelta(days=7)


@pytest.fixture
def john(pool):
    return build.game(pool, "John Smith", "1-0", "Ann").white


@pytest.fixture
def jon(pool, john):
    return build.game(pool, "Bob", "0-1", "Jon Smith", LATER).black


def address(pool, player):
    return reverse("merge_player", args=[pool.slug, player.pk])


def with_details(player, **fields):
    Player.objects.filter(pk=player.pk).update(**fields)
    return Player.objects.get(pk=player.pk)


def test_ratings_become_those_of_one_player_all_along(pool, john, jon, as_organizer):
    typed = {"other": "jon smith", "keep": "this"}
    before = dump.club()
    preview = as_organizer.post(address(pool, john), typed)
    assert "Jon Smith, with 1 game, becomes part of John Smith" in build.text(preview)
    assert dump.club() == before

    build.confirm(as_organizer, address(pool, john), typed)

    right = build.pool("right")
    build.game(right, john, "1-0", "Ann")
    build.game(right, "Bob", "0-1", john, LATER)
    assert build.ratings(pool) == build.ratings(right)
    assert not Player.objects.filter(pk=jon.pk).exists()
    assert [spelling.key for spelling in john.spellings.all()] == ["jonsmith"]
    assert ledger.verify(pool) == 0


def test_an_undo_puts_every_row_back(pool, john, jon, as_admin):
    blitz = build.pool("blitz")
    build.member(blitz, jon, rating=1700, games=40)
    build.game(blitz, jon, "1/2", "Ann")
    jon.memberships.filter(pool=pool).update(rating=1650)
    ledger.rebuild(pool)
    Adjustment.objects.create(pool=pool, player=jon, day=LATER, points=10, reason="prize")
    for player in john, jon:
        Spelling.objects.create(player=player, key="j.smith")
    build.account("jon", plays=with_details(jon, fide_id=123456, private=True, note="tall"))
    corrected = build.game(pool, jon, "1-0", "Ann", LATER)
    corrected.white = build.player("Cat")
    corrected.save()
    before = dump.club()

    merge(john, jon)
    assert dump.club() != before
    log = build.text(as_admin.get(reverse("change_log", args=[pool.slug])))
    assert "John Smith → Cat" in log
    page = reverse("undo_merge", args=[pool.slug, john.pk, john.merges.get().pk])
    assert as_admin.post(page, {"confirm": as_admin.get(page).context["preview"].digest}).url

    assert dump.club() == before
    assert ledger.verify(pool) == ledger.verify(blitz) == 0


def test_an_undo_respects_what_happened_since(pool, john, jon):
    swapped = jon.games_as_black.get()
    given_away = build.game(pool, jon, "1-0", "Ann", LATER)
    deleted = build.game(pool, jon, "1-0", "Cat", LATER)
    build.account("jon", plays=jon)
    merge(john, jon)
    Game.objects.filter(pk=swapped.pk).update(white=john, black=swapped.white)
    Game.objects.filter(pk=given_away.pk).update(white=build.player("Bob"))
    deleted.delete()
    newer = build.game(pool, john, "0-1", "Cat", LATER)
    with_details(john, private=True, user=None)

    undo(Merge.objects.get())

    assert list(Game.objects.of(jon.pk)) == [swapped]
    assert newer in Game.objects.of(john)
    jon.refresh_from_db()
    assert (jon.private, jon.user) == (True, None)
    assert ledger.verify(pool) == 0


def test_merges_are_undone_latest_first(pool, john, jon):
    johnny = build.game(pool, "Johnny", "1-0", "Ann").white
    before = dump.club()
    merge(john, jon)
    merge(johnny, john)
    second, first = Merge.objects.all()

    with pytest.raises(ValidationError, match="later merge first"):
        undo(first)
    undo(second)
    with pytest.raises(ValidationError, match="already been undone"):
        undo(second)
    undo(Merge.objects.get())

    assert dump.club() == before


def test_an_undo_is_refused_once_the_account_is_someone_elses(john, jon):
    build.account("john", plays=john)
    account = build.account("jon", plays=jon)
    merge(john, jon)
    with_details(build.player("Ann"), user=account)
    before = dump.club()

    with pytest.raises(ValidationError, match="no longer be undone"):
        undo(Merge.objects.get())

    assert dump.club() == before


def test_an_undo_survives_the_loss_of_a_pool_that_both_were_in(john, jon):
    gone = build.pool("gone")
    build.member(gone, john)
    build.member(gone, jon)
    merge(john, jon)
    gone.delete()

    undo(Merge.objects.get())

    assert [place.pool.slug for place in jon.memberships.all()] == ["ladder"]


def test_opponents_are_two_people(pool, john, jon, as_organizer):
    build.game(pool, jon, "1/2", john)

    page = as_organizer.post(address(pool, john), {"other": "Jon Smith", "keep": "other"})

    assert "They played each other on 4 Mar 2025 in Ladder" in build.text(page)


def test_an_archived_pools_ratings_stay_as_they_are(john, jon):
    old = build.pool("old", archived=True)
    build.member(old, john)
    build.member(old, jon)

    with pytest.raises(ValidationError, match="Old, which is archived"):
        merge(john, jon)


def test_a_form_opened_before_the_merge_is_stale(john, jon):
    opened = jon.games_as_black.get()
    merge(john, jon)

    with pytest.raises(StaleGame):
        opened.save()


@pytest.mark.parametrize("kept_first", [True, False])
@pytest.mark.parametrize(
    ("one", "other", "private"),
    [
        ({}, {}, False),
        ({"private": True}, {}, True),
        ({"birth_year": CHILD}, {}, True),
        ({"birth_year": CHILD}, {"birth_year": 1970}, True),
        ({"birth_year": CHILD}, {"birth_year": CHILD, "consent": True}, True),
        ({"birth_year": CHILD}, {"consent": True}, True),
        ({"birth_year": CHILD, "consent": True}, {}, False),
    ],
)
def test_the_stricter_privacy_wins(john, jon, one, other, private, kept_first):
    pair = with_details(john, **one), with_details(jon, **other)
    kept, merged = pair if kept_first else reversed(pair)

    merge(kept, merged)

    assert Viewer().knows(Player.objects.get(pk=kept.pk)) != private


def test_conflicts_are_settled_and_said(pool, john, jon):
    build.account("john", plays=with_details(john, fide_id=111, birth_year=1970))
    build.account("jon", plays=with_details(jon, fide_id=222, birth_year=1971))
    john.memberships.update(rating=1400)
    jon.memberships.update(rating=1800)

    said = merge(jon, john)

    assert said == [
        "Their birth years differ. 1971 is kept.",
        "Their FIDE ids differ, so they may be two people. 222 is kept, not 111.",
        "Both have an account. jon stays tied to the player, and john is untied.",
        "In Ladder the opening rating is 1400, not 1800.",
    ]
    jon.refresh_from_db()
    assert (jon.birth_year, jon.fide_id, jon.user.username) == (1971, 222, "jon")
    assert jon.memberships.get().rating == 1400


def test_a_namesake_is_suggested_and_found_by_name(pool, john, jon, as_organizer):
    twin = build.member(pool, Player.objects.create(name="John Smith"))
    assert "Is it Jon Smith?" in build.text(as_organizer.get(address(pool, john)))

    build.confirm(as_organizer, address(pool, john), {"other": "John Smith", "keep": "other"})

    assert Player.objects.get(name="John Smith") == twin


def test_other_pools_players_are_out_of_reach(pool, john, as_organizer):
    other = build.pool("other")
    hidden = build.member(other, build.player("John Smyth", private=True))
    public = build.member(other, "Pat Public")

    def trying(name):
        return build.text(as_organizer.post(address(pool, john), {"other": name, "keep": "this"}))

    assert "Smyth" not in as_organizer.get(address(pool, john)).text
    assert trying("John Smyth") == trying(f"John Smyth #{hidden.pk}") == trying("Nobody Atall")
    assert "it takes an admin" in trying("Pat Public")
    assert as_organizer.get(address(pool, hidden)).status_code == 404
    build.member(pool, public)
    assert as_organizer.get(address(pool, public)).status_code == 403
