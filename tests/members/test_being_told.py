"""Members hear of whatever moved their rating, and of what became of their reports."""

import pytest
from django.urls import reverse

from seasons.closing import close_season
from tests import build
from tests.games.importing import files
from tests.members.club import days_ago, settle


def test_a_game_entered_late_and_then_deleted(pool, ann, ben):
    build.game(pool, "Cy", "1-0", "Di", days_ago(1))
    late = build.game(pool, ann.player, "1-0", ben.player)
    assert "A game that was entered late moved your rating in Ladder: 1500 → 1516" in ann.page()

    late.delete()
    assert "was deleted moved your rating in Ladder: 1516 → 1500 −16 Played on 4 Mar" in ann.page()


def test_old_games_imported_and_undone(pool, ann, ben, as_organizer):
    build.game(pool, "Cy", "1-0", "Di", days_ago(1))
    files.confirm(files.upload(as_organizer, pool, files.sheet("4 Ann 1-0 Ben", "5 Ann 1-0 Cy")))
    assert "2 games that were entered late" in ann.page()
    files.undo_latest(pool)
    assert "2 games that were deleted" in ann.page()


def test_tonights_game_needs_no_note(pool, ann, ben):
    build.game(pool, ann.player, "1-0", ben.player, days_ago(0))
    assert "moved your rating" not in ann.page()


@pytest.mark.parametrize(
    ("decision", "to_reporter", "to_denier"),
    [
        ("accept", "This was confirmed, and counts", "You denied this, but it was confirmed"),
        ("reject", "An organizer did not accept this", "an organizer discarded it"),
    ],
)
def test_how_a_denial_was_settled(ann, ben, as_organizer, decision, to_reporter, to_denier):
    ann.report(ben)
    ben.do("dispute", ann.latest, deny="")
    settle(as_organizer, ann.latest, decision)
    assert to_reporter in ann.page()
    assert to_denier in ben.page()


def test_a_season_mentions_the_reports_that_wait_in_it(pool, ann, ben, as_organizer):
    season = pool.seasons.create(name="Now", starts_on=days_ago(9), ends_on=days_ago(0))
    ann.report(ben)
    page = as_organizer.get(season.get_absolute_url())
    assert "1 reported result from this season is not counted yet" in build.text(page)


def test_a_preview_names_the_closed_season_that_it_would_change(pool, as_organizer):
    game = build.game(pool, "Ann", "1-0", "Bob")
    season = pool.seasons.create(name="Lent", starts_on=build.DAY, ends_on=build.DAY, least_games=1)
    close_season(season)
    address = reverse("correct_game", args=[pool.slug, game.pk])
    form = {"white": "Ann", "black": "Bob", "result": "0-1", "date": build.DAY}

    assert "“Lent” would have had other awards: Highest" in build.text(
        as_organizer.post(address, form)
    )
    assert not pool.seasons.get().in_question
    build.confirm(as_organizer, address, form)
    assert pool.seasons.get().in_question
