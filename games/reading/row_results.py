"""One row's result, from whichever of a result, two scores and a winner the table has."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from games.reading import outcomes
from games.reading.cells import parse_number, plain_text, read_yes_no
from games.reading.column_values import is_full_date
from games.reading.errors import BadCell
from games.reading.outcomes import Scoring, is_unfinished
from games.reading.records import NilNil, NoResult, Options
from games.reading.roles import Role
from games.reading.text import clean_text, phrase, vocabulary, words
from games.results import Result

_CALLED_OFF = vocabulary("postponed, cancelled, canceled, void, not played, unfinished, adjourned")
# How like a player's name, out of 100, a misspelt winner must be.
_CLOSE = 75
_CLEARLY_CLOSER = 5


class ResultCells(NamedTuple):
    """The cells that bear on the result, each named after its role."""

    result: str
    white_score: str
    black_score: str
    winner: str
    drawn: str
    forfeited: str
    remark: str

    @property
    def score(self) -> str:
        if self.result.strip() and self.result.strip() not in ("-", ":"):
            return self.result
        scores = (self.white_score, self.black_score)
        if all(map(is_unfinished, scores)) and not all(s.strip() == "-" for s in scores):
            return ""
        return ":".join(map(_plain_score, scores))


@lru_cache(maxsize=1_000)
def _plain_score(cell: str) -> str:
    number = parse_number(cell)
    return cell.strip() if number is None else f"{number:g}"


def _is_blank(cells: ResultCells) -> bool:
    return not (cells.score.strip() or cells.winner.strip() or cells.drawn.strip())


def _is_forfeit(cell: str) -> bool:
    return bool(cell) and (outcomes.says_forfeit(cell) or bool(read_yes_no(cell, Role.FORFEITED)))


class RowResult(NamedTuple):
    result: Result | None  # None if unfinished
    mended_to: str | None = None


class ResultReader:
    """Reads each row's result in the way that the whole file writes them."""

    def __init__(
        self,
        roles: Iterable[Role],
        counts: Counter[ResultCells],
        players: Iterable[str],
        options: Options,
        *,
        colours: bool,
    ) -> None:
        roles = set(roles)
        self.winner_is_first = not roles >= {Role.WHITE, Role.BLACK}
        self.has_winner = Role.WINNER in roles and not self.winner_is_first
        self.has_score = bool(roles & {Role.RESULT, Role.WHITE_SCORE})
        self.score_role = Role.RESULT if Role.RESULT in roles else Role.WHITE_SCORE
        self.players = {_loose_key(name) for name in players}
        self.mend_winners = options.mend_winners
        self.first_wins = options.no_result is NoResult.FIRST_WINS
        texts: Counter[str] = Counter()
        for cells, count in counts.items():
            texts[cells.score if self.has_score else cells.winner] += count
        self.scoring = Scoring.of(texts, colours=colours, two_columns=Role.RESULT not in roles)
        if options.nil_nil:
            self.scoring = replace(self.scoring, goalless_draws=options.nil_nil is NilNil.DRAW)
        self._distinct = list(counts)
        self._results = {text: self.scoring.result(text) for text in texts}
        understood = sum(count for text, count in texts.items() if self._results[text])
        self._holds_names = 2 * understood < texts.total()
        self._remembered: dict[ResultCells, RowResult] = {}

    @property
    def nil_nil_is_unclear(self) -> bool:
        """A file that has no other draw may well write its draws as 0-0."""
        bare = (c for c in self._distinct if not (c.forfeited or outcomes.says_forfeit(c.remark)))
        return (
            not self.scoring.goalless_draws
            and Result.DRAW not in self._results.values()
            and any(outcomes.is_nil_nil(cells.score) and not cells.drawn for cells in bare)
        )

    def winner_is_unclear(self, *, headed: bool) -> bool:
        """Rows without a result are pairings, unless the file marks nothing but its draws."""
        if self.winner_is_first or not any(map(_is_blank, self._distinct)):
            return False
        filled = [cells for cells in self._distinct if not _is_blank(cells)]
        only_draws = all(
            cells.drawn or self.scoring.result(cells.score or cells.winner) is Result.DRAW
            for cells in filled
        )
        return only_draws and bool(filled or not headed)

    def read(self, cells: ResultCells, white: str, black: str) -> RowResult:
        if found := self._remembered.get(cells):
            return found
        scored = self.scoring.result(cells.score)
        if self._is_drawn(cells.drawn):
            if scored in (Result.WHITE, Result.BLACK) and self.scoring.chess:
                raise BadCell(Role.DRAWN, cells.drawn, _("The draw contradicts the result."))
            found = RowResult(Result.DRAW)
        elif self.first_wins and _is_blank(cells):
            found = RowResult(Result.WHITE)
        elif self.winner_is_first:
            found = RowResult(self._for_first_player(scored, cells))
        elif self.has_winner:
            found = self._by_winner(scored, cells, white, black)
        elif scored or is_unfinished(cells.score):
            found = RowResult(scored)
        else:
            found = self._by_name(self.score_role, cells.score, white, black)
        if found.result and (outcomes.says_forfeit(cells.remark) or _is_forfeit(cells.forfeited)):
            found = found._replace(result=outcomes.as_forfeit(found.result))
        if self.winner_is_first or (scored and not self.has_winner):  # the names played no part
            self._remembered[cells] = found
        return found

    def _is_drawn(self, cell: str) -> bool:
        return outcomes.parse_result(cell) is Result.DRAW or bool(read_yes_no(cell, Role.DRAWN))

    def _for_first_player(self, scored: Result | None, cells: ResultCells) -> Result | None:
        if scored in (Result.DRAW, Result.DOUBLE_FORFEIT):
            return scored
        if self.scoring.result(cells.remark) is Result.DRAW:
            return Result.DRAW
        if phrase(cells.score) in _CALLED_OFF or phrase(cells.remark) in _CALLED_OFF:
            return None
        for role, text in ((self.score_role, cells.score), (Role.REMARK, cells.remark)):
            if outcomes.mentions_draw(text):
                raise BadCell(role, text, _("Is “%(value)s” a draw? If so, write only “draw”."))
        if (scored and not scored.played) or outcomes.says_forfeit(cells.score):
            return Result.WHITE_FORFEIT_WIN
        return Result.WHITE

    def _by_winner(
        self, scored: Result | None, cells: ResultCells, white: str, black: str
    ) -> RowResult:
        if scored and not scored.played:
            return RowResult(scored)
        winner = plain_text(cells.winner)
        if not _named_player(winner, white, black) and (is_unfinished(winner) or winner == "None"):
            if scored or (is_unfinished(cells.score) and (self.has_score or phrase(winner))):
                return RowResult(scored)
            if winner == "*":
                return RowResult(None)
            raise BadCell(Role.WINNER, winner, _("No winner is given. Write a name or “draw”."))
        found = self._by_name(Role.WINNER, winner, white, black)
        # Scores may be the winner's first, or level before a play-off; 1-0 and 0-1 may not.
        if scored and self.scoring.chess and scored is not found.result:
            raise BadCell(Role.WINNER, winner, _("The winner “%(value)s” contradicts the result."))
        if found.result and outcomes.says_forfeit(cells.score):
            return found._replace(result=outcomes.as_forfeit(found.result))
        return found

    def _by_name(self, role: Role, text: str, white: str, black: str) -> RowResult:
        if player := _named_player(text, white, black):
            return RowResult(Result.WHITE if player == white else Result.BLACK)
        is_someone_else = _loose_key(text) in self.players
        # A 0 under Winner may be the first player, the second or neither.
        if not is_someone_else and text != "0" and (result := self.scoring.result(text)):
            return RowResult(result)
        may_be_a_name = not is_someone_else and (role is Role.WINNER or self._holds_names)
        player = _near_miss(text, white, black) if may_be_a_name else None
        if player and self.mend_winners:
            return RowResult(Result.WHITE if player == white else Result.BLACK, player)
        if player:
            cause = _("The winner “%(value)s” is neither player. Is it %(suggestion)s?")
        elif role is Role.WINNER:
            cause = _("The winner “%(value)s” is neither player.")
        elif is_full_date(text):
            cause = _("The result has been turned into the date %(value)s. Retype it as text.")
        else:
            cause = _("“%(value)s” is not a result. Write 1-0, 1/2 or 0-1.")
        raise BadCell(role, text, cause, player)


