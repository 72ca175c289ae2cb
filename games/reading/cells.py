"""Names, numbers and yes-or-no answers as people type them."""

import math
import re
import unicodedata

from django.utils.translation import gettext as _

from games.reading import limits
from games.reading.errors import BadCell
from games.reading.roles import Role
from games.reading.text import clean_text, phrase, vocabulary
from games.reading.trf import MAX_FIDE_ID
from players.names import fold

_YES = vocabulary("yes, y, true, t, 1, x, ja, j, oui, sí, sim, tak, да, wahr, vrai, verdadero")
_NO = vocabulary("no, n, false, f, 0, nein, non, não, nee, nej, nei, nie, нет, falsch, faux, falso")
_NOTHING = vocabulary(
    ", n/a, na, none, null, nan, unknown, unrated, ungraded, ug, unr, ur, nr, new, tbd"
)
_TOTALS = vocabulary(
    "total, totals, grand, subtotal, sum, summe, gesamt, totaal, totale, totalt, summa, suma, "
    "razem, итого, average, mean, count, durchschnitt, moyenne"
)
_OWN_ANSWERS = {
    Role.RATED: ("rated", "unrated"),
    Role.PRIVATE: ("private", "public"),
    Role.PROVISIONAL: ("provisional", "established"),
    Role.DRAWN: ("draw", "win"),
    Role.FORFEITED: ("forfeit", "played"),
}
_GUARDED = ("'=", "'+", "'-", "'@")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NV|[A-Z/0]+[!?])")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_PLAIN = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?")
# 1500?, 1500P, 1500P12, 1500/12, (1500), 1500 (12), and the German 1500-12
_MARKED_RATING = re.compile(r"\(?(\d{3,4}) ?(?:[?*)]|[a-z]|[p/-] ?\d{1,3}|\([^()]*\))")
_PROVISIONAL = re.compile(r"\(?\d{3,4} ?(?:[?*)p]|\(?[p/] ?(\d{1,3})\)?|\(prov[a-z.]*\))")


def plain_text(cell: str) -> str:
    """Clean a cell and take off the apostrophe that kept it from being a formula."""
    text = unicodedata.normalize("NFC", clean_text(cell))
    return text[1:] if text.startswith(_GUARDED) else text


def says_nothing(cell: str) -> bool:
    return phrase(cell) in _NOTHING and not _SPREADSHEET_ERROR.fullmatch(cell.strip())


def read_name(cell: str, role: Role) -> str:
    name = plain_text(cell).replace("’", "'")  # phones curl the apostrophe of O'Neil
    if not name.strip("?-–— "):
        raise BadCell(role, name, _("A player's name is missing."))
    if _SPREADSHEET_ERROR.fullmatch(name):
        raise BadCell(role, name, _("“%(value)s” is a spreadsheet error, not a name."))
    if len(name) > limits.MAX_NAME_LENGTH:
        cause = _("A name may have at most %(limit)d characters.")
        raise BadCell(role, name, cause % {"limit": limits.MAX_NAME_LENGTH})
    return name


def parse_number(cell: str, *, whole: bool = False) -> float | None:
    """1.510 and 1,510 are thousands; 85.125 is too only where a whole number is wanted."""
    text = fold(plain_text(cell)).replace("−", "-").replace("–", "-").replace("’", "'")
    if grouped := _GROUPED.fullmatch(text):
        could_be_decimal = re.fullmatch(r"[+-]?\d{2,3}[.,]\d{3}", text)
        if whole or not could_be_decimal:
            text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    if len(text) > 40 or not _PLAIN.fullmatch(text):
        return None
    number = float(text)
    return number if math.isfinite(number) and (number.is_integer() or not whole) else None


def parse_rating(cell: str) -> float | None:
    marked = _MARKED_RATING.fullmatch(fold(clean_text(cell)))
    number = parse_number(marked[1] if marked else cell)
    return number if number is not None and 0 <= number <= limits.MAX_RATING else None


def provisional_games(cell: str) -> int | None:
    """The 12 of 1500P12 and 1500/12, or 0 for 1500?. None for a rating without such a mark."""
    marked = _PROVISIONAL.fullmatch(fold(clean_text(cell)))
    return int(marked[1] or 0) if marked else None


def parse_fide_id(cell: str) -> int | None:
    number = parse_number(cell, whole=True)
    return int(number) if number and 0 < number <= MAX_FIDE_ID else None


def parse_club_id(cell: str) -> str | None:
    text = plain_text(cell).removesuffix(".0")
    return None if text == "0" or says_nothing(text) else text


def read_yes_no(cell: str, role: Role) -> bool | None:
    answer = phrase(cell.strip().removesuffix(".0"))
    own_yes, own_no = _OWN_ANSWERS[role]
    if answer in _YES or answer == own_yes or cell.strip() in ("✓", "✔", "✅", "☑"):
        return True
    if answer in _NO or answer == own_no:
        return False
    if cell.strip(" -–—"):
        raise BadCell(role, cell, _("“%(value)s” is neither yes nor no."))
    return None


def is_total(cells: list[str]) -> bool:
    first = next((text for cell in cells if (text := phrase(cell)) and text[0].isalpha()), "")
    return first.partition(" ")[0] in _TOTALS


def is_decoration(cells: list[str]) -> bool:
    """A rule, a code fence, a comment, or units such as “(points)” under the header."""
    filled = [text for cell in cells if (text := clean_text(cell))]
    return (
        not any(map(phrase, filled))
        or filled[0].startswith(("```", "# ", "##", "//"))
        or all(text[0] in "([" and text[-1] in ")]" for text in filled)
    )
