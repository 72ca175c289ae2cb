"""A tournament's games and players can be changed from outside it."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.entry import named_event
from games.identity import merging, moving
from games.models import Game
from games.repeats import Answers
from members import boards
from tests import build
from tests.tournaments import events
from tournaments import entries, lifecycle, results
from tournaments.format import chart_of
from tournaments.formats import club_night
from tournaments.models import Board, Tournament
from tournaments.standings import Standings


@pytest.fixture
def tournament(pool):
    """Ann has beaten Cyd, Dee has beaten Bob, and round 2 is paired."""
    tournament = events.begin(pool, 4)
    events.finish_round(tournament)
    events.pair(tournament)
    return tournament


def change(game, **values):
    for name, value in values.items():
        setattr(game, name, value)
    game.save()


def test_a_game_corrected_on_its_own_page_changes_the_standings_and_is_noted(pool, tournament):
    change(pool.games.first(), result="1/2")

    assert events.points(tournament) == {"Dee": 1, "Ann": 0.5, "Cyd": 0.5, "Bob": 0}
    assert "from 1–0 to ½–½" in Standings(chart_of(tournament)).notes[0].text


def test_swapping_a_games_colours_changes_no_score(pool, tournament):
    game = pool.games.first()
    change(game, white=game.black, black=game.white, result="0-1")

    assert events.points(tournament)["Ann"] == 1
    assert Standings(chart_of(tournament)).notes == []


@pytest.mark.parametrize(
    "remove",
    [
        lambda game: change(game, voided=True),
        lambda game: change(game, pool=build.pool("other"), event=None),
        Game.delete,
    ],
)
def test_a_board_whose_game_is_gone_is_open_again(pool, tournament, remove):
    remove(pool.games.first())
    board = events.board(tournament, "Ann", "Cyd")
    assert board.is_open
    assert board in Board.objects.open()

    results.enter_result(board, "0-1")

    assert events.points(tournament)["Cyd"] == 1
    assert pool.games.count() == 2


def test_a_game_entered_under_the_tournaments_name_fills_its_board(pool, tournament):
    ann, dee = build.player("Ann"), build.player("Dee")

    build.game(pool, dee, "1-0", ann)
    assert events.points(tournament)["Ann"] == 1
    build.game(pool, ann, "1-0", dee, event=named_event(pool, "open"))
    assert events.points(tournament)["Ann"] == 2


def test_a_member_reports_on_their_own_board(pool, tournament):
    ann = build.player("Ann")
    (board,) = boards.to_play(ann)
    assert (board.title, board.white.name, board.day) == ("Open, round 2", "Dee", build.DAY)

    told = Game(white=ann, result="1-0", played_on=build.DAY)
    game = boards.record(board, told, Answers())

    assert (game.white, events.points(tournament)["Ann"], boards.to_play(ann)) == (ann, 2, [])


def test_an_old_club_nights_unplayed_board_is_not_left_with_a_member(pool):
    ann, _bob = players = events.members(pool, 2)
    for day in (build.DAY, timezone.localdate()):
        night = club_night.open_night(pool, day)
        entries.change_players(night, players)
        club_night.pair_next_game(night, 1)

    assert [board.day for board in boards.to_play(ann)] == [timezone.localdate()]


def test_two_who_played_in_one_round_cannot_be_merged(tournament):
    with pytest.raises(ValidationError, match="two people"):
        merging.merge(build.player("Ann"), build.player("Bob"))


def test_someone_entered_again_under_another_spelling_becomes_one_entry(pool, tournament):
    events.finish_round(tournament, "1/2")
    ann, anne = build.player("Ann"), build.member(pool, "Anne")
    entries.withdraw(tournament, [ann])
    entries.enter(tournament, [anne])
    events.pair(tournament, method="nearest")

    before = chart_of(tournament).crosstable

    merging.merge(ann, anne)

    chart = chart_of(tournament)
    assert [entry.player.name for entry in chart.active] == ["Ann", "Bob", "Cyd", "Dee"]
    assert len(chart.boards_of(events.entry(tournament, "Ann"))) == 3

    merging.undo(ann.merges.get())
    assert chart_of(tournament).crosstable == before


def test_an_entry_brought_back_by_undoing_a_merge_shares_its_number_with_nobody(pool, tournament):
    ann, anne = build.player("Ann"), build.member(pool, "Anne", rating=1000)
    entries.enter(tournament, [anne])
    merging.merge(ann, anne)
    entries.enter(tournament, [build.member(pool, "Zed", rating=900)])

    merging.undo(ann.merges.get())

    assert set(events.points(tournament)) == {"Ann", "Anne", "Bob", "Cyd", "Dee", "Zed"}


def test_an_entry_follows_its_games_to_a_namesake(pool, tournament):
    games, other = [pool.games.first().pk], build.member(pool, "Ann B")

    moving.move_games(pool, games, build.player("Ann"), other)

    assert tournament.entries.first().player == other


def test_deleting_a_tournament_keeps_its_games_rated(pool, tournament):
    before = build.ratings(pool)
    lifecycle.delete(tournament)
    assert (pool.games.count(), build.ratings(pool)) == (2, before)


def test_a_pool_can_be_deleted_after_its_games(pool, tournament):
    pool.games.all().delete()
    pool.delete()
    assert not Tournament.objects.exists()
