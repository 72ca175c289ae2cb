from datetime import date
from xml.etree import ElementTree

from players.models import Player
from pools.models import Club
from tests import build

FEED = "/pools/ladder/feed/"
ATOM = {"": "http://www.w3.org/2005/Atom"}


def entries(client, *fields):
    root = ElementTree.fromstring(client.get(FEED).content)
    assert all(root.find(name, ATOM) is not None for name in ("id", "title", "updated", "author"))
    return [
        [entry.findtext(field, None, ATOM) for field in fields]
        for entry in root.findall("entry", ATOM)
    ]


def test_each_standing_game_is_an_entry(played, as_visitor):
    junior = f"Private player {played.black_id}"
    assert entries(as_visitor, "id", "title", "summary") == [
        [
            f"http://testserver/pools/ladder/games/{played.pk}/",
            f"Ann <b> 1–0 {junior}",
            "White won · 4 Mar 2025 · Spring Open · "
            f"Ann &lt;b&gt; 1524 (+24) · {junior} 1682 (−18)",
        ]
    ]


def test_a_correction_updates_its_entry(played, as_visitor):
    etag = as_visitor.get(FEED)["ETag"]
    ((old_id, old_time),) = entries(as_visitor, "id", "updated")
    assert as_visitor.get(FEED, headers={"If-None-Match": etag}).status_code == 304
    played.result = "1/2"
    played.save()
    ((new_id, new_time),) = entries(as_visitor, "id", "updated")
    assert new_id == old_id
    assert new_time > old_time
    assert as_visitor.get(FEED, headers={"If-None-Match": etag}).status_code == 200


def test_odd_names_and_old_dates_leave_it_well_formed(pool, as_visitor):
    Club.objects.create(time_zone="America/Los_Angeles")
    game = build.game(pool, "Ann", "1-0", "Bob", date(1851, 6, 21))
    # Saving would drop the control character, but an older database may hold one.
    Player.objects.filter(pk=game.white_id).update(name="A\x01&B")
    assert entries(as_visitor, "title", "published") == [
        ["A &B 1–0 Bob", "1851-06-21T07:52:58+00:00"]
    ]


def test_an_empty_pool_has_an_empty_feed(pool, as_visitor):
    assert entries(as_visitor) == []
