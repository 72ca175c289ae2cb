"""One row's result, from whichever of a result, two scores and a winner the table has."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.reading import outcomes
from games.reading.cells import parse_number, plain_text, read_yes_no
from games.reading.contents import is_full_date
from games.reading.errors import BadCell
from games.reading.outcomes import Scoring, is_unfinished
from games.reading.records import NilNil, NoResult, Options
from games.reading.roles import Role
from games.reading.winners import name_key, named_player, near_miss
from games.reading.words import phrase, vocabulary
from games.results import Result

_CALLED_OFF = vocabulary("postponed, cancelled, canceled, void, not played, unfinished, adjourned")


class Said(NamedTuple):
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


def _is_blank(said: Said) -> bool:
    return not (said.score.strip() or said.winner.strip() or said.drawn.strip())


def _is_forfeit(cell: str) -> bool:
    return bool(cell) and (outcomes.says_forfeit(cell) or bool(read_yes_no(cell, Role.FORFEITED)))


class Verdict(NamedTuple):
    result: Result | None  # None if unfinished
    mended_to: str | None = None


class Referee:
    def __init__(
        self,
        roles: Iterable[Role],
        said: Counter[Said],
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
        self.players = {name_key(name) for name in players}
        self.mend_winners = options.mend_winners
        self.first_wins = options.no_result is NoResult.FIRST_WINS
        texts: Counter[str] = Counter()
        for cells, count in said.items():
            texts[cells.score if self.has_score else cells.winner] += count
        self.scoring = Scoring.of(texts, colours=colours, two_columns=Role.RESULT not in roles)
        if options.nil_nil:
            self.scoring = replace(self.scoring, goalless_draws=options.nil_nil is NilNil.DRAW)
        self._said = said
        self._results = {text: self.scoring.result(text) for text in texts}
        understood = sum(count for text, count in texts.items() if self._results[text])
        self._holds_names = 2 * understood < texts.total()
        self._plain: dict[Said, Verdict] = {}

    @property
    def nil_nil_is_unclear(self) -> bool:
        """A file that has no other draw may well write its draws as 0-0."""
        bare = (s for s in self._said if not (s.forfeited or outcomes.says_forfeit(s.remark)))
        return (
            not self.scoring.goalless_draws
            and Result.DRAW not in self._results.values()
            and any(outcomes.is_nil_nil(said.score) and not said.drawn for said in bare)
        )

    def winner_is_unclear(self, *, headed: bool) -> bool:
        """Rows without a result are pairings, unless the file marks nothing but its draws."""
        if self.winner_is_first or not any(map(_is_blank, self._said)):
            return False
        written = [said for said in self._said if not _is_blank(said)]
        only_draws = all(
            said.drawn or self.scoring.result(said.score or said.winner) is Result.DRAW
            for said in written
        )
        return only_draws and bool(written or not headed)

    def verdict(self, said: Said, white: str, black: str) -> Verdict:
        if verdict := self._plain.get(said):
            return verdict
        scored = self.scoring.result(said.score)
        if self._is_drawn(said.drawn):
            if scored in (Result.WHITE, Result.BLACK) and self.scoring.chess:
                raise BadCell(Role.DRAWN, said.drawn, _("The draw contradicts the result."))
            verdict = Verdict(Result.DRAW)
        elif self.first_wins and _is_blank(said):
            verdict = Verdict(Result.WHITE)
        elif self.winner_is_first:
            verdict = Verdict(self._for_first_player(scored, said))
        elif self.has_winner:
            verdict = self._by_winner(scored, said, white, black)
        elif scored or is_unfinished(said.score):
            verdict = Verdict(scored)
        else:
            verdict = self._by_name(self.score_role, said.score, white, black)
        if verdict.result and (outcomes.says_forfeit(said.remark) or _is_forfeit(said.forfeited)):
            verdict = verdict._replace(result=outcomes.as_forfeit(verdict.result))
        if self.winner_is_first or (scored and not self.has_winner):  # the names played no part
            self._plain[said] = verdict
        return verdict

    def _is_drawn(self, cell: str) -> bool:
        return outcomes.parse_result(cell) is Result.DRAW or bool(read_yes_no(cell, Role.DRAWN))

    def _for_first_player(self, scored: Result | None, said: Said) -> Result | None:
        if scored in (Result.DRAW, Result.DOUBLE_FORFEIT):
            return scored
        if self.scoring.result(said.remark) is Result.DRAW:
            return Result.DRAW
        if phrase(said.score) in _CALLED_OFF or phrase(said.remark) in _CALLED_OFF:
            return None
        for role, text in ((self.score_role, said.score), (Role.REMARK, said.remark)):
            if outcomes.mentions_draw(text):
                raise BadCell(role, text, _("Is “%(value)s” a draw? If so, write only “draw”."))
        if (scored and not scored.played) or outcomes.says_forfeit(said.score):
            return Result.WHITE_FORFEIT_WIN
        return Result.WHITE

    def _by_winner(self, scored: Result | None, said: Said, white: str, black: str) -> Verdict:
        if scored and not scored.played:
            return Verdict(scored)
        winner = plain_text(said.winner)
        if not named_player(winner, white, black) and (is_unfinished(winner) or winner == "None"):
            if scored or (is_unfinished(said.score) and (self.has_score or phrase(winner))):
                return Verdict(scored)
            if winner == "*":
                return Verdict(None)
            raise BadCell(Role.WINNER, winner, _("No winner is given. Write a name or “draw”."))
        verdict = self._by_name(Role.WINNER, winner, white, black)
        # Scores may be the winner's first, or level before a play-off; 1-0 and 0-1 may not.
        if scored and self.scoring.chess and scored is not verdict.result:
            raise BadCell(Role.WINNER, winner, _("The winner “%(value)s” contradicts the result."))
        if verdict.result and outcomes.says_forfeit(said.score):
            return verdict._replace(result=outcomes.as_forfeit(verdict.result))
        return verdict

    def _by_name(self, role: Role, text: str, white: str, black: str) -> Verdict:
        if player := named_player(text, white, black):
            return Verdict(Result.WHITE if player == white else Result.BLACK)
        is_someone_else = name_key(text) in self.players
        # A 0 under Winner may be the first player, the second or neither.
        if not is_someone_else and text != "0" and (result := self.scoring.result(text)):
            return Verdict(result)
        may_be_a_name = not is_someone_else and (role is Role.WINNER or self._holds_names)
        player = near_miss(text, white, black) if may_be_a_name else None
        if player and self.mend_winners:
            return Verdict(Result.WHITE if player == white else Result.BLACK, player)
        if player:
            cause = _("The winner “%(value)s” is neither player. Is it %(suggestion)s?")
        elif role is Role.WINNER:
            cause = _("The winner “%(value)s” is neither player.")
        elif is_full_date(text):
            cause = _("The result has been turned into the date %(value)s. Retype it as text.")
        else:
            cause = _("“%(value)s” is not a result. Write 1-0, 1/2 or 0-1.")
        raise BadCell(role, text, cause, player)
