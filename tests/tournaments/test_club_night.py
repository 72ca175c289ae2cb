import itertools
from datetime import timedelta

import pytest

from tests import build
from tests.tournaments import events
from tournaments import entries, results
from tournaments.format import chart_of
from tournaments.formats import club_night


def night_with(pool, players, day=build.DAY):
    night = club_night.open_night(pool, day)
    entries.change_players(night, players)
    club_night.pair_next_game(night, 1)
    return night


def waiting(night):
    return [entry.player.name for entry in chart_of(night).waiting]


def test_a_latecomer_plays_whoever_sat_out(pool):
    *early, late = events.members(pool, 6)
    night = night_with(pool, early)
    before, (sitter,) = events.pairings(night), waiting(night)

    (board,) = entries.change_players(night, [late])

    assert {entry.player.name for entry in board.sides} == {sitter, "Fay"}
    assert events.pairings(night).startswith(before)
    assert chart_of(night).byes == []


def test_two_whose_opponents_left_are_paired_and_other_boards_stay(pool):
    ann, _bob, cyd, *_rest = players = events.members(pool, 6)
    night = night_with(pool, players)
    assert events.pairings(night) == "Bob-Ann Dee-Cyd Fay-Eli"

    entries.change_players(night, left=[ann])
    assert waiting(night) == ["Bob"]
    entries.change_players(night, left=[cyd])

    assert events.pairings(night) == "Dee-Bob Fay-Eli"
    assert events.board(night, "Fay").number == 3


def test_the_next_game_leaves_a_long_one_to_finish(pool):
    night = night_with(pool, events.members(pool, 6))
    for name in ("Ann", "Cyd"):
        results.enter_result(events.board(night, name), "1/2")

    club_night.pair_next_game(night, 2)
    assert events.pairings(night) == "Ann-Dee Cyd-Bob"
    assert waiting(night) == []

    results.enter_result(events.board(night, "Eli"), "1-0")
    assert waiting(night) == ["Eli", "Fay"]


def test_from_week_to_week_sitting_out_rotates_and_opponents_change(pool):
    players = events.members(pool, 5)
    sat_out, boards = [], []
    for week in range(5):
        night = night_with(pool, players, build.DAY + timedelta(weeks=week))
        sat_out += waiting(night)
        boards.append({frozenset(pair.split("-")) for pair in events.pairings(night).split()})
        events.finish_round(night, "1/2")

    assert sorted(sat_out) == events.NAMES[:5]
    assert all(not this & last for last, this in itertools.pairwise(boards))


@pytest.mark.parametrize("regulars_have_played", [True, False])
def test_a_newcomer_is_the_last_to_sit_out(pool, regulars_have_played):
    players = [build.member(pool, name, rating=2000) for name in ("Ann", "Bob")]
    players.append(build.member(pool, "Zoe"))
    for name in ("Ann", "Bob") if regulars_have_played else ():
        build.game(pool, name, "1/2", "Old hand", build.DAY - timedelta(weeks=1))
    night = night_with(pool, players)
    sat_out = waiting(night)
    for number in (2, 3):
        events.finish_round(night)
        club_night.pair_next_game(night, number)
        sat_out += waiting(night)

    assert sat_out[2] == "Zoe"


def test_a_regular_sits_out_before_a_guest(pool):
    players = [*events.members(pool, 2), build.member(pool, "Zoe", rating=900, games=40)]
    build.game(pool, "Ann", "1/2", "Old hand", build.DAY - timedelta(weeks=1))
    build.game(pool, "Zoe", "1/2", "Old hand", build.DAY - timedelta(weeks=52))
    assert waiting(night_with(pool, players)) == ["Ann"]
