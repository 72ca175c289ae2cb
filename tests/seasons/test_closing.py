from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games import ledger
from games.models import Adjustment
from pools.rules import set_rules
from pools.systems import PRESETS
from seasons.closing import close_season
from seasons.models import Award
from tests import build
from tests.seasons.club import LAST, regulars, season

WARNING = "A correction affects the awards of Spring"


@pytest.fixture
def spring(pool):
    regulars(pool, Ann=1500, Ben=1500)
    build.game(pool, "Ann", "1-0", "Ben")
    spring = season(pool)
    close_season(spring)
    spring.refresh_from_db()
    return spring


def address(name, season):
    return reverse(name, args=[season.pool.slug, season.pk])


def holder(season, kind):
    return season.awards.get(kind=kind).player.name


def flip(pool, result="0-1"):
    game = pool.games.get(played_on=build.DAY)
    game.result = result
    game.save()


def in_question(season):
    season.refresh_from_db()
    return season.in_question


def test_closing_puts_the_awards_in_the_hall_of_fame_once(pool, as_organizer, as_visitor):
    regulars(pool, Ann=1500, Ben=1500)
    build.game(pool, "Ann", "1-0", "Ben")
    spring = season(pool)
    assert "Highest rated" not in build.text(as_visitor.get("/pools/ladder/seasons/"))

    as_organizer.post(address("close_season", spring))
    as_organizer.post(address("close_season", spring))

    assert "Highest rated Ann" in build.text(as_visitor.get("/pools/ladder/seasons/"))
    assert holder(spring, "highest") == "Ann"


def test_a_season_cannot_close_before_its_last_day(pool, as_organizer):
    running = season(pool, ends_on=timezone.localdate() + timedelta(days=1))

    page = as_organizer.post(address("close_season", running), follow=True)

    assert "from its last day" in build.text(page)
    assert pool.seasons.get().closed_on is None


def test_a_correction_warns_its_organizer_and_leaves_the_award(spring, as_organizer, as_visitor):
    game = spring.pool.games.get()
    form = {"white": "Ann", "black": "Ben", "result": "0-1", "date": build.DAY}

    saved = build.confirm(as_organizer, f"{game.get_absolute_url()}correct/", form)

    assert WARNING in build.text(as_organizer.get(saved.url))
    assert WARNING not in build.text(as_visitor.get(saved.url))
    assert holder(spring, "highest") == "Ann"
    page = build.text(as_visitor.get(spring.get_absolute_url()))
    assert "Highest rated: given to Ann (15" in page
    assert "would now go to Ben (15" in page


def test_a_changed_figure_is_told_from_a_changed_winner(spring, as_visitor):
    build.game(spring.pool, "Ann", "1-0", "Ben", LAST)
    page = build.text(as_visitor.get(spring.get_absolute_url()))
    assert "Most active: given to Ann , Ben (1 game) · still theirs, but with 2 games" in page


def adjust(pool):
    Adjustment.objects.create(pool=pool, player=build.player("Ben"), day=LAST, points=99)


@pytest.mark.parametrize(
    "change",
    [
        lambda pool: build.game(pool, "Ann", "0-1", "Ben", LAST),
        lambda pool: build.game(pool, "Ann", "0-1", "Ben", date(2024, 1, 1)),
        lambda pool: pool.games.get().delete(),
        lambda pool: set_rules(pool, PRESETS["glicko2"]()),
        adjust,
    ],
    ids=["late entry", "earlier game", "deletion", "rules", "adjustment"],
)
def test_any_change_to_the_past_is_noticed(spring, change):
    change(spring.pool)
    assert in_question(spring)


def test_no_warning_for_a_later_game_a_preview_or_a_correction_taken_back(spring):
    pool = spring.pool
    build.game(pool, "Ann", "0-1", "Ben", LAST + timedelta(days=1))
    with ledger.preview(pool):
        flip(pool)
    assert not in_question(spring)

    flip(pool)
    flip(pool, "1-0")
    assert not in_question(spring)


def test_letting_the_awards_stand_lasts_until_they_would_change_again(spring, as_organizer):
    flip(spring.pool)
    seen = as_organizer.get(spring.get_absolute_url()).context["digest"]

    as_organizer.post(address("let_awards_stand", spring), {"seen": seen})
    build.game(spring.pool, "Cy", "1-0", "Di", date(2024, 1, 1))
    assert not in_question(spring)
    assert "would now go to Ben" in build.text(as_organizer.get(spring.get_absolute_url()))

    flip(spring.pool, "1/2")
    as_organizer.post(address("let_awards_stand", spring), {"seen": seen})
    assert in_question(spring)


def test_reopening_and_closing_gives_the_awards_afresh(spring, as_organizer):
    flip(spring.pool)

    as_organizer.post(address("reopen_season", spring))
    assert not spring.awards.exists()
    as_organizer.post(address("close_season", spring))

    assert holder(spring, "highest") == "Ben"
    assert not in_question(spring)


def test_a_closed_season_keeps_its_dates_and_cannot_be_deleted(spring, as_organizer):
    form = {"name": "Lent", "starts_on": "2020-01-01", "ends_on": "2020-02-01", "least_games": 3}

    refused = as_organizer.post(address("edit_season", spring), form)
    assert "has been closed, so nothing was saved" in build.text(refused)
    assert 'value="2020-02-01"' in refused.text
    as_organizer.post(address("edit_season", spring), {"name": "Lent"})
    as_organizer.post(address("delete_season", spring))

    spring.refresh_from_db()
    assert (spring.name, spring.ends_on, spring.least_games) == ("Lent", LAST, 1)


def test_a_pool_can_be_deleted_with_its_hall_of_fame(spring):
    pool = spring.pool
    with ledger.batch(pool):
        pool.games.all().delete()
        pool.delete()
    assert not Award.objects.exists()
