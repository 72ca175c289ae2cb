"""Writing a team's match cards. A board with two names and a result is an ordinary game."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass
from datetime import date

from django.core.exceptions import ValidationError
from django.db.models import ProtectedError, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import guests
from games.entry import record_games
from games.models import Game
from games.repeats import Answers, games_like
from games.results import Result, mirrored
from games.scoring import WHITE_SCORE
from players.models import Player
from pools.models import Pool
from pools.roster import enrol

from . import duty, entries
from .following import watch_table
from .format import changing
from .models import Match, MatchBoard, Tournament

OUR_DEFAULTS = (Result.BLACK_FORFEIT_WIN, Result.DOUBLE_FORFEIT)


@dataclass(frozen=True)
class CardLine:
    """What is written on one board of a card. The result has our side first."""

    player: Player | None = None
    guest_name: str = ""
    guest_rating: int | None = None
    federation_id: str = ""
    result: str = ""


def boards_of(tournament: Tournament) -> QuerySet[MatchBoard]:
    boards = MatchBoard.objects.filter(match__tournament=tournament)
    return boards.select_related("match__tournament", "player", "guest", "game")


def save_card(
    match: Match,
    lines: Mapping[int, CardLine],
    answers: Answers | None = None,
    show_names: bool | None = None,
) -> None:
    """By board number. Raises Undecided if the pool may have one of the games already."""
    tournament, pool = match.tournament, match.tournament.pool
    with _changing_cards(tournament):
        was = tournament.matches.filter(pk=match.pk or 0).first() or match
        stored = {board.number: board for board in boards_of(tournament).filter(match=was.pk or 0)}
        unseated = [board.guest for board in stored.values()]
        match.save()
        boards, told = [], {}
        for number, line in lines.items():
            board = stored.get(number) or MatchBoard(match=match, number=number)
            if game := _fill(board, line, match, was):
                told[board.number] = game
            boards.append(board)
        _refuse_two_boards(boards)
        _store(pool, boards, told, answers or Answers())
        for board in boards:
            if board.guest and board.guest.guest and show_names is not None:
                guests.show_name(board.guest, show_names)
        _forget(unseated)


def enter_result(board: MatchBoard, result: str, version: str) -> None:
    """The one-tap way. `version` is the board's as the organizer saw it."""
    if board.result == result:
        # A second tap, or two organizers who agree.
        return
    if board.version != version:
        text = _("Someone else has changed board %(board)d. Nothing was saved.")
        raise ValidationError(text, params={"board": board.number})
    guest = board.guest or Player()
    line = CardLine(board.player, guest.name, board.guest_rating, guest.federation_id, result)
    if problem := fault_in(line, board.match.day):
        raise ValidationError(problem)
    save_card(board.match, {board.number: line})


def fault_in(line: CardLine, day: date | None) -> str:
    if line.result and day and day > timezone.localdate():
        return _("A match with results cannot be in the future.")
    if line.result in WHITE_SCORE and not (line.player and line.guest_name):
        return _("A game that was played needs both names. For an empty seat, choose a default.")
    if (line.guest_rating or line.federation_id) and not line.guest_name:
        return _("Give their player's name too.")
    return ""


def delete_match(match: Match) -> None:
    """Its games are voided."""
    with _changing_cards(match.tournament):
        boards = list(boards_of(match.tournament).filter(match=match))
        for board in boards:
            _void(board)
        Match.objects.filter(pk=match.pk).delete()
        _forget([board.guest for board in boards])


def follow_games(tournament: Tournament, since: date) -> None:
    """A game corrected on its own page, moved to a namesake or restored corrects its card."""
    moved = set()
    for board in boards_of(tournament).filter(game__played_on__gte=since):
        if game := board.counted_game:
            sides = [game.white_id, game.black_id]
            ours, theirs = sides if board.has_white else sides[::-1]
            now = ours, theirs, game.guest_rating, ""
            if now != (board.player_id, board.guest_id, board.guest_rating, board.walkover):
                moved |= {(board.match.day, pk) for pk in {board.player_id, ours} if pk}
                board.player_id, board.guest_id, board.guest_rating, board.walkover = now
                board.save()
    _enter_players(tournament)
    if moved:
        duty.reconsider(tournament.pool, moved)


