from datetime import UTC, date, datetime
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pools.models import Club
from seasons.closing import close_season
from tests import build
from tests.seasons.club import LAST, regulars, season, winners
from tests.tournaments import events

NEW = "/pools/ladder/seasons/new/"
FORM = {"name": "Spring", "starts_on": "2025-03-01", "ends_on": "2025-05-31", "least_games": 5}


def test_a_game_at_half_past_nine_in_los_angeles_on_the_last_day_is_in_the_season(pool, organizer):
    Club.objects.create(time_zone="America/Los_Angeles")
    spring = season(pool)
    summer = season(pool, "Summer", date(2025, 6, 1), date(2025, 8, 31))

    # 21:30 on 31 May there is already June by the server's clock.
    with mock.patch(
        "django.utils.timezone.now", return_value=datetime(2025, 6, 1, 4, 30, tzinfo=UTC)
    ):
        client = build.signed_in(organizer)
        night = client.get("/pools/ladder/enter/").context["night"]
        form = {
            "date": night["date"].value(),
            "form-TOTAL_FORMS": 1,
            "form-INITIAL_FORMS": 0,
            "form-0-white": "Ann",
            "form-0-black": "Ben",
            "form-0-result": "1-0",
        }
        client.post("/pools/ladder/enter/", form)
        page = build.text(client.get(spring.get_absolute_url()))

    assert pool.games.get().played_on == LAST
    assert "Spring under way" in page
    assert "Most active Ann 1 game" in page
    assert winners(summer)["Most active"] == []


def test_an_organizer_adds_a_season_and_the_next_follows_on(pool, as_organizer):
    as_organizer.post(NEW, FORM | {"bands": "U1800 u1400"})

    assert pool.seasons.get().band_ranges == [(1400, 1800), (0, 1400)]
    assert as_organizer.get(NEW).context["form"].initial | {"id": None} == {
        "id": None,
        "name": "2025/26",
        "starts_on": date(2025, 6, 1),
        "ends_on": date(2026, 5, 31),
        "least_games": 5,
        "bands": "1400, 1800",
    }


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"ends_on": "2025-02-01"}, "cannot come before"),
        ({"starts_on": "0025-02-01"}, "Check the year"),
        ({"bands": "juniors"}, "such as"),
        ({"bands": "1,400"}, "such as"),
        ({"bands": "9" * 80}, "such as"),
        ({"least_games": 10**20}, "less than or equal"),
        ({"name": "TAKEN"}, "already has"),
        ({"name": "a\0"}, "Null"),
    ],
)
def test_a_mistake_is_named(pool, as_organizer, typed, message):
    season(pool, "Taken")
    assert message in build.text(as_organizer.post(NEW, FORM | typed))
    assert pool.seasons.count() == 1


def test_the_table_shares_a_rank_and_sorts_by_any_column(pool, as_visitor):
    regulars(pool, Ann=1500, Ben=1500, Cy=1500, Di=1500)
    build.game(pool, "Ann", "0-1", "Di")
    build.game(pool, "Ben", "1/2", "Cy")
    address = season(pool).get_absolute_url()

    def rows(sort):
        table = as_visitor.get(address, {"sort": sort}).context["table"]
        return [(row.record["rank"], row.record["name"]) for row in table.page.object_list]

    assert rows("rank") == [(1, "di"), (2, "ben"), (2, "cy"), (4, "ann")]
    for column in ("closing", "change", "percent"):
        assert rows(column)[0] == (4, "ann")
    assert rows("-name")[0] == rows("-wins")[0] == (1, "di")


def test_a_private_winner_is_a_pseudonym_except_to_organizers(pool, as_visitor, as_organizer):
    junior = build.player("Aaron Quixote", private=True)
    regulars(pool, **{junior.name: 1500, "Zed": 1900})
    for result in ("1-0", "1-0", "0-1"):
        game = build.game(pool, junior, result, "Zed")
    spring = season(pool, bands="1600")
    close_season(spring)
    game.result = "1-0"
    game.save()

    for address in ("/pools/ladder/seasons/", spring.get_absolute_url() + "?sort=name"):
        page = as_visitor.get(address)
        assert "quixote" not in page.text.lower()
        assert f"Private player {junior.pk}" in build.text(page)
        assert "Quixote" in build.text(as_organizer.get(address))


@pytest.mark.slow
def test_queries_do_not_grow_with_players_or_seasons(pool, as_visitor):
    spring = season(pool, bands="1600")

    def queries(count):
        for number in range(count):
            names = f"Winner {count} {number}", f"Loser {count} {number}"
            regulars(pool, **dict(zip(names, (1500, 1700), strict=True)))
            build.game(pool, names[0], "1-0", names[1])
            close_season(season(pool, names[0]))
        with CaptureQueriesContext(connection) as captured:
            as_visitor.get("/pools/ladder/seasons/")
            as_visitor.get(spring.get_absolute_url())
            as_visitor.get(pool.seasons.first().get_absolute_url())
        return len(captured)

    assert queries(1) == queries(5)


def test_closing_warns_of_a_competitions_unplayed_games(pool, as_organizer):
    swiss, address = events.begin(pool, 4), season(pool).get_absolute_url()
    assert "2 competition games from this season have no" in build.text(as_organizer.get(address))
    events.finish_round(swiss)
    assert "competition game" not in build.text(as_organizer.get(address))
