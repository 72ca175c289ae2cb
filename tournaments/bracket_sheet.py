"""A cup's bracket, ready to show: as a tree of ties, and as a table."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from pools.templatetags.figures import score

from .arbiter.crosstable import Outcome, Points, total
from .arbiter.cup import NOBODY, Bracket, Ending, Occupant, Slot, Tie
from .models import Entry
from .table import StandingsTable, TableColumn, TableLine, Term, Text, placed
from .words import GAMES, OUTCOMES, POINTS

# By the number of rounds that follow.
LAST_ROUNDS = {0: _("Final"), 1: _("Semi-final"), 2: _("Quarter-final")}
LAST_PLATE_ROUNDS = {0: _("Plate final"), 1: _("Plate semi-final"), 2: _("Plate quarter-final")}
CUP_POINTS = POINTS._replace(meaning=_("Every game and walkover, added up. A bye pays nothing."))
ROUNDS_PASSED = TableColumn(
    "rounds_passed",
    _("Rounds"),
    _("Rounds passed"),
    _("The rounds of the cup that they came through. The plate's do not count."),
)


def round_title(number: int, depth: int) -> Text:
    if number <= depth:
        return LAST_ROUNDS.get(depth - number) or _("Round %(number)d") % {"number": number}
    named = LAST_PLATE_ROUNDS.get(2 * depth - 1 - number)
    return named or _("Plate round %d") % (number - depth)


class SheetSeat(NamedTuple):
    entry: Entry | None
    # Nobody is coming.
    is_empty: bool
    goes_on: bool
    is_out: bool
    score: str


class SheetTie(NamedTuple):
    round: int
    number: int
    seats: list[SheetSeat]
    # How it ended or stands, unless the score says so: in a word, and in a sentence.
    mark: Text
    remark: Text
    takes_a_decision: bool

    @property
    def is_contested(self) -> bool:
        return all(seat.entry for seat in self.seats)

    @property
    def has_a_winner(self) -> bool:
        return any(seat.goes_on for seat in self.seats)


class SheetPart(NamedTuple):
    """The cup itself, or its plate."""

    title: Text
    rounds: list[tuple[Text, list[SheetTie]]]
    winner_title: Text
    winner: Entry | None


@dataclass(frozen=True)
class BracketSheet:
    bracket: Bracket
    entries: Mapping[int, Entry]
    points: Points
    by_lot: Collection[Slot]

    @cached_property
    def parts(self) -> list[SheetPart]:
        bracket = self.bracket
        both = [
            ("", bracket.main, _("Champion"), bracket.champion),
            (_("Plate"), bracket.plate, _("Plate winner"), bracket.plate_winner),
        ]
        return [
            SheetPart(
                title,
                [(self._round_of(ties[0]), list(map(self.shown, ties))) for ties in rounds],
                winner_title,
                self.entries.get(winner or NOBODY),
            )
            for title, rounds, winner_title, winner in both
            if rounds
        ]

    @property
    def still_in(self) -> list[Entry]:
        ties = (tie for round_ in self.bracket.main for tie in round_ if tie.winner is None)
        return [self.entries[player] for tie in ties for player in tie.players]

    def shown(self, tie: Tie) -> SheetTie:
        def seat(player: Occupant) -> SheetSeat:
            if not player:
                return SheetSeat(None, player == NOBODY, False, False, "")
            scored = score(tie.score_of(player)) if tie.was_played else ""
            is_out = tie.winner not in (None, player)
            return SheetSeat(self.entries[player], False, tie.winner == player, is_out, scored)

        return SheetTie(
            *tie.slot, list(map(seat, tie.seats)), *self._ending(tie), tie.takes_a_decision
        )

    def table(self) -> StandingsTable:
        def merit(line: TableLine) -> float:
            """Whoever is still in can yet finish above anyone who is out."""
            return float("inf") if line.entry in unbeaten else line.values[ROUNDS_PASSED.key]

        def terms(entry: Entry, key: str) -> Iterator[Term]:
            if key == ROUNDS_PASSED.key:
                return self._rounds_passed(entry.number)
            return (term for term, _points in self._paid(entry.number))

        champion = self.entries.get(self.bracket.champion or NOBODY)
        unbeaten = {champion, *self.still_in}
        lines = sorted(
            map(self._line, self.entries.values()),
            key=lambda line: (-line.values[ROUNDS_PASSED.key], -line.points),
        )
        return StandingsTable(
            [CUP_POINTS, GAMES, ROUNDS_PASSED],
            placed(lines, merit),
            terms,
            _("Ranked by how far each got."),
            ranked_by=ROUNDS_PASSED.key,
            can_be_led=champion is not None,
        )

    def _line(self, entry: Entry) -> TableLine:
        player, ties = entry.number, self.bracket.ties_of(entry.number)
        in_cup = [tie for tie in ties if tie.round <= self.bracket.depth]
        values = {
            "points": total(points for _term, points in self._paid(player)),
            "games": sum(game.outcomes[0].is_played for tie in ties for game in tie.games),
            ROUNDS_PASSED.key: sum(tie.winner == player for tie in in_cup),
        }
        # Where they stand in the cup, and then in the plate.
        latest = in_cup[-1:] + ties[len(in_cup) :][-1:]
        note = " · ".join(str(self._standing(player, tie)) for tie in latest)
        return TableLine(entry, values, note=note)

    def _standing(self, player: int, tie: Tie) -> Text:
        if tie.winner == player:
            return _("Champion") if tie.round == self.bracket.depth else _("Plate winner")
        if tie.winner and tie.round == self.bracket.depth:
            return _("Runner-up")
        return (_("Next: %s") if tie.winner is None else _("Out: %s")) % self._round_of(tie)

    def _paid(self, player: int) -> Iterator[tuple[Term, float]]:
        for tie in self.bracket.ties_of(player):
            results = [(game.outcome_of(player), game.id) for game in tie.games]
            if tie.ending is Ending.WITHDRAWAL and tie.winner == player:
                results.append((Outcome.FORFEIT_WIN, None))
            for outcome, game in results:
                paid, opponent = self.points.of(outcome), self._opponent(player, tie)
                term = Term(self._round_of(tie), OUTCOMES[outcome], f"{paid:g}", opponent)
                yield term._replace(game=game), paid

    def _rounds_passed(self, player: int) -> Iterator[Term]:
        for tie in self.bracket.ties_of(player):
            if tie.round <= self.bracket.depth and tie.winner is not None:
                went_on, opponent = tie.winner == player, self._opponent(player, tie)
                what = (
                    _("Out")
                    if not went_on
                    else _("Went on")
                    if opponent
                    else pgettext_lazy("in a cup", "Bye")
                )
                why = self._ending(tie)[1]
                yield Term(self._round_of(tie), what, f"{went_on:d}", opponent, why=why)

    def _ending(self, tie: Tie) -> tuple[Text, Text]:
        match tie.ending:
            case Ending.WALKOVER | Ending.WITHDRAWAL if tie.winner == NOBODY:
                return _("double walkover"), _("A double walkover: nobody goes on.")
            case Ending.WALKOVER:
                return _("walkover"), _("A walkover.")
            case Ending.WITHDRAWAL:
                return _("walkover"), _("A walkover, after a withdrawal.")
            case Ending.DECISION if tie.slot in self.by_lot:
                return _("by lot"), _("Decided by lot.")
            case Ending.DECISION:
                return _("awarded"), _("Awarded by the organizer.")
            case None if tie.games:
                return _("replay"), _("Not decided yet: it goes to a replay.")
        return "", ""

    def _opponent(self, player: int, tie: Tie) -> Entry | None:
        return next((self.entries[other] for other in tie.players if other != player), None)

    def _round_of(self, tie: Tie) -> Text:
        return round_title(tie.round, self.bracket.depth)
