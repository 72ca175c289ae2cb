"""Competitions in the hall of fame."""

from datetime import date

import pytest
from django.urls import reverse

from seasons import closing
from tests import build
from tests.tournaments import events
from tournaments import lifecycle


@pytest.fixture
def season(pool):
    return pool.seasons.create(name="Spring", starts_on=date(2025, 1, 1), ends_on=date(2025, 3, 31))


def winners(season):
    closing.close_season(season)
    season.refresh_from_db()
    return {award.title: award.player.name for award in season.awards.filter(kind="winner")}


def test_those_that_ended_in_it_have_a_winner_and_a_ladder_has_its_leader(pool, season, as_visitor):
    players = events.members(pool, 3)
    ended, going_on, ladder = (
        events.season(pool, format_, players, name=name)
        for format_, name in [("league", "Ended"), ("league", "Going on"), ("ladder", "Ladder")]
    )
    for each in (ended, going_on, ladder):
        events.play(each, "Bob 1-0 Ann")
    for each in (going_on, ladder):
        events.play(each, "Cyd 1-0 Bob", day=date(2025, 4, 1))
    events.finish_round(events.begin(pool, players, name="Unfinished Swiss"))

    assert winners(season) == {"Ended": "Bob", "Ladder": "Bob"}
    lifecycle.delete(ended)
    assert "Ended Bob Winner" in build.text(as_visitor.get(reverse("seasons", args=[pool.slug])))


def test_another_winner_puts_it_in_question_and_a_new_name_or_competition_does_not(pool, season):
    players = events.members(pool, 2)
    league = events.season(pool, "league", players)
    [game] = events.play(league, "Bob +/- Ann")
    assert winners(season) == {"Season": "Bob"}

    lifecycle.change_settings(league, name="League")
    events.play(events.season(pool, "league", players), "Ann +/- Bob")
    assert not pool.seasons.get().in_question

    game.result = "-/+"
    game.save()
    assert pool.seasons.get().in_question


def test_large_seasons_are_checked_afterwards(pool, season, as_organizer, monkeypatch):
    monkeypatch.setattr(closing, "MOST_GAMES_CHECKED_AT_ONCE", 0)
    [game] = events.play(events.season(pool, "league", 2), "Bob 1-0 Ann")
    winners(season)
    game.result = "0-1"
    game.save()

    assert not pool.seasons.get().in_question
    assert "Let the awards stand" in as_organizer.get(season.get_absolute_url()).text
    closing.check_unchecked()
    assert pool.seasons.values_list("in_question", "unchecked").get() == (True, False)
