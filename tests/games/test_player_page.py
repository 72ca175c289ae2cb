from datetime import timedelta

import pytest
from django.urls import reverse

from games.models import Adjustment
from tests import build


@pytest.fixture
def ann(db):
    """With K 20 against opponents rated as she then is: +10, +10, −10, ±0."""
    pool = build.pool("plain", "fixed-k")
    ann = build.member(pool, "Ann")
    for name, rating in (("Bob", 1500), ("Cy", 1510), ("Di", 1520), ("Ed", 1510)):
        build.member(pool, name, rating=rating)
    games = [(ann, "1-0", "Bob"), ("Cy", "0-1", ann), (ann, "0-1", "Di"), (ann, "1/2", "Ed")]
    for week, game in enumerate([*games, ("Bob", "-/+", ann)]):
        build.game(pool, *game, build.DAY + timedelta(weeks=week))
    return ann


def page(client, player, **query):
    return client.get(reverse("player", args=["plain", player.pk]), query)


def test_every_game_has_before_change_and_after(ann, as_visitor):
    text = build.text(page(as_visitor, ann))
    assert "White Won 1500 +10 1510" in text
    assert "Black Won 1510 +10 1520" in text
    assert "White Lost 1520 −10 1510" in text
    assert "White Drew 1510 ±0 1510" in text
    assert "Black Won by forfeit not rated" in text


def test_the_figures(ann, as_visitor):
    text = build.text(page(as_visitor, ann))
    assert "2–1–1 63% of the points" in text
    assert "Peak 1520 11 Mar 2025" in text
    assert "Performance 1610 Opponents' 1510 + 400 × (2 − 1) / 4" in text
    assert "Streak 1 draw Most wins in a row: 2" in text
    assert "White 1–1–1 50% Black 1–0–0 100%" in text
    assert "Best wins Cy 1510 11 Mar 2025 Bob 1500 4 Mar 2025" in text


def test_head_to_head(ann, as_visitor):
    text = build.text(page(as_visitor, ann, opponent=build.player("Di").pk))
    assert "won 0, drew 0, lost 1" in text
    assert "Won 1500" not in text


def test_each_point_of_the_chart_leads_to_its_game(ann, as_visitor):
    points = page(as_visitor, ann).context["chart"].lines[0].points
    assert [point.y for point in points] == [1500, 1510, 1520, 1510, 1510]
    assert points[2].label == "1520 (+10) · 11 Mar 2025 · Won, Cy"
    assert points[2].link == ann.games_as_black.first().get_absolute_url()


def test_only_organizers_see_an_adjustments_reason(ann, as_visitor, as_admin):
    pool = ann.memberships.get().pool
    day = build.DAY + timedelta(weeks=9)
    Adjustment.objects.create(pool=pool, player=ann, day=day, points=-50, reason="Sandbagging")
    assert "Adjustment 1510 −50 1460" in build.text(page(as_visitor, ann))
    assert "Sandbagging" not in page(as_visitor, ann).text
    assert "Sandbagging" in page(as_admin, ann).text


def test_a_games_page_has_both_players_arithmetic(pool, as_visitor):
    build.member(pool, "Ann", rating=1500, games=40)
    build.member(pool, "Bob", rating=1700, games=60)
    text = build.text(as_visitor.get(build.game(pool, "Ann", "1-0", "Bob").get_absolute_url()))
    for line in ("32 × (1 − 0.24)", "New rating 1524", "24 × (0 − 0.76)", "New rating 1682"):
        assert line in text


def test_a_forfeits_page_says_why_it_was_not_rated(pool, as_visitor):
    game = build.game(pool, "Ann", "+/-", "Bob")
    assert "A forfeit is not a game played" in build.text(as_visitor.get(game.get_absolute_url()))


@pytest.mark.parametrize("typed", ["cy", "Ann v Cy"])
def test_a_search_takes_over_from_a_head_to_head(ann, as_visitor, typed):
    text = build.text(page(as_visitor, ann, opponent=build.player("Di").pk, q=typed))
    assert "won 1, drew 0, lost 0" in text
    assert "Black Won 1510 +10 1520" in text


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Ann Lee", [0, 1]),
        ("lee", [0, 1, 2]),
        ("cy ann", [1]),
        ("Ann Lee vs. Bob Ray", [0]),
        ("Bob Ray – Ann Lee", [0]),
        ("ann, bob", [0, 2]),
        ("bob cy", []),
    ],
)
def test_games_are_found_by_one_name_or_two(pool, as_visitor, typed, expected):
    pairs = [("Ann Lee", "Bob Ray"), ("Cy", "Ann Lee"), ("Ann Roe", "Bob Lee")]
    games = [build.game(pool, white, "1-0", black) for white, black in pairs]
    table = as_visitor.get("/pools/ladder/games/", {"q": typed}).context["table"]
    assert sorted(games.index(row.record) for row in table.page.object_list) == expected


def test_an_adjustment_is_no_periods_change(db, as_visitor):
    pool = build.pool("plain", "glicko")
    ann = build.member(pool, "Ann")
    pool.adjustments.create(player=ann, day=build.DAY, points=25)
    assert "Adjustment 1500 +25 1525" in build.text(page(as_visitor, ann))
