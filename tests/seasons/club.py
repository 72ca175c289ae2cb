"""Short ways to make a season and read its awards."""

from datetime import date

from seasons.awards import contests
from seasons.figures import campaigns
from tests import build

FIRST, LAST = date(2025, 3, 1), date(2025, 5, 31)


def season(pool, name="Spring", starts_on=FIRST, ends_on=LAST, least_games=1, **terms):
    return pool.seasons.create(
        name=name, starts_on=starts_on, ends_on=ends_on, least_games=least_games, **terms
    )


def regulars(pool, **ratings):
    for name, rating in ratings.items():
        build.member(pool, name, rating=rating, games=100, deviation=50)


def by_title(season):
    return {contest.title: contest for contest in contests(season, campaigns(season))}


def winners(season):
    return {
        title: [(award.player.name, award.value) for award in contest.winners]
        for title, contest in by_title(season).items()
    }
