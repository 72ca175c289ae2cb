"""The games of a TRF file, each of which stands on both of its players' lines."""

import datetime as dt
from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.reading import limits
from games.reading.errors import DateOrderUnclear
from games.reading.game_dates import by_date
from games.reading.records import (
    FileFormat,
    GameRow,
    Layout,
    Note,
    NoteKind,
    Options,
    Person,
    Problem,
    RawRow,
    Reading,
)
from games.reading.text import lines
from games.reading.trf import UNFINISHED, UNREADABLE, Entrant, TournamentFile, parse_trf
from games.results import Result

# White's code and Black's give the result, and whether it is rated.
_RESULTS = {
    "10": (Result.WHITE, True),
    "==": (Result.DRAW, True),
    "01": (Result.BLACK, True),
    "WL": (Result.WHITE, False),
    "DD": (Result.DRAW, False),
    "LW": (Result.BLACK, False),
    "+-": (Result.WHITE_FORFEIT_WIN, False),
    "-+": (Result.BLACK_FORFEIT_WIN, False),
    "--": (Result.DOUBLE_FORFEIT, False),
    "00": (Result.DOUBLE_FORFEIT, False),
    "LL": (Result.DOUBLE_FORFEIT, False),
}
_LINES_SHOWN = 20


def read_trf(text: str, encoding: str, options: Options) -> Reading:
    limits.check_lines(text)
    all_lines = lines(text)
    tournament = parse_trf(text, options.date_order)
    orders = list(tournament.date_orders)
    layout = Layout(
        FileFormat.TRF,
        encoding,
        roles=(None,),
        date_order=orders[0] if len(orders) == 1 else None,
        sample=tuple(RawRow(n, (line,)) for n, line in enumerate(all_lines[:_LINES_SHOWN], 1)),
    )
    if len(orders) > 1:
        raise DateOrderUnclear(tournament.start_text, orders, layout)
    found = list(_rounds(tournament, options))
    return Reading(
        layout,
        games=by_date([item for item in found if isinstance(item, GameRow)]),
        problems=tuple(item for item in found if isinstance(item, Problem)),
        notes=tuple(item for item in found if isinstance(item, Note)),
        warnings=tournament.warnings,
        tournament=tournament,
    )


def _rounds(tournament: TournamentFile, options: Options) -> Iterator[GameRow | Problem | Note]:
    players = {player.number: player for player in tournament.players}
    paired = tournament.rounds_paired
    date = tournament.start or next(filter(None, tournament.round_dates), tournament.end)
    for index, round_date in enumerate(tournament.round_dates):
        date = round_date or date
        for player in tournament.players:
            if index >= len(player.cells):
                continue
            cell = player.cells[index]
            where = {"round": index + 1, "name": player.name}
            other = players.get(cell.opponent or 0)
            if cell.code == UNREADABLE:
                yield Problem(player.line, _("Round %(round)d of %(name)s cannot be read.") % where)
            elif not cell.opponent:
                if index < paired:
                    yield _unpaired(player, index)
            elif not other or other is player or other.cells[index].opponent != player.number:
                cause = _("In round %(round)d, the opponent of %(name)s has no such game.")
                yield Problem(player.line, cause % where, str(cell.opponent))
            elif _has_white(player, other, index):
                yield _game(player, other, index, tournament.name, date, options)


def _has_white(player: Entrant, other: Entrant, index: int) -> bool:
    """Where no colour is given, as in a forfeit, the lower number stands first."""
    claim = {"w": 0, None: 1, "b": 2}
    mine, theirs = claim[player.cells[index].colour], claim[other.cells[index].colour]
    return (mine, player.number) < (theirs, other.number)


def _game(
    white: Entrant, black: Entrant, index: int, event: str, date: dt.date | None, options: Options
) -> GameRow | Problem | Note:
    codes = white.cells[index].code + black.cells[index].code
    where = {"round": index + 1, "white": white.name, "black": black.name}
    if codes == UNFINISHED * 2:
        text = _("Round %(round)d: %(white)s – %(black)s has no result yet.")
        return Note(white.line, NoteKind.UNFINISHED, text % where)
    if codes not in _RESULTS:
        cause = _("In round %(round)d, the results of %(white)s and %(black)s do not agree.")
        return Problem(white.line, cause % where, " ".join(codes))
    for player in (white, black):
        if not player.name:
            return Problem(player.line, _("A player's name is missing."))
    result, rated = _RESULTS[codes]
    date = white.cells[index].played_on or date
    return GameRow(
        row=white.line,
        white=Person(white.name, fide_id=white.fide_id, number=white.number),
        black=Person(black.name, fide_id=black.fide_id, number=black.number),
        result=result,
        rated=rated,
        date=date or options.default_date,
        original_date=date.isoformat() if date else "",
        round=index + 1,
        event=event,
        white_rating=white.rating,
        black_rating=black.rating,
    )


def _unpaired(player: Entrant, index: int) -> Note:
    where = {"round": index + 1, "name": player.name}
    if player.cells[index].points:
        return Note(player.line, NoteKind.BYE, _("Round %(round)d: %(name)s had a bye.") % where)
    return Note(player.line, NoteKind.ABSENCE, _("Round %(round)d: %(name)s was absent.") % where)
