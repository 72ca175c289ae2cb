from datetime import date

import pytest

from tests import build

SITE = "http://testserver/pools/ladder/"
API = SITE + "api/"


def named(player, name):
    return {"id": player.pk, "name": name, "url": f"{SITE}players/{player.pk}/"}


def test_the_leaderboard(played, as_visitor):
    body = as_visitor.get(API + "leaderboard/").json()
    assert (body["pool"]["system"], body["count"], body["next"]) == ("club", 2, None)
    assert body["results"][1] == {
        "player": named(played.white, "Ann <b>"),
        "rank": 2,
        "rating": 1524,
        "provisional": False,
        "deviation": None,
        "recent_change": 24,
        "games": 41,
        "wins": 1,
        "draws": 0,
        "losses": 0,
        "last_played": "2025-03-04",
    }


def test_the_leaderboard_on_an_earlier_day_and_those_not_on_it(pool, played, as_visitor):
    build.member(pool, "Newcomer")
    then = as_visitor.get(API + "leaderboard/?as_of=2025-03-04").json()
    assert [row["rating"] for row in then["results"]] == [1682, 1524]
    (row,) = as_visitor.get(API + "leaderboard/?unranked=true").json()["results"]
    assert (row["player"]["name"], row["rank"]) == ("Newcomer", None)


def test_games_leave_out_void_ones(played, as_visitor):
    white = named(played.white, "Ann <b>")
    black = named(played.black, f"Private player {played.black_id}")
    assert as_visitor.get(API + "games/").json()["results"] == [
        {
            "id": played.pk,
            "url": f"{SITE}games/{played.pk}/",
            "date": "2025-03-04",
            "white": white | {"before": 1500, "change": 24, "after": 1524},
            "black": black | {"before": 1700, "change": -18, "after": 1682},
            "result": "1-0",
            "white_score": 1,
            "rated": True,
            "event": "Spring Open",
            "round": "2",
        }
    ]


def test_a_forfeit_is_not_rated(pool, as_visitor):
    build.game(pool, "Ann", "-/+", "Bob")
    (game,) = as_visitor.get(API + "games/").json()["results"]
    assert (game["result"], game["white_score"], game["rated"]) == ("0-1 forfeit", None, False)


def test_following_next_gives_each_chosen_game_once_newest_first(pool, as_visitor):
    games = [build.game(pool, "Ann", "1-0", "Bob", date(2025, 1, day)) for day in range(1, 8)]
    build.game(pool, "Cy", "1-0", "Bob", date(2025, 1, 4))
    address = f"{API}games/?per_page=2&since=2025-01-02&until=2025-01-06&player={games[0].white_id}"
    pages = []
    while address:
        body = as_visitor.get(address).json()
        pages.append([game["date"][-1] for game in body["results"]])
        address = body["next"]
    assert pages == [["6", "5"], ["4", "3"], ["2"]]


def test_a_players_history(played, as_visitor):
    body = as_visitor.get(f"{API}players/{played.black_id}/").json()
    adjustment, game = body["results"]
    assert (body["rank"], body["rating"]) == (1, 1692)
    assert adjustment == {
        "date": "2025-03-05",
        "kind": "adjustment",
        "game": None,
        "before": 1682,
        "change": 10,
        "after": 1692,
    }
    assert (game["kind"], game["change"]) == ("game", -18)
    assert game["game"] == {
        "id": played.pk,
        "url": f"{SITE}games/{played.pk}/",
        "side": "black",
        "opponent": named(played.white, "Ann <b>") | {"before": 1500},
        "result": "1-0",
        "score": 0,
        "rated": True,
    }


@pytest.mark.parametrize(
    ("path", "status", "said"),
    [
        ("games/?page=0", 400, "page:"),
        ("games/?per_page=201", 400, "200"),
        ("games/?since=1/2/2025", 400, "since:"),
        ("games/?player=" + "9" * 30, 400, "player:"),
        ("leaderboard/?as_of=2999-01-01", 400, "future"),
        ("leaderboard/?page=" + "9" * 30, 404, "no such"),
        ("players/999999/", 404, "no such"),
        ("games/?player=99999", 404, "no such"),
        ("games/?as_of=soon", 400, "as_of:"),
    ],
)
def test_faults_are_json_that_another_site_can_read(path, status, said, played, as_visitor):
    response = as_visitor.get(API + path)
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (status, "*")
    assert said in response.json()["error"]


def test_another_pools_player_is_not_here(pool, as_visitor):
    outsider = build.member(build.pool("secret", public=False), "Sam")
    for path in (f"players/{outsider.pk}/", f"games/?player={outsider.pk}"):
        assert as_visitor.get(API + path).status_code == 404


def test_it_is_read_only(pool, as_organizer):
    assert as_organizer.post(API + "games/").status_code == 405
