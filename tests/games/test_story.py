"""What a player's page and a game's say before their sums."""

import re
from datetime import timedelta

import pytest

from games import climb
from tests import build


def three_games(preset="fixed-k", **fields):
    """With K 20: Ann beats Bob (+10), draws with Cy (−3) and loses to Di (−7)."""
    pool = build.pool("plain", preset, **fields)
    for name, rating in ("Ann", 1500), ("Bob", 1505), ("Cy", 1400), ("Di", 1600):
        build.member(pool, name, rating=rating, games=40)
    played = [("Bob", "0-1", "Ann"), ("Ann", "1/2", "Cy"), ("Di", "1-0", "Ann")]
    return pool, [
        build.game(pool, *game, build.DAY + timedelta(days=n)) for n, game in enumerate(played)
    ]


def page_of(client, name, **query):
    return client.get(f"/pools/plain/players/{build.player(name).pk}/", query)


def test_the_story_comes_first(as_visitor):
    three_games()
    story = build.text(page_of(as_visitor, "Ann")).partition("Every game")[0]
    assert "Rank 2 of 4 Up 1 since 4 Feb 2025 Peak 1510 4 Mar 2025 Form W D L" in story
    assert "Best win Bob Rated 1505" in story
    assert "Lost Di 6 Mar 2025 −7 Drew Cy 5 Mar 2025 −3 Won Bob 4 Mar 2025 +10" in story
    assert "3 of 4 Down 1 since" in build.text(page_of(as_visitor, "Bob"))
    assert "1 of 4 The same as on" in build.text(page_of(as_visitor, "Di"))


def test_a_very_large_pool_gives_the_rank_without_its_movement(as_visitor, monkeypatch):
    monkeypatch.setattr(climb, "MOST_PLAYERS", 3)
    three_games()
    assert "Rank 2 of 4 Peak" in build.text(page_of(as_visitor, "Ann"))


def test_a_wide_band_does_not_flatten_the_line(as_visitor):
    pool = build.pool("plain", "lichess")
    for name in "Bob", "Cy":
        build.game(pool, "Ann", "1-0", name)
    chart = page_of(as_visitor, "Ann").context["chart"]
    heights = [chart.y.percent(point.y) for point in chart.lines[0].points]
    assert max(heights) - min(heights) > 45
    assert all(chart.y.low <= low < high <= chart.y.high for _x, low, high in chart.band)


def test_a_games_sentence(as_visitor):
    pool, games = three_games()
    games += [build.game(pool, "Cy", result, "Di") for result in ("-/+", "-/-")]
    games += [build.game(pool, "Cy", "1-0", "Di", **how) for how in ({"rated": 0}, {"voided": 1})]
    assert [as_visitor.get(game.get_absolute_url()).context["sentence"] for game in games] == [
        "Ann beat Bob and gained 10 rating points.",
        "Cy drew with Ann and gained 3 rating points.",
        "Di beat Ann and gained 7 rating points.",
        "Di won by forfeit against Cy.",
        "Cy and Di both forfeited.",
        "Cy beat Di.",
        "The game between Cy and Di is void.",
    ]


def test_a_periods_points_are_not_put_down_to_one_game(as_visitor):
    _pool, games = three_games("glicko")
    assert as_visitor.get(games[2].get_absolute_url()).context["sentence"] == "Di beat Ann."


@pytest.mark.parametrize("preset", ["fixed-k", "glicko", "fide"])
def test_hidden_ratings_are_for_organizers(as_visitor, preset):
    pool, games = three_games(preset, hide_ratings=True)
    pool.adjustments.create(player=build.player("Ann"), day=build.DAY, points=25)
    organizer = build.signed_in(build.account("olive", organizes=[pool]))
    telling = re.compile(r"\b1[3-6]\d\d\b|[+−±]\d|[Rr]ank|Peak|Best win|Adjustment|gained")

    for address in games[0].get_absolute_url(), page_of(as_visitor, "Ann").request["PATH_INFO"]:
        assert telling.findall(build.text(as_visitor.get(address))) == []
        shown = organizer.get(address)
        assert telling.findall(build.text(shown))
        assert telling.findall(re.search('og:description" content="(.*?)"', shown.text)[1]) == []
    rows = page_of(as_visitor, "Ann", sort="-points").context["table"].page.object_list
    assert [row.record.entry.opponent.name for row in rows] == ["Di", "Cy", "Bob"]
    assert "Form W D L" in build.text(page_of(as_visitor, "Ann"))
