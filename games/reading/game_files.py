"""Reading a file of games, whatever its format."""

from django.utils.translation import gettext as _

from games.reading import limits
from games.reading.decoding import decode
from games.reading.errors import ReadError
from games.reading.game_columns import label_games
from games.reading.game_rows import read_rows
from games.reading.pgn import looks_like_pgn, pgn_table
from games.reading.records import NoteKind, Options, Reading
from games.reading.tables import best_table, text_tables, workbook_tables
from games.reading.trf import looks_like_trf
from games.reading.trf_games import read_trf
from games.reading.workbooks import is_workbook


def read_games(data: bytes, options: Options | None = None) -> Reading:
    """Raises ReadError, or a kind of it that asks a question, if no row can be read."""
    limits.check_size(data)
    reading = _read(data, options or Options())
    only_text = all(note.kind is NoteKind.TEXT for note in reading.notes)
    if only_text and not (
        reading.games
        or reading.absences
        or reading.adjustments
        or reading.problems
        or reading.tournament
    ):
        raise ReadError(_("The file has no games."), reading.layout)
    return reading


def _read(data: bytes, options: Options) -> Reading:
    if is_workbook(data):
        tables = workbook_tables(data, options)
    else:
        text, encoding = decode(data, options)
        if looks_like_pgn(text):
            return read_rows(pgn_table(text, encoding), options)
        if looks_like_trf(text):
            return read_trf(text, encoding, options)
        tables = text_tables(text, encoding, options)
    return read_rows(best_table(tables, lambda table: label_games(table, options)), options)
