"""Entering and correcting a board's result, which is an ordinary game in the pool."""

from copy import copy
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.entry import record_games
from games.forms.results import ResultField
from games.models import Game
from games.repeats import Answers, games_like
from games.scoring import NOTATION, WHITE_SCORE
from pools.models import Pool

from .format import Format, changing
from .models import SIDE_GAME, Board, Tournament


class StaleBoard(ValidationError):
    def __init__(self, board: Board) -> None:
        if board.result:
            cause = _(
                "Someone else has entered %(result)s on board %(board)d. Yours was not saved."
            )
        else:
            cause = _("Someone else has changed board %(board)d. Nothing was saved.")
        params = {"board": board.number, "result": NOTATION.get(board.result)}
        super().__init__(cause, code="stale", params=params)


@dataclass(frozen=True)
class BoardResult:
    """All that can be said of a board. No result means that it is still to be played."""

    result: str
    day: date
    # None leaves it to the format.
    rated: bool | None = None
    colours_reversed: bool = False
    postponed: bool = False
    ratings_only: bool = False
    reason: str = ""
    score: str = ""


def usual_day(board: Board) -> date:
    """When a board's game was played, unless the organizer says otherwise."""
    if game := board.counted_game:
        return game.played_on
    today = timezone.localdate()
    planned = board.day if board.round.tournament.format.any_order else board.round.day
    return today if board.postponed else min(planned or today, today)


def read_tap(pool: Pool, sent: str | None) -> tuple[str, str]:
    """Its result and score."""
    result, rated, score = ResultField(pool).clean(sent)
    if result not in WHITE_SCORE or not rated:
        raise ValidationError(_("Choose a result."))
    return result, score


def enter_result(
    board: Board,
    result: str,
    version: str | None = None,
    answers: Answers | None = None,
    score: str = "",
    day: date | None = None,
) -> None:
    """The one-tap way. `version` is the board's as the organizer saw it, by default `board`'s."""
    version = version or board.version
    with changing(board.round.tournament) as chart:
        current = _current(chart, board)
        same_players = version.startswith(f"{current.white_id}.{current.black_id}.")
        game = current.counted_game
        is_known = current.result == result and score in ("", game and game.score)
        if same_players and is_known and not current.is_reversed:
            # A second tap, or two organizers who agree.
            return
        rated = game.rated if game else None
        played_on = day if day and not game else usual_day(current)
        told = BoardResult(result, played_on, rated, current.is_reversed, score=score)
        _apply(chart, current, told, version, answers or Answers(), is_tap=True)


def record(board: Board, told: BoardResult, answers: Answers | None = None) -> None:
    """Like `enter_result`, it raises Undecided if the pool may have the game already."""
    with changing(board.round.tournament) as chart:
        _apply(chart, _current(chart, board), told, board.version, answers or Answers())


def add_game(tournament: Tournament, game: Game, answers: Answers) -> Game:
    """One that was not paired. Unless the format takes any game, it is outside the standings."""
    with changing(tournament) as chart:
        game.event = chart.tournament.own_event()
        game.round = "" if chart.takes_any_game else SIDE_GAME
        among = chart.pool.games.all()
        [stored] = record_games([game], lambda new: games_like(new, among), answers)
        if chart.takes_any_game and stored.event is None:
            stored.event = game.event
            stored.save()
        return stored


def fill_board(instance: Game, created: bool, raw: bool, **kwargs: Any) -> None:
    """A new game of a tournament's event, wherever it was entered, is its players' open board."""
    game = instance
    if raw or not created or not game.event_id:
        return
    boards = Board.objects.open().filter(round__tournament__event=game.event_id)
    theirs = [
        board
        for board in boards.of(game.white_id).of(game.black_id).select_related("round", "white")
        if game.round in ("", str(board.round.number))
    ]
    if board := min(theirs, key=lambda b: b.white.player_id != game.white_id, default=None):
        Board.objects.filter(pk=board.pk).update(game=game, postponed=False)


def _current(chart: Format, board: Board) -> Board:
    if (current := chart.board(board.pk)) is None:
        raise ValidationError(_("That board is no longer paired. Nothing was saved."))
    return current


def _apply(
    chart: Format,
    board: Board,
    told: BoardResult,
    version: str,
    answers: Answers,
    is_tap: bool = False,
) -> None:
    if board.version != version:
        raise StaleBoard(board)
    counted, game, sides = board.turned(board.result), board.counted_game, board.sides
    board.ratings_only = told.ratings_only and bool(counted)
    # A second tap mends a slip just made, whatever the date of the round.
    is_late = not is_tap and game is not None and game.played_on < timezone.localdate()
    if board.ratings_only or (is_late and not board.earlier_result):
        board.earlier_result = counted
    board.postponed = told.postponed and not told.result

    if told.result:
        board.game = _save_game(chart, board, told, answers)
    elif game:
        game.voided, game.change_reason = True, told.reason
        game.save()
    elif told.colours_reversed and not board.earlier_result:
        board.white, board.black = board.black, board.white
    board.save()
    if board.sides != sides:
        chart.colours_changed(board)


def _save_game(chart: Format, board: Board, told: BoardResult, answers: Answers) -> Game:
    """A voided game is brought back, so that restoring it later cannot count it twice."""
    game, is_correction = copy(board.game), board.counted_game is not None
    if game is None or game.pool_id != chart.pool.pk:
        game = Game(pool=chart.pool, event=chart.tournament.own_event())
        game.round = str(board.round.number)
    white, black = board.white.player, board.black.player
    game.white, game.black = (black, white) if told.colours_reversed else (white, black)
    game.result, game.score, game.played_on = told.result, told.score, told.day
    game.rated = chart.rates(board) if told.rated is None else told.rated
    game.voided, game.change_reason = False, told.reason
    if is_correction:
        game.save()
        return game
    # Two boards of one tournament, or on two days, are two games.
    elsewhere = Q(played_on=told.day) & ~Q(board__round__tournament=chart.tournament)
    among = chart.pool.games.filter(Q(board=None) | elsewhere)
    [stored] = record_games([game], lambda new: games_like(new, among, board.round.day), answers)
    return stored if stored is game else _adopt(chart, board, stored)


def _adopt(chart: Format, board: Board, game: Game) -> Game:
    """A game that was entered some other way turns out to be this board's."""
    if taken := Board.objects.filter(game=game).first():
        raise ValidationError(_("That game has a board already: %s. Nothing was saved.") % taken)
    game.event, game.round = chart.tournament.own_event(), str(board.round.number)
    game.save()
    return game