@contextmanager
def _changing_cards(tournament: Tournament) -> Iterator[None]:
    def seats() -> set[tuple[date, int]]:
        came = (board for board in boards_of(tournament) if board.result not in OUR_DEFAULTS)
        return {(board.match.day, board.player_id) for board in came if board.player_id}

    with changing(tournament):
        watch_table(tournament)
        before = seats()
        yield
        _enter_players(tournament)
        duty.reconsider(tournament.pool, before ^ seats())


def _enter_players(tournament: Tournament) -> None:
    seated = Player.objects.filter(match_boards__match__tournament=tournament)
    if new := list(seated.exclude(pk__in=tournament.entries.values("player")).distinct()):
        entries.enter(tournament, new)


def _fill(board: MatchBoard, line: CardLine, match: Match, was: Match) -> Game | None:
    """Returns its game as it should be, unsaved. What was set on the game's own page stays."""
    pool, old = match.tournament.pool, board.counted_game
    has_white = board.has_white
    if match.has_white(1) != was.has_white(1):
        has_white = match.has_white(board.number)
    board.player = line.player and enrol(pool, line.player)
    board.guest = _guest(pool, line, board.guest)
    board.guest_rating = line.guest_rating or None
    if not (line.result and board.player and board.guest):
        _void(board)
        board.walkover = line.result
        return None

    # A voided game is brought back, so that restoring it later cannot count it twice.
    game = copy(board.game) if board.game and board.game.pool_id == pool.pk else Game(pool=pool)
    if not old or old.played_on == was.day:
        game.played_on = match.day
    if not old or match.rated != was.rated or (old.guest_id and not old.guest_rating):
        game.rated = match.rated
    if not old:
        game.event = match.tournament.own_event()
    sides = [board.player, board.guest]
    game.white, game.black = sides if has_white else sides[::-1]
    game.result = line.result if has_white else mirrored(line.result)
    # Unless it has been corrected to a game between two members.
    if not old or old.guest_id:
        game.guest = board.guest
        game.rated &= bool(board.guest_rating)
    game.guest_rating, game.voided, board.walkover = board.guest_rating, False, ""
    return game


def _guest(pool: Pool, line: CardLine, seated: Player | None) -> Player | None:
    if not line.guest_name:
        return None
    guest = guests.find_guest(pool, line.guest_name, line.federation_id, seated)
    # A returning guest keeps their id without its being typed again.
    if guest.federation_id != line.federation_id and (line.federation_id or guest == seated):
        guest.federation_id = line.federation_id
        guest.save()
    return enrol(pool, guest)


def _refuse_two_boards(boards: list[MatchBoard]) -> None:
    seated = [player for board in boards for player in (board.player, board.guest) if player]
    if twice := next((player for player in seated if seated.count(player) > 1), None):
        raise ValidationError(_("%(name)s is on this card twice."), params={"name": twice.name})


def _store(pool: Pool, boards: list[MatchBoard], told: dict[int, Game], answers: Answers) -> None:
    new = [board for board in boards if board.number in told and not board.counted_game]
    loose = pool.games.filter(board=None, match_board=None)
    games = [told.pop(board.number) for board in new]
    found = record_games(games, lambda game: games_like(game, loose), answers)
    for board, game, stored in zip(new, games, found, strict=True):
        if stored is not game:
            # Entered some other way, it turns out to be this board's.
            stored.event, stored.guest_rating = game.event, game.guest_rating
            stored.rated = game.rated
            stored.save()
        board.game = stored
    for board in boards:
        if (corrected := told.get(board.number)) and _facts(corrected) != _facts(board.game):
            corrected.save()
        if board.pk or not board.is_blank:
            board.save()


def _facts(game: Game | None) -> list[object]:
    return [getattr(game, field.attname) for field in Game._meta.concrete_fields]


def _void(board: MatchBoard) -> None:
    if game := board.counted_game:
        game.voided = True
        game.save()


def _forget(players: list[Player | None]) -> None:
    """A guest who was only ever a slip of the pen."""
    ids = [player.pk for player in players if player]
    for guest in Player.objects.filter(pk__in=ids, guest=True, merges=None, erased_names=None):
        with suppress(ProtectedError):
            guest.delete()
