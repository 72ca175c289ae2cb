"""Telling the rows that were never meant as games from games that cannot be read."""

import re
from collections.abc import Sequence

from games.reading.cells import is_decoration, is_total
from games.reading.column_values import is_day
from games.reading.headings import heading_roles
from games.reading.outcomes import ABSENCE_WORDS, BYE_WORDS
from games.reading.records import NoteKind
from games.reading.roles import Role
from games.reading.row_results import ResultCells
from games.reading.text import clean_text, phrase, vocabulary, words

_ABOUT_THE_FILE = vocabulary(
    "export, exported, generated, created, printed, updated, modified, saved, downloaded, report, "
    "as, since, until, stand, erstellt, exporté, exportado"
)
_HOLDS_A_GAME = re.compile(
    r"(?<![\d/.-])[\d½]{1,2} ?[-–:] ?[\d½]{1,2}(?![\d.-])|1/2\b|[;,|].*[;,|]|\+[/:]?-|-[/:]?\+"
)


def other_than_a_game(
    cells: list[str], names: Sequence[str], outcome: ResultCells
) -> NoteKind | None:
    names = [clean_text(name) for name in names]
    remarks = () if all(names) else (outcome.remark,)
    labels = {phrase(text) for text in (*names, outcome.result, outcome.winner, *remarks)}
    if labels & BYE_WORDS:
        return NoteKind.BYE
    if labels & ABSENCE_WORDS:
        return NoteKind.ABSENCE
    if is_decoration(cells):
        return NoteKind.TEXT
    if is_total(cells) and not all(any(map(str.isalpha, name)) for name in names):
        return NoteKind.TEXT
    if text := _lone_cell(cells):
        return NoteKind.TEXT if date_heading(cells) or not _HOLDS_A_GAME.search(text) else None
    if outcome.result.strip() == "*":
        return NoteKind.UNFINISHED
    if not any(names) and not any(map(phrase, outcome)):  # dates or formulas filled in ahead
        return NoteKind.TEXT
    return None


def date_heading(cells: Sequence[str]) -> str:
    """The date, if it has a row to itself."""
    text = _lone_cell(cells)
    return text if is_day(text) and not _ABOUT_THE_FILE & set(words(text)) else ""


def round_heading(cells: Sequence[str]) -> str:
    """The 3 of a row that says only "Round 3"."""
    match words(_lone_cell(cells)):
        case [word, number, *_rest] if Role.ROUND in heading_roles((word,)):
            return number
    return ""


def _lone_cell(cells: Sequence[str]) -> str:
    filled = [text for cell in cells if (text := clean_text(cell))]
    return filled[0] if len(filled) == 1 else ""
