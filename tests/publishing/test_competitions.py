import csv

import pytest
from django.urls import reverse

from tests import build
from tests.tournaments import events
from tests.tournaments.events import address, night, week


@pytest.fixture
def keizer(pool):
    """Ann, a junior and Cyd start on 3, 2 and 1."""
    build.player("Bob", private=True)
    keizer = events.season(pool, "keizer", 3)
    night(keizer, ["Ann 0-1 Bob"])
    night(keizer, ["Cyd 1-0 Bob"])
    return keizer


@pytest.fixture
def bob(keizer):
    return f"Private player {build.player('Bob').pk}"


def test_the_download_is_a_visitors_for_any_round(keizer, bob, as_organizer):
    def rows(**query):
        text = as_organizer.get(address("download_standings", keizer), query).text
        return [row[:3] for row in csv.reader(text.removeprefix("\ufeff").splitlines())]

    assert rows() == [
        ["number", "name", "points"],
        ["2", bob, "5"],
        ["3", "Cyd", "4"],
        ["1", "Ann", "2"],
    ]
    assert rows(round=1)[1:] == [["2", bob, "5"], ["1", "Ann", "3"], ["3", "Cyd", "1"]]
    assert as_organizer.get(address("download_standings", keizer), {"round": 3}).status_code == 404


def test_json_lists_competitions_and_gives_a_table_on_any_day(keizer, bob, pool, as_organizer):
    [listed] = as_organizer.get(reverse("api_tournaments", args=[pool.slug])).json()["results"]
    assert (listed["id"], listed["format"], listed["finished"]) == (keizer.pk, "keizer", False)

    def table(**query):
        answer = as_organizer.get(address("api_tournament", keizer), query).json()
        return answer["round"], [
            (r["place"], r["player"]["name"], r["points"]) for r in answer["results"]
        ]

    assert table() == (2, [(1, bob, 5), (2, "Cyd", 4), (3, "Ann", 2)])
    assert (
        table(as_of=week(1)) == table(round=1) == (1, [(1, bob, 5), (2, "Ann", 3), (3, "Cyd", 1)])
    )
    assert table(as_of=week(0)) == (0, [])


def test_the_embed_can_be_framed_unless_the_pool_is_for_members(keizer, bob, pool, as_organizer):
    path = address("embed_standings", keizer)
    assert (
        path
        in as_organizer.get(reverse("share", args=[pool.slug]), {"of": keizer.pk}).context[
            "snippet"
        ]
    )
    page = as_organizer.get(path, {"top": 2})
    assert f"1 {bob} 5.0 2 2 Cyd 4.0 1 Standings after round 2" in build.text(page)
    assert "X-Frame-Options" not in page

    pool.public = False
    pool.save()
    assert as_organizer.get(path).status_code == 404


def test_the_front_page_leads_with_it_and_a_players_page_has_their_place(
    keizer, bob, pool, as_visitor
):
    front = build.text(as_visitor.get(pool.get_absolute_url()))
    assert f"Season Keizer · Standings after round 2 1 {bob} 5.0 2 Cyd 4.0" in front
    own = as_visitor.get(reverse("player", args=[pool.slug, build.player("Cyd").pk]))
    assert "Season Keizer 2 of 3" in build.text(own)
