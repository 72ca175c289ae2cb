"""A night makes no rematch unasked, shares out the sitting, and tells the room everything."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.models import Game
from games.repeats import Answers
from tests import build
from tests.tournaments import events
from tournaments import entries, pairing, results
from tournaments.format import chart_of
from tournaments.formats import club_night
from tournaments.recap import Recap
from tournaments.summary import chat_summary


def begin(pool, count):
    night = club_night.open_night(pool, timezone.localdate())
    entries.change_players(night, events.members(pool, count))
    club_night.pair_next_game(night, 1)
    return night


def test_those_left_without_a_board_are_asked_before_they_meet_again(pool, as_organizer):
    night = begin(pool, 6)
    events.finish_round(night)
    club_night.pair_next_game(night, 2)
    leavers = [
        next(side.player for side in events.board(night, name).sides if side.player.name != name)
        for name in ("Ann", "Bob")
    ]

    assert entries.change_players(night, left=leavers) == []
    assert club_night.pair_waiting(night) == []
    page = build.text(as_organizer.get(night.get_absolute_url()))
    assert "Waiting: Ann, Bob · they have met tonight Pair a rematch" in page

    as_organizer.post(events.address("pair", night), {"waiting": "rematch"})
    assert events.board(night, "Ann") == events.board(night, "Bob")


def test_of_three_waiting_two_who_have_not_met_play(pool):
    night = begin(pool, 2)
    events.finish_round(night)
    night.rounds.create(number=2, day=night.starts_on)
    cyd = build.member(pool, "Cyd")
    entries.enter(night, [cyd])
    for name in ("Ann", "Bob"):
        events.entry(night, name).byes.create(round=2, outcome="Z")

    [board] = club_night.pair_waiting(night)

    assert cyd in [side.player for side in board.sides]


def test_a_long_game_costs_no_second_turn_and_stays_on_the_projector(pool, as_visitor):
    night = begin(pool, 7)
    slow, *quick = chart_of(night).open_boards
    for board in quick:
        results.enter_result(board, "1-0")
    club_night.pair_next_game(night, 2)
    names = " – ".join(side.player.name for side in slow.sides)
    assert f"1.1 {names}" in build.text(as_visitor.get(events.address("projector", night)))

    for number in (3, 4, 5):
        events.finish_round(night)
        club_night.pair_next_game(night, number)
        assert not set(slow.sides) & set(chart_of(night).unseated(number))


def test_the_summary_has_side_games(pool):
    night = begin(pool, 2)
    sides = {"white": build.player("Cyd"), "black": build.player("Dee")}
    game = Game(pool=pool, result="1/2", played_on=night.starts_on, **sides)
    results.add_game(night, game, Answers())
    assert "Side games\nCyd ½–½ Dee" in chat_summary(Recap(pool, night.starts_on), "")


def test_a_round_robins_summary_has_the_latest_day_of_play(pool, as_visitor):
    tournament = events.begin(pool, 4, "single")
    events.record(events.board(tournament, "Ann", "Cyd"), "1-0")
    events.record(events.board(tournament, "Ann", "Dee"), "1/2", build.DAY + timedelta(7))
    text = as_visitor.get(events.address("chat_summary", tournament), follow=True).context["text"]
    assert "Round 1\nAnn ½–½ Dee\n\n" in text
    assert "1–0" not in text


def test_a_swiss_is_paired_ahead_of_the_lock_and_checked_under_it(pool):
    tournament = events.begin(pool, 4)
    events.finish_round(tournament)
    proposal = pairing.propose(chart_of(tournament), 2, "", ())
    events.record(events.board(tournament, "Ann"), "0-1")

    with pytest.raises(ValidationError, match="changed during the pairing"):
        events.pair(tournament, proposal=proposal)
