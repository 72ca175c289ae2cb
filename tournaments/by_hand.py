"""Changing the latest round by hand."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from pools.systems.words import say

from . import lifecycle
from .format import Format, changing
from .models import Board, Bye, Entry, Round


def movable(chart: Format) -> list[Entry]:
    """Those who have no result in the latest round, and are not still playing an earlier game."""
    fixed = [board for board in chart.boards_in(chart.rounds_paired) if not board.is_open]
    if chart.rounds_overlap:
        fixed += [board for board in chart.open_boards if board.round != chart.current_round]
    staying = {entry for board in fixed for entry in board.sides}
    gone = {entry for entry in chart.entries if entry.withdrawn and not board_of(chart, entry)}
    return [entry for entry in chart.entries if entry not in staying | gone]


def board_of(chart: Format, entry: Entry) -> Board | None:
    return next((b for b in chart.boards_in(chart.rounds_paired) if entry in b.sides), None)


def swap(round_: Round, one: Entry, other: Entry) -> None:
    """Each takes the other's seat or bye. Two on one board change colours."""
    with _rearranging(round_, one, other) as chart:
        _swap(chart, one, other)


def pair(round_: Round, white: Entry, black: Entry) -> None:
    """Seats these two together. If both had opponents, those now play each other."""
    with _rearranging(round_, white, black) as chart:
        board = board_of(chart, white) or board_of(chart, black)
        if board is None:
            lifecycle.add_boards(round_, [(white, black)])
            return
        if white not in board.sides or black not in board.sides:
            incoming = black if white in board.sides else white
            _swap(chart, incoming, board.black if board.white in (white, black) else board.white)
        Board.objects.filter(pk=board.pk).update(white=white, black=black, game=None)


def unpair(round_: Round, entry: Entry) -> None:
    """Removes the player's board, or their bye."""
    with _rearranging(round_, entry) as chart:
        _unseat(chart, entry)


def give_bye(round_: Round, entry: Entry) -> None:
    with _rearranging(round_, entry) as chart:
        _unseat(chart, entry)
        entry.byes.create(round=round_.number, outcome=chart.rest)


def _unseat(chart: Format, entry: Entry) -> None:
    if board := board_of(chart, entry):
        board.delete()
    entry.byes.filter(round=chart.rounds_paired).delete()


def _swap(chart: Format, one: Entry, other: Entry) -> None:
    instead = {one: other, other: one}
    for board in {board_of(chart, one), board_of(chart, other)}:
        if board:
            white, black = (instead.get(entry, entry) for entry in board.sides)
            seats = Board.objects.filter(pk=board.pk)
            seats.update(white=white, black=black, game=None, postponed=False, earlier_result="")
    # A bye that the pairing gave goes with the seat. One that a player asked for just lapses.
    byes = [bye for bye in chart.byes_in(chart.rounds_paired) if bye.entry in instead]
    Bye.objects.filter(pk__in=[bye.pk for bye in byes]).delete()
    for bye in byes:
        if bye.outcome == chart.rest:
            instead[bye.entry].byes.create(round=bye.round, outcome=bye.outcome)


@contextmanager
def _rearranging(round_: Round, *moved: Entry) -> Iterator[Format]:
    with changing(round_.tournament) as chart:
        if round_ != chart.current_round or chart.any_order:
            raise ValidationError(_("Only the latest round can be changed by hand."))
        if len(set(moved)) < len(moved):
            raise ValidationError(_("Choose two different players."))
        if not set(moved) <= set(movable(chart)):
            raise ValidationError(_("A player whose game has a result cannot be moved."))
        yield chart
        if chart.is_competition:
            chart.log(say("round {number} changed by hand", number=round_.number))
