"""Each person is offered what they use."""

import pytest

from tests import build
from tests.tournaments import events


def test_an_empty_tab_is_only_for_organizers(pool, as_visitor, as_organizer):
    def tabs(client):
        page = client.get("/pools/ladder/").text
        return [tab for tab in ("Competitions", "Seasons") if f">{tab}</a>" in page]

    assert (tabs(as_visitor), tabs(as_organizer)) == ([], ["Competitions", "Seasons"])
    events.begin(pool, 4)
    assert tabs(as_visitor) == ["Competitions"]
    pool.seasons.create(name="Spring", starts_on=build.DAY, ends_on=build.DAY)
    assert tabs(as_visitor) == ["Competitions", "Seasons"]


def test_a_visitor_has_a_competitions_downloads_and_not_its_tools(pool, as_visitor, as_organizer):
    address = events.begin(pool, 4).get_absolute_url()
    page = build.text(as_visitor.get(address))
    assert "Download Standings to print Standings as CSV TRF" in page
    assert "result sheet" not in page
    assert "result sheet" in build.text(as_organizer.get(address))


def test_the_seldom_needed_is_under_the_clubs_settings(pool, as_admin):
    def offered(address):
        return [link in as_admin.get(address).text for link in ('"/admin/"', "/compare/")]

    assert offered("/club/") == [True, True]
    assert offered("/pools/ladder/how-ratings-work/") == [False, False]


@pytest.mark.parametrize("kind", ["ladder", "league"])
def test_an_empty_table_waits_for_no_pairing(pool, as_visitor, kind):
    address = events.entered(pool, [], kind).get_absolute_url() + "standings/"
    assert "They start with the first game." in build.text(as_visitor.get(address))


@pytest.mark.parametrize("sent", ["x", "9" * 30])
def test_the_django_admin_refuses_what_is_no_id(as_admin, sent):
    address = "/admin/games/game/add/"
    assert as_admin.get(address, {"white": sent}).status_code == 200
    assert "Select a valid choice" in as_admin.post(address, {"white": sent}).text
