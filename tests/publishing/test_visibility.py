import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Event
from tests import build

PATHS = ["embed/", "feed/", "api/leaderboard/", "api/games/", "api/players/{}/"]


def address(path, game):
    return "/pools/ladder/" + path.format(game.black_id)


@pytest.mark.parametrize("path", PATHS)
def test_even_an_organizer_gets_the_visitors_view(path, played, as_visitor, as_organizer):
    text = as_organizer.get(address(path, played)).text
    assert text == as_visitor.get(address(path, played)).text
    assert f"Private player {played.black_id}" in text
    assert not any(secret in text for secret in ("Quillfeather", "7654321", "sandbagging"))


@pytest.mark.parametrize("path", PATHS)
def test_a_members_only_pool_is_like_none_at_all_to_outsiders(path, pool, played, as_visitor):
    pool.public = False
    pool.save()
    hidden = as_visitor.get(address(path, played))
    assert hidden.status_code == 404
    assert "Ladder" not in hidden.text

    member = build.signed_in(build.account("ann", plays=played.white)).get(address(path, played))
    assert member.status_code == (404 if path == "embed/" else 200)
    assert "Access-Control-Allow-Origin" not in member


@pytest.mark.parametrize("path", PATHS[1:])
def test_any_site_may_read_without_credentials(path, played, as_visitor):
    response = as_visitor.get(address(path, played), headers={"Origin": "https://club.example"})
    assert response["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in response
    assert not response.cookies


@pytest.mark.slow
@pytest.mark.parametrize("path", PATHS)
def test_queries_do_not_grow_with_the_rows(path, pool, played, as_visitor):
    def queries():
        with CaptureQueriesContext(connection) as made:
            as_visitor.get(address(path, played))
        return len(made)

    few = queries()
    for number in range(5):
        event = Event.objects.create(pool=pool, name=f"Event {number}")
        build.game(pool, f"Player {number}", "0-1", played.black, event=event)
    assert queries() == few
