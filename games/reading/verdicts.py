"""One row's result, from whichever of a result, two scores and a winner the table has."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.reading import outcomes
from games.reading.cells import parse_number, plain_text, read_yes_no
from games.reading.contents import is_full_date
from games.reading.errors import BadCell
from games.reading.outcomes import Scoring, is_unfinished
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


class Verdict(NamedTuple):
    result: Result | None  # None if unfinished
    mended_to: str | None = None


class Referee:
    def __init__(
        self,
        roles: Iterable[Role],
        said: Counter[Said],
        players: Iterable[str],
        *,
        colours: bool,
        mend_winners: bool,
    ) -> None:
        roles = set(roles)
        self.winner_is_first = not roles >= {Role.WHITE, Role.BLACK}
        self.has_winner = Role.WINNER in roles and not self.winner_is_first
        self.has_score = bool(roles & {Role.RESULT, Role.WHITE_SCORE})
        self.score_role = Role.RESULT if Role.RESULT in roles else Role.WHITE_SCORE
        self.players = {name_key(name) for name in players}
        self.mend_winners = mend_winners
        texts: Counter[str] = Counter()
        for cells, count in said.items():
            texts[cells.score if self.has_score else cells.winner] += count
        self.scoring = Scoring.of(texts, colours=colours, two_columns=Role.RESULT not in roles)
        self._plain: dict[Said, Verdict] = {}

    def verdict(self, said: Said, white: str, black: str) -> Verdict:
        if verdict := self._plain.get(said):
            return verdict
        scored = self.scoring.result(said.score)
        if read_yes_no(said.drawn, Role.DRAWN):
            verdict = Verdict(Result.DRAW)
        elif self.winner_is_first:
            verdict = Verdict(self._for_first_player(scored, said))
        elif self.has_winner:
            verdict = self._by_winner(scored, said, white, black)
        elif scored or is_unfinished(said.score):
            verdict = Verdict(scored)
        else:
            verdict = self._by_name(self.score_role, said.score, white, black)
        if verdict.result and outcomes.says_forfeit(said.remark):
            verdict = verdict._replace(result=outcomes.as_forfeit(verdict.result))
        if self.winner_is_first or (scored and not self.has_winner):  # the names played no part
            self._plain[said] = verdict
        return verdict

    def _for_first_player(self, scored: Result | None, said: Said) -> Result | None:
        if scored in (Result.DRAW, Result.DOUBLE_FORFEIT):
            return scored
        if self.scoring.result(said.remark) is Result.DRAW:
            return Result.DRAW
        if phrase(said.score) in _CALLED_OFF:
            return None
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
        player = None if is_someone_else else near_miss(text, white, black)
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
