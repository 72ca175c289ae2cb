from datetime import date, timedelta

import pytest

from games.leaderboard import Leaderboard
from games.models import Adjustment
from players.viewer import Viewer
from pools.systems import PRESETS
from seasons.figures import campaigns
from tests import build
from tests.seasons.club import FIRST, LAST, by_title, regulars, season, winners

DAY = timedelta(days=1)


@pytest.fixture
def elo(db):
    """K is 32, so a win between equals is worth 16, and one across 400 points 29."""
    return build.pool(preset="fixed-k", settings={"k": 32})


def test_every_award_as_worked_by_hand(elo):
    regulars(elo, Ann=1800, Ben=1400, Cy=1429, Di=1000)
    build.game(elo, "Ann", "0-1", "Ben")  # Ann 1771, Ben 1429
    build.game(elo, "Ben", "1-0", "Cy", date(2025, 4, 1))  # Ben 1445, Cy 1413
    build.game(elo, "Di", "0-1", "Ben", LAST)  # Ben 1447, Di 998

    assert winners(season(elo, bands="1200, 1420")) == {
        "Highest rated": [("Ann", 1771)],
        "Most improved": [("Ben", 47)],
        "Most active": [("Ben", 3)],
        "Biggest upset": [("Ben", 400)],
        "Longest streak": [("Ben", 3)],
        # Ben has left this band and Cy has dropped into it: the opening rating decides.
        "Best from 1200 to 1419": [("Ben", 1447)],
        "Best under 1200": [("Di", 998)],
    }


def test_ratings_carry_on_and_only_the_seasons_rated_games_count(elo):
    regulars(elo, Ann=1500, Ben=1500, Cy=1516)
    build.game(elo, "Ann", "1-0", "Ben", FIRST - DAY)
    build.game(elo, "Ann", "1-0", "Cy", FIRST)
    build.game(elo, "Ann", "+/-", "Ben")
    build.game(elo, "Ann", "1-0", "Ben", rated=False)
    build.game(elo, "Ann", "1-0", "Ben", voided=True)
    build.game(elo, "Ann", "0-1", "Ben", LAST + DAY)

    ann, cy = campaigns(season(elo))

    assert (ann.opening.shown, ann.closing.shown, ann.games) == (1516, 1532, 1)
    assert cy.player.name == "Cy"


def test_too_few_games_is_shown_as_the_reason(elo):
    regulars(elo, Ann=2000, Ben=1500, Cy=1500)
    build.game(elo, "Ann", "1-0", "Cy")
    build.game(elo, "Ben", "1-0", "Cy")
    build.game(elo, "Ben", "1-0", "Cy")

    highest = by_title(season(elo, least_games=2))["Highest rated"]

    assert [award.player.name for award in highest.winners] == ["Ben"]
    [(award, why)] = highest.passed_over
    assert (award.player.name, why) == ("Ann", "1 of the 2 games needed")


def test_a_provisional_rise_is_no_improvement_and_no_upset(pool):
    regulars(pool, Ann=1900, Ben=1500, Cy=1500)
    build.game(pool, "New", "1-0", "Ann")
    build.game(pool, "Ben", "1-0", "Cy")

    awards = by_title(season(pool, bands="1450"))

    assert [award.player.name for award in awards["Most improved"].winners] == ["Ben"]
    assert [claim.obstacle for claim in awards["Most improved"].passed_over] == ["provisional"]
    assert awards["Biggest upset"].winners == []


def test_improvement_counts_from_the_first_rating_that_is_not_provisional(db):
    pool = build.pool(settings={"provisional_games": 2})
    regulars(pool, Ann=1500)
    build.game(pool, "New", "1-0", "Ann")
    build.game(pool, "New", "1-0", "Ann")
    settled = build.ratings(pool)["New"]
    build.game(pool, "New", "1-0", "Ann")

    assert winners(season(pool))["Most improved"] == [("New", build.ratings(pool)["New"] - settled)]
    stricter = by_title(season(pool, "Stricter", least_games=2))["Most improved"]
    assert stricter.winners == []
    assert [why for _, why in stricter.passed_over] == [f"provisional until rated {settled}"]


def test_a_newcomer_is_in_no_band(elo):
    regulars(elo, Ann=1000)
    build.game(elo, "New", "1-0", "Ann")

    band = by_title(season(elo, bands="3000"))["Best under 3000"]

    assert [award.player.name for award in band.winners] == ["Ann"]
    assert band.passed_over[0].obstacle == "no rating when the season opened"


def test_an_adjustment_is_no_improvement(elo):
    regulars(elo, Ann=1500, Ben=1500)
    build.game(elo, "Ann", "1-0", "Ben")
    Adjustment.objects.create(pool=elo, player=build.player("Ben"), day=LAST, points=200)

    awards = winners(season(elo))

    assert awards["Most improved"] == [("Ann", 16)]
    assert awards["Highest rated"] == [("Ben", 1684)]


def test_a_tie_is_shared_and_a_draw_ends_a_streak(elo):
    for result in ["1-0", "1-0", "1/2", "1-0", "0-1", "0-1"]:
        build.game(elo, "Ann", result, "Ben")

    awards = winners(season(elo))

    assert awards["Longest streak"] == [("Ann", 2), ("Ben", 2)]
    assert awards["Most active"] == [("Ann", 6), ("Ben", 6)]


@pytest.mark.parametrize("preset", build.some_quick(PRESETS, *build.ONE_OF_EACH_PERIOD))
def test_each_system_agrees_with_its_leaderboard_though_the_season_cuts_periods(db, preset):
    pool = build.pool(preset=preset)
    regulars(pool, Ann=2000, Ben=1600, Cy=1700)
    event = pool.events.create(name="Across the end")
    build.game(pool, "Ann", "1-0", "Cy", date(2025, 3, 2))
    for day in (12, 13, 14):
        build.game(pool, "Ben", "1-0", "Cy", date(2025, 3, day))
    build.game(pool, "New", "1/2", "Cy", date(2025, 4, 1))
    build.game(pool, "Ben", "1-0", "Ann", date(2025, 4, 14), event=event)
    build.game(pool, "Ben", "0-1", "Ann", date(2025, 4, 16), event=event)
    spring = season(pool, starts_on=date(2025, 3, 10), ends_on=date(2025, 4, 15), bands="1650")

    def listed(day, player):
        return Leaderboard(pool, Viewer(), day).place_of(player).rating

    for campaign in campaigns(spring):
        opening, closing = campaign.opening, campaign.closing
        assert (opening and opening.shown) == listed(date(2025, 3, 9), campaign.player)
        assert (closing and closing.shown) == listed(date(2025, 4, 15), campaign.player)
    ben = build.player("Ben")
    awards = winners(spring)
    assert awards["Most improved"] == [("Ben", listed(date(2025, 4, 15), ben) - 1600)]
    assert awards["Longest streak"] == [("Ben", 4)]
    assert awards["Most active"] == [("Ben", 4), ("Cy", 4)]
    firsts = [
        awards[title][0][0] for title in ("Highest rated", "Biggest upset", "Best under 1650")
    ]
    assert firsts == ["Ann", "Ben", "Ben"]
    assert awards["Biggest upset"][0][1] > 200
