from datetime import date

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.models import Game
from games.repeats import Answers
from tests import build
from tests.tournaments import events
from tournaments import by_hand, entries, lifecycle, results
from tournaments.format import chart_of
from tournaments.standings import Standings


def test_forfeits_and_byes_score_but_change_no_rating_or_count_of_games(pool):
    tournament = events.entered(pool, 6)
    entries.set_byes(events.entry(tournament, "Fay"), {1: "H"})
    before = list(pool.standings.order_by("player").values_list("rating", "games"))

    events.pair(tournament)
    events.record(events.board(tournament, "Ann"), "+/-")
    events.record(events.board(tournament, "Bob"), "-/-")

    assert events.points(tournament) == {
        "Ann": 1,
        "Eli": 1,
        "Fay": 0.5,
        "Bob": 0,
        "Cyd": 0,
        "Dee": 0,
    }
    assert list(pool.standings.order_by("player").values_list("rating", "games")) == before


def test_a_late_entry_is_numbered_by_rating_and_a_withdrawn_player_is_not_paired(pool):
    tournament = events.begin(pool, 4)
    events.finish_round(tournament)

    entries.enter(tournament, [build.member(pool, "Zed", rating=1975)])
    entries.withdraw(tournament, [build.player("Cyd")])
    events.pair(tournament)

    assert [e.player.name for e in tournament.entries.all()] == ["Ann", "Zed", "Bob", "Cyd", "Dee"]
    assert events.pairings(tournament) == "Dee-Ann Bob-Zed"


def test_an_open_game_holds_up_the_next_round_until_it_is_postponed(pool):
    tournament = events.begin(pool, 6)
    events.record(events.board(tournament, "Bob"), "1-0")
    events.record(events.board(tournament, "Cyd"), "1-0")
    with pytest.raises(ValidationError, match="postponed"):
        events.pair(tournament)

    events.record(events.board(tournament, "Ann"), "", postponed=True)
    events.pair(tournament)
    results.enter_result(events.board(tournament, "Ann", "Dee"), "0-1")

    assert events.board(tournament, "Ann", "Dee").game.played_on == timezone.localdate()
    assert events.points(tournament)["Dee"] == 1


def test_a_round_is_taken_back_only_without_results_and_requested_byes_stay(pool):
    tournament = events.entered(pool, 6)
    entries.set_byes(events.entry(tournament, "Ann"), {1: "H"})
    events.pair(tournament)
    events.record(events.board(tournament, "Bob"), "1-0")
    with pytest.raises(ValidationError, match="with results"):
        lifecycle.take_back(tournament, 1)

    events.record(events.board(tournament, "Bob"), "")
    lifecycle.take_back(tournament, 1)

    chart = chart_of(tournament)
    assert (chart.rounds, [bye.outcome for bye in chart.byes]) == ({}, ["H"])
    assert build.ratings(pool)["Bob"] == 1950


@pytest.mark.parametrize(
    ("change", "names", "pairings", "bye"),
    [
        (by_hand.swap, "Ann Bob", "Bob-Cyd Dee-Ann", ["Eli"]),
        (by_hand.swap, "Ann Cyd", "Cyd-Ann Dee-Bob", ["Eli"]),
        (by_hand.swap, "Ann Eli", "Eli-Cyd Dee-Bob", ["Ann"]),
        (by_hand.pair, "Bob Ann", "Dee-Cyd Bob-Ann", ["Eli"]),
        (by_hand.pair, "Eli Cyd", "Eli-Cyd Dee-Bob", ["Ann"]),
        (by_hand.unpair, "Ann", "Dee-Bob", ["Eli"]),
        (by_hand.give_bye, "Ann", "Dee-Bob", ["Eli", "Ann"]),
    ],
)
def test_changes_by_hand(pool, change, names, pairings, bye):
    tournament = events.begin(pool, 5)
    assert events.pairings(tournament) == "Ann-Cyd Dee-Bob"

    change(tournament.rounds.get(), *(events.entry(tournament, name) for name in names.split()))

    assert events.pairings(tournament) == pairings
    assert [bye.entry.player.name for bye in chart_of(tournament).byes] == bye


def test_a_player_with_a_result_cannot_be_moved(pool):
    tournament = events.begin(pool, 4)
    events.record(events.board(tournament, "Ann"), "1-0")
    ann, bob = (events.entry(tournament, name) for name in ("Ann", "Bob"))

    with pytest.raises(ValidationError, match="has a result"):
        by_hand.swap(tournament.rounds.get(), ann, bob)


def test_a_side_game_is_rated_outside_the_standings_even_between_paired_players(pool):
    tournament = events.begin(pool, 2)

    sides = {"white": build.player("Bob"), "black": build.player("Ann")}
    game = Game(pool=pool, result="1-0", played_on=build.DAY, **sides)
    results.add_game(tournament, game, Answers())

    assert events.points(tournament) == {"Ann": 0, "Bob": 0}
    assert build.ratings(pool)["Bob"] > 1950


@pytest.mark.parametrize(("ratings_only", "winner"), [(False, "Cyd"), (True, "Ann")])
def test_a_late_correction_is_noted_and_leaves_the_pairings(pool, ratings_only, winner):
    tournament = events.begin(pool, 4)
    events.finish_round(tournament)
    events.pair(tournament)
    paired = events.pairings(tournament)

    events.record(events.board(tournament, "Ann", "Cyd"), "0-1", ratings_only=ratings_only)

    (note,) = Standings(chart_of(tournament)).notes
    assert ("for ratings only" in note.text) == ratings_only
    assert events.points(tournament)[winner] == 1
    assert build.ratings(pool)["Cyd"] > 1900
    assert events.pairings(tournament) == paired


def test_games_move_with_their_rounds_date(pool):
    tournament = events.begin(pool, 2)
    events.finish_round(tournament)

    lifecycle.move_round(tournament, 1, date(2025, 3, 11))

    assert pool.games.get().played_on == date(2025, 3, 11)


def test_performance_and_rating_change(pool):
    tournament = events.begin(pool, 4)
    events.finish_round(tournament)
    events.pair(tournament)
    events.finish_round(tournament, "1/2")
    earned = build.ratings(pool)["Ann"] - 2000
    build.game(pool, "Ann", "0-1", "Dee")

    ann = next(ln for ln in Standings(chart_of(tournament)).lines if ln.entry.number == 1)

    # She beat 1900 and drew with 1850.
    assert (ann.values["performance"], ann.values["rating_change"]) == (1875 + 200, earned)
