from collections import Counter
from datetime import date
from itertools import combinations

import pytest

from tests import build
from tests.tournaments import events
from tournaments import entries
from tournaments.format import chart_of
from tournaments.models import Board
from tournaments.standings import Standings


def win(tournament, winner, loser):
    board = events.board(tournament, winner, loser)
    events.record(board, "1-0" if board.white.player.name == winner else "0-1")


def test_games_are_played_in_any_order_and_rated_by_their_date(pool):
    tournament = events.begin(pool, 4, "single")
    first, *_, last = chart_of(tournament).boards

    events.record(first, "1-0", date(2025, 6, 1))
    events.record(last, "1/2", date(2025, 4, 1))

    assert [game.round for game in pool.games.all()] == ["3", "1"]
    assert len(chart_of(tournament).open_boards) == Board.objects.open().count() == 4


def test_colours_played_the_wrong_way_round_are_evened_out_in_the_return_game(pool):
    tournament = events.begin(pool, 2, "double")

    events.record(chart_of(tournament).boards[0], "1-0", colours_reversed=True)

    assert pool.games.get().white.name == "Bob"
    assert events.points(tournament) == {"Bob": 1, "Ann": 0}
    assert events.pairings(tournament) == "Ann-Bob"


def test_two_who_split_a_double_round_robin_stay_tied_on_direct_encounter(pool):
    tournament = events.begin(pool, 3, "double", chosen_tie_breaks=["DE"])
    for board in chart_of(tournament).boards:
        events.record(board, "0-1" if board.white.player.name == "Cyd" else "1-0")

    ann, bob, cyd = Standings(chart_of(tournament)).lines

    assert [(s.place, s.points) for s in (ann, bob, cyd)] == [(1, 3), (1, 3), (3, 0)]
    assert ann.values["direct_encounter"] is None


def test_leaving_with_under_half_played_drops_out_and_the_games_stay_rated(pool):
    tournament = events.begin(pool, 5, "single")
    win(tournament, "Bob", "Ann")

    entries.withdraw(tournament, [build.player("Ann")])

    assert events.points(tournament) == {"Bob": 0, "Cyd": 0, "Dee": 0, "Eli": 0}
    assert build.ratings(pool)["Bob"] > 1950
    assert len(chart_of(tournament).open_boards) == Board.objects.open().count() == 6


def test_leaving_with_half_played_forfeits_the_rest_until_they_come_back(pool):
    tournament = events.begin(pool, 5, "single")
    win(tournament, "Ann", "Bob")
    win(tournament, "Ann", "Cyd")

    entries.withdraw(tournament, [build.player("Ann")])
    assert events.points(tournament) == {"Ann": 2, "Dee": 1, "Eli": 1, "Bob": 0, "Cyd": 0}

    entries.enter(tournament, [build.player("Ann")])
    assert events.points(tournament) == {"Ann": 2, "Dee": 0, "Eli": 0, "Bob": 0, "Cyd": 0}


@pytest.mark.parametrize(("kind", "games"), [("single", 1), ("double", 2)])
@pytest.mark.parametrize("players", [3, 4])
def test_a_late_entry_plays_everyone_and_results_stand(pool, kind, games, players):
    tournament = events.begin(pool, players, kind)
    win(tournament, "Bob", "Ann")

    entries.enter(tournament, [build.member(pool, "Zed")])

    chart = chart_of(tournament)
    met = Counter(frozenset(board.sides) for board in chart.boards)
    assert met == dict.fromkeys(map(frozenset, combinations(chart.entries, 2)), games)
    seats = [(board.round, entry) for board in chart.boards for entry in board.sides]
    assert len(seats) == len(set(seats))
    assert sum(events.points(tournament).values()) == events.points(tournament)["Bob"] == 1
