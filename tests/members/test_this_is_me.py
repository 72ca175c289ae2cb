"""A device that remembers whose it is."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.identity.merging import merge, undo
from games.identity.models import Merge
from pools.models import Pool
from tests import build
from tests.tournaments import events


@pytest.fixture
def ann(db):
    """Second of three, then first by beating Bob: 20 × (1 − 0.49) is 10 points."""
    pool = build.pool("plain", "fixed-k")
    ann = build.member(pool, "Ann", rating=1500, games=40)
    build.member(pool, "Bob", rating=1505, games=40)
    build.member(pool, "Cy", rating=1400, games=40)
    build.game(pool, "Bob", "0-1", ann)
    return ann


def say(client, player, slug="plain"):
    return client.post(f"/pools/{slug}/players/{player.pk}/this-is-me/")


def week(client, address="/"):
    text = build.text(client.get(address))
    return text.partition(" Ratings ")[0] if "Your last result" in text else ""


def test_it_comes_first_until_it_is_forgotten(ann, as_visitor):
    assert week(as_visitor) == ""
    say(as_visitor, ann)
    assert week(as_visitor) == (
        "Ann Forget me Your rank in Plain 1 of 3 · rated 1510 Up 1 since 2 Feb 2025 "
        "Your next game Not paired yet Your last result Won against Bob 4 Mar 2025 · Plain +10"
    )
    assert "Your rank 1 of 3" in week(as_visitor, "/pools/plain/")
    as_visitor.post("/me/forget/")
    assert week(as_visitor) == ""


def test_the_next_game(ann, as_visitor):
    pool = ann.memberships.get().pool
    day = timezone.localdate() + timedelta(days=2)
    events.begin(pool, [ann, build.player("Cy")], "single", name="Cup", starts_on=day)
    say(as_visitor, ann)
    assert "Your next game Cy Cup, round 1" in week(as_visitor)
    tonight = events.begin(pool, [ann, build.player("Bob")], name="Open")
    pool.tournaments.get(name="Cup").rounds.update(day=build.DAY)
    tonight.rounds.update(day=timezone.localdate())
    assert "Your next game Bob Open, round 1 · Board 1 ·" in week(as_visitor)


def test_no_shared_cache_may_keep_it_and_reading_sets_no_cookie(ann, as_visitor):
    assert not as_visitor.get(f"/pools/plain/players/{ann.pk}/").cookies
    assert "Cookie" in as_visitor.get("/")["Vary"]
    say(as_visitor, ann)
    assert "private" in as_visitor.get("/")["Cache-Control"]


def test_it_grants_nothing(ann, as_visitor):
    closed = build.pool("closed", public=False)
    build.game(closed, ann, "1-0", "Di", build.DAY + timedelta(days=1))
    ann.private = True
    ann.save()
    assert say(as_visitor, ann, "closed").status_code == 404
    say(as_visitor, ann)
    page = as_visitor.get("/")
    assert f"Private player {ann.pk} Forget me" in build.text(page)
    assert [word for word in ("Ann", "Closed", ">Di<") if word in page.text] == []


def test_hidden_ratings_stay_hidden(ann, as_visitor):
    say(as_visitor, ann)
    Pool.objects.update(hide_ratings=True)
    card = build.text(as_visitor.get("/")).partition("· Plain")
    assert (
        card[0] == "Ann Forget me Your next game Not paired yet Your last result "
        "Won against Bob 4 Mar 2025 "
    )
    assert not card[2].startswith(" +")


def test_it_follows_merges_and_their_undoing(ann, as_visitor):
    pool = ann.memberships.get().pool
    annie, anne = build.member(pool, "Annie"), build.member(pool, "Anne")
    say(as_visitor, annie)
    merge(anne, annie)
    merge(ann, anne)
    assert week(as_visitor).startswith("Ann Forget")
    for _each in range(2):
        undo(Merge.objects.first())
    assert week(as_visitor).startswith("Annie Forget")


def test_a_claimed_record_needs_no_asking_and_comes_before_the_cookie(ann):
    client = build.signed_in(build.account("ann", plays=ann))
    say(client, build.player("Bob"))
    assert week(client).startswith("Ann My ratings Your rank")


@pytest.mark.parametrize("said", ["", "x", "-1", "999", "9" * 30])
def test_a_cookie_that_names_nobody_is_ignored(ann, as_visitor, said):
    as_visitor.cookies["me"] = said
    assert as_visitor.get("/").status_code == 200
    assert week(as_visitor) == ""
