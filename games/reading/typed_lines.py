"""Cells from lines that have no separator, such as “Anna Lee 1-0 Bob Day”."""

import re
from collections.abc import Iterable

from games.reading.text import clean_text

# What stands between two names. A hyphen with no space beside it may be part of one.
VERSUS = r" ?[–—] ?| - ?|- | (?:vs?|versus|gegen|x)(?:\.? |\.)"

_POINTS = r"(?:1/2|\d{0,3}½|\d{1,3}(?:[.,]5)?)"
_SCORE = rf"(?:{_POINTS} ?[-–—:] ?{_POINTS}|[+-][/:][+-]|1/2|½|=|\*|\bdraw\b)(?: ff)?"
# A result may touch a name, unless that would cut a number in two.
_RESULT = rf"(?: ?[-–—:] ?|,? |(?<=[^\W\d_]))[(\[]?(?P<result>{_SCORE})[)\]]?"
_THEN = r"(?: ?[-–—:] ?| |(?=[^\W\d_]))"
_START = (
    r"(?:(?P<date>\d{1,4}[-./]\d\d?[-./]\d{1,4}(?: \d\d?:\d\d(?::\d\d)?)?)(?: ?[-–—:] ?| ))?"
    r"(?:(?:\d{1,3}[.)]|[-•*]) ?)?"  # a board number or a bullet
)
_WHITE, _BLACK = r"(?P<white>[^\W\d_].*?)", r"(?P<black>[^\W\d_].*?)"
_PLAINLY, _AROUND, _IN_WORDS, _SPACED, _HYPHENATED = (
    re.compile(_START + form, re.IGNORECASE)
    for form in (
        rf"{_WHITE}(?:{VERSUS}| ?: ?){_BLACK}{_RESULT}",
        rf"{_WHITE}{_RESULT}{_THEN}{_BLACK}",
        rf"{_WHITE} (?P<result>beats?|def\.?|defeated|lost to|drew with|drew) {_BLACK}",
        rf"(?P<white>[^\W\d_]\S*?),? (?P<black>[^\W\d_]\S*?){_RESULT}",
        rf"(?P<white>[^\W\d_][^-]*)-(?P<black>[^\W\d_][^-]*?){_RESULT}",
    )
)
_BETWEEN = re.compile(r" [-–—]|[-–—] | vs\b")
_LONGEST = 300
_GAP = re.compile(r"\s{2,}|\t")
_LOOSE_MARK = re.compile(r"(?<=\s)([-–—:]|vs?\.?)\s+|([-–—:])\s+")


class LineSplitter:
    """Reads “Anna Lee-Bob 1-0”, which could be two ways, as the file's plainer lines are typed."""

    def __init__(self, first_lines: Iterable[str]) -> None:
        # Whether those lines put a space between the names (True) or a hyphen (False).
        self.habits = set()
        for sentence in (clean_text(line) for line in first_lines if len(line) <= _LONGEST):
            matches = _matches(sentence)
            if len(matches) == 1:
                self.habits.add(matches[0].re is _SPACED)

    def split_line(self, line: str) -> list[str]:
        """Columns lined up with spaces, or else White, result, Black and date, or else one cell."""
        columns = _GAP.split(line.strip())
        if len(line) > _LONGEST or (len(columns) > 2 and not _is_loosely_spaced(line)):
            return columns
        matches = _matches(clean_text(line))
        if len(matches) > 1 or (matches and _is_lopsided(matches[0])):
            matches = [game for game in matches if {game.re is _SPACED} == self.habits]
        for game in matches:
            return [game["white"], game["result"], game["black"], game["date"] or ""]
        return columns


def _matches(sentence: str) -> list[re.Match[str]]:
    for form in (_PLAINLY, _AROUND, _IN_WORDS):
        if game := form.fullmatch(sentence):
            three_names = any(_BETWEEN.search(game[side]) for side in ("white", "black"))
            return [] if three_names else [game]
    return [game for form in (_SPACED, _HYPHENATED) if (game := form.fullmatch(sentence))]


def _is_lopsided(game: re.Match[str]) -> bool:
    """As “Anne-Marie Lee Bob Day” is, cut at its hyphen."""
    return game.re is _HYPHENATED and game["white"].count(" ") != game["black"].count(" ")


def _is_loosely_spaced(line: str) -> bool:
    """Whether the gaps only stand around a dash, as in “Ann  -  Bob  1 -  0”."""
    closed = re.sub(r"\s+(?=[-–—:]|vs?\b)", " ", _LOOSE_MARK.sub(r"\1\2 ", line))
    return len(_GAP.split(closed.strip())) < 3 and bool(_PLAINLY.fullmatch(clean_text(line)))