def _loose_key(name: str) -> str:
    """The same for spellings that differ in case, accents, punctuation or order of words."""
    return " ".join(sorted(words(name))) or name


def _named_player(winner: str, white: str, black: str) -> str | None:
    """The one player who is named, perhaps as “Anna wins”."""
    winner = clean_text(winner)
    name, _space, verb = winner.rpartition(" ")
    for spelling in (winner, name) if verb.casefold() in outcomes.WIN_WORDS else (winner,):
        for key in (str, str.casefold, _loose_key):
            matches = [player for player in (white, black) if key(player) == key(spelling)]
            if len(matches) == 1:
                return matches[0]
    return None


def _near_miss(winner: str, white: str, black: str) -> str | None:
    """The one player who is clearly meant by a misspelling, a first name or a surname."""
    (worse, _other), (better, player) = sorted(
        (_likeness(winner, player), player) for player in (white, black)
    )
    return player if better >= _CLOSE and better - worse >= _CLEARLY_CLOSER else None


def _likeness(winner: str, player: str) -> float:
    if re.findall(r"\d+", winner) != re.findall(r"\d+", player):
        return 0  # Player 15 is no misspelling of Player 13
    written, name = words(winner), words(player)
    # Part of a name will do, but a name among other words, as in “ask Erin”, is a remark.
    if set(written) > set(name):
        return 0
    return fuzz.token_set_ratio(" ".join(written), " ".join(name))
