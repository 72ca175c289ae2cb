"""Cells from lines that have no separator, such as “Anna Lee 1-0 Bob Day”."""

import re

from games.reading.words import tidy

_POINTS = r"(?:1/2|\d{0,3}½|\d{1,3}(?:[.,]5)?)"
_RESULT = rf"(?P<result>(?:{_POINTS} ?[-–—:] ?{_POINTS}|[+-][/:][+-]|1/2|½|=|\*|draw)(?: ff)?)"
_START = (
    r"(?:(?P<date>\d{1,4}[-./]\d\d?[-./]\d{1,4}(?: \d\d?:\d\d(?::\d\d)?)?):? )?"
    r"(?:(?:\d{1,3}[.)]|[-•*]) )?"  # a board number or a bullet
)
_WHITE, _BLACK = r"(?P<white>[^\W\d_].*?)", r"(?P<black>[^\W\d_].*?)"
_GAMES = [
    re.compile(_START + form, re.IGNORECASE)
    for form in (
        rf"{_WHITE} (?:[-–—]|vs?\.?|versus|gegen) {_BLACK}[:,]? {_RESULT}",
        rf"{_WHITE} {_RESULT} {_BLACK}",
        rf"{_WHITE} (?P<result>beats?|def\.?|defeated|lost to|drew with|drew) {_BLACK}",
        rf"(?P<white>[^\W\d_]\S*) (?P<black>[^\W\d_]\S*) {_RESULT}",
    )
]
_LONGEST = 300
_GAP = re.compile(r"\s{2,}|\t")


def split_line(line: str) -> list[str]:
    """Columns lined up with spaces, or else White, result, Black and date, or else one cell."""
    columns = _GAP.split(line.strip())
    sentence = tidy(line)
    if len(columns) < 3 and len(sentence) <= _LONGEST:
        for form in _GAMES:
            if game := form.fullmatch(sentence):
                return [game["white"], game["result"], game["black"], game["date"] or ""]
    return columns
