"""A tap fills an empty board. If it would do anything else, it waits for an organizer."""

from datetime import date, timedelta

from django.core import signing
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from games import ledger
from games.entry import record_games
from games.identity.models import Merge
from games.models import Reason
from games.repeats import Answers, Undecided, games_like
from games.results import mirrored
from games.scores import turned
from games.scoring import NOTATION
from players.models import Player
from pools.models import Pool
from tournaments import results
from tournaments.format import chart_of
from tournaments.models import Board, Tap

from .passes import REMEMBERED

UNDO_WITHIN = timedelta(minutes=5)
MOST_WAITING = 500
SALT = "tap"


def seal(board: Board) -> str:
    """The pairing and date as the page shows them, signed, for a tap to carry."""
    players = [entry.player_id for entry in board.sides]
    pool, day = board.round.tournament.pool_id, results.usual_day(board).isoformat()
    return signing.Signer(salt=SALT).sign_object([pool, board.pk, *players, day, board.version])


def unseal(sealed: str) -> Tap:
    """Unsaved, with the board's version as it was shown."""
    try:
        pool, board, *players, day, version = signing.Signer(salt=SALT).unsign_object(sealed)
        white, black = map(_player, players)
        tap = Tap(pool=Pool.objects.get(pk=pool), board=board, white=white, black=black)
    except (signing.BadSignature, Pool.DoesNotExist, Player.DoesNotExist):
        raise ValidationError(_("That board is not known here. Tell an organizer.")) from None
    tap.day, tap.version = date.fromisoformat(day), version
    return tap


def receive(tap: Tap, in_time: bool, reason: str, undoes: str) -> Tap:
    """Returns it as it was stored, the first time. One with no result `undoes` that key's."""
    if known := Tap.objects.filter(key=tap.key).first():
        return known
    Tap.objects.filter(doubt="", at__lt=timezone.now() - REMEMBERED).delete()
    shown, tap.version = tap.version, ""
    board = board_of(tap)
    if not tap.result:
        first = tap.pool.taps.filter(key=undoes, board=tap.board).first()
        if first is None or not first.version:
            # It changed nothing, so all that is left of it is a question for the organizer.
            tap.pool.taps.filter(key=undoes, board=tap.board).update(doubt="")
            return tap
        fits = board and board.version == first.version and _is_undoable(board, first)
    elif board and board.result == _as_seated(tap, board)[0]:
        return tap
    else:
        taken_back = tap.pool.taps.filter(board=tap.board, result="").values_list("version")
        fits = (
            board and board.is_open and (board.version == shown or (board.version,) in taken_back)
        )
    if not (board and fits):
        tap.doubt = Tap.Doubt.CHANGED
    elif not in_time:
        tap.doubt = Tap.Doubt.LATE
    else:
        _attempt(tap, board, reason)
    if tap.doubt and tap.pool.taps.held().count() >= MOST_WAITING:
        raise ValidationError(_("Too many results are waiting for an organizer. Tell one."))
    tap.save()
    return tap


def use(tap: Tap, answers: Answers) -> None:
    """An organizer's decision. Without its board, it is a game like any other in the pool."""
    reason = Reason.TAPPED
    if board := board_of(tap):
        _enter(tap, board, reason, answers)
    elif tap.result:
        (game := tap.game).change_reason = reason
        game.full_clean()
        record_games([game], lambda new: games_like(new, tap.pool.games.all()), answers)
    dismiss(tap)


def dismiss(tap: Tap) -> None:
    tap.doubt = ""
    tap.save()


def board_of(tap: Tap) -> Board | None:
    """Unless it is gone, or has other players now."""
    boards = Board.objects.filter(pk=tap.board, round__tournament__pool=tap.pool_id)
    theirs = boards.of(tap.white_id).of(tap.black_id)
    return theirs.select_related("round__tournament", "white", "black", "game").first()


def counted_now(tap: Tap, board: Board | None) -> str:
    """Its board's result, if it has one, with the sides as the tap has them."""
    if board is None or board.is_open:
        return ""
    return NOTATION[mirrored(board.result) if _is_turned(tap, board) else board.result]


def _player(pk: int) -> Player:
    merge = Merge.objects.filter(merged_id=pk).first()
    return merge.kept if merge else Player.objects.get(pk=pk)


def _is_turned(tap: Tap, board: Board) -> bool:
    return board.sides[0].player_id != tap.white_id


def _as_seated(tap: Tap, board: Board) -> tuple[str, str]:
    if _is_turned(tap, board):
        return mirrored(tap.result), turned(tap.score)
    return tap.result, tap.score


def _is_undoable(board: Board, first: Tap) -> bool:
    chart = chart_of(board.round.tournament)
    is_relied_on = chart.paired_by_points and board.round != chart.current_round
    return timezone.now() - first.at < UNDO_WITHIN and not is_relied_on


def _attempt(tap: Tap, board: Board, reason: str) -> None:
    try:
        with ledger.batch(tap.pool):
            _enter(tap, board, reason, Answers())
    except Undecided:
        tap.doubt = Tap.Doubt.KNOWN
    except ValidationError:
        tap.doubt = Tap.Doubt.REFUSED
    else:
        tap.version = left.version if (left := board_of(tap)) else ""


def _enter(tap: Tap, board: Board, reason: str, answers: Answers) -> None:
    (result, score), game = _as_seated(tap, board), board.counted_game
    day, rated = (game.played_on, game.rated) if game else (tap.day, None)
    told = results.BoardResult(result, day, rated, board.is_reversed, reason=reason, score=score)
    results.record(board, told, answers)
