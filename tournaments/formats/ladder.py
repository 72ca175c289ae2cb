"""People challenge someone a few places above them, and take that place by winning."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.results import Result
from games.scoring import NOTATION, WHITE_SCORE
from pools.dates import short_date
from tournaments.arbiter.crosstable import Pair, total
from tournaments.arbiter.ladder import Challenge, LadderRules, LadderStep, climb
from tournaments.forms.settings import RESULT_SETTINGS, choice, count
from tournaments.models import Entry
from tournaments.table import StandingsTable, TableColumn, TableLine, Term
from tournaments.words import GAMES, OUTCOMES, POINTS

from .drop_in import DropIn, Meeting

LATEST_MOVES = 30
# Someone who does not turn up for a challenge has lost it.
SCORES = WHITE_SCORE | {Result.WHITE_FORFEIT_WIN: 1, Result.BLACK_FORFEIT_WIN: 0}
TOTAL = POINTS._replace(meaning=_("For the record: places follow from who beat whom."))
CLIMBED = TableColumn(
    "places_gained",
    _("Moved"),
    _("Places gained"),
    _("Each move since they joined."),
    is_change=True,
)


class LadderMove(NamedTuple):
    step: LadderStep
    entry: Entry
    # Of the game, if there was one.
    white: Entry | None = None
    notation: str = ""
    black: Entry | None = None


class Ladder(DropIn):
    key = "ladder"
    help_section = "competitions#ladder"
    title = _("Ladder")
    suits = _("People challenge someone a little above them, and take their place by winning.")
    settings = {
        "reach": count(_("Challenge up to, in places"), 300, 3),
        "move": choice(_("A winning challenger"), leapfrog=_("Leapfrogs"), swap=_("Swaps places")),
        "after_draw": choice(
            _("After a draw"), stay=_("Nobody moves"), lift=_("The lower goes up one")
        ),
        "idle_days": count(
            _("Drop a place after, in days idle"), 1000, help_text=_("Empty drops nobody.")
        ),
        **RESULT_SETTINGS,
    }
    takes_any_game = spans_seasons = True
    folder = "ladder"
    who_help = _("Whoever joins now starts at the bottom. Those below a leaver close up.")

    def pair(self, present: Sequence[Entry], method: str) -> list[Pair]:
        """Those with nobody here within reach are left without a board."""
        here, reach = set(present), self.setting("reach")
        place = {
            line.entry.number: line.place or 0 for line in self.table().lines if line.entry in here
        }

        def out_of_reach(one: int, other: int) -> bool:
            return abs(place[one] - place[other]) > reach

        pairs = self.pair_neighbours(list(place), out_of_reach)
        return [
            (white, black) for white, black in pairs if not (black and out_of_reach(white, black))
        ]

    def may_meet(self, *players: int) -> bool:
        places = [ln.place or 0 for ln in self.table().lines if ln.entry.player_id in players]
        return super().may_meet(*players) and max(places) - min(places) <= self.setting("reach")

    def table(self, after: int | None = None) -> StandingsTable:
        results, points = self.results_until(after), self.points
        order, steps = self._climb(after)
        entered = set(self.entered_by(after, results))
        listed = [entry for number in order if (entry := self.by_number[number]) in entered]
        staying = [entry for entry in listed if after or not entry.withdrawn]

        def line(entry: Entry) -> TableLine:
            own = results[entry.number]
            values = {
                "points": total(points.of(each.outcome) for each in own if each.opponent),
                "games": sum(each.outcome.is_played for each in own),
                "places_gained": sum(s.old - s.new for s in steps if s.player == entry.number),
            }
            return TableLine(entry, values, staying.index(entry) + 1 if entry in staying else None)

        def terms(entry: Entry, key: str) -> Iterator[Term]:
            for result in results[entry.number] if key == "points" else ():
                if result.opponent:
                    day, paid = short_date(self.stages[result.round]), points.of(result.outcome)
                    opponent = self.by_number[result.opponent]
                    yield Term(
                        day, OUTCOMES[result.outcome], f"{paid:g}", opponent, game=result.game
                    )
            moves = self._moves(steps) if key == "places_gained" else []
            for step, mover, white, _notation, black in moves:
                if mover == entry:
                    what = _("Idleness") if step.game is None else _("Game")
                    what = what if entry in (white, black) or not step.game else _("Overtaken")
                    other = white if black == entry else black if white == entry else None
                    yield Term(
                        short_date(step.day),
                        what,
                        f"{step.old} → {step.new}",
                        other,
                        game=step.game,
                    )

        lines = [*map(line, staying), *(line(entry) for entry in listed if entry not in staying)]
        return StandingsTable([TOTAL, GAMES, CLIMBED], lines, terms, ranked_by="")

    def _latest_moves(self, after: int | None) -> list[LadderMove]:
        """Who went up by a game, or down by idleness; the latest first."""
        steps = self._climb(after)[1]
        own = [step for step in steps if (step.new < step.old) == (step.game is not None)]
        return self._moves(own[-LATEST_MOVES:])[::-1]

    def page_context(self, after: int | None, table: StandingsTable) -> dict[str, object]:
        ranked, reach = [line for line in table.lines if line.place], self.setting("reach")
        rungs = [(line, ranked[max(0, at - reach) : at]) for at, line in enumerate(ranked)]
        return {"rungs": rungs, "reach": reach, "moves": self._latest_moves(after)}

    def _climb(self, after: int | None) -> tuple[list[int], list[LadderStep]]:
        idle_days = self.setting("idle_days")
        rules = LadderRules(
            swaps=self.setting("move") == "swap",
            draw_lifts=self.setting("after_draw") == "lift",
            idle_after=idle_days and timedelta(days=idle_days),
        )
        games = (
            Challenge(self.stages[stage], game or 0, white, black, SCORES[result])
            for stage, white, black, result, game, _score in self.meetings
            if result in SCORES and stage <= (after or stage)
        )
        return climb(rules, list(self.by_number), games)

    def _moves(self, steps: Sequence[LadderStep]) -> list[LadderMove]:
        games: dict[int | None, Meeting] = {meeting.game: meeting for meeting in self.meetings}

        def move(step: LadderStep) -> LadderMove:
            if (game := games.get(step.game)) is None:
                return LadderMove(step, self.by_number[step.player])
            white, black = self.by_number[game.white], self.by_number[game.black]
            return LadderMove(
                step, self.by_number[step.player], white, NOTATION[game.result], black
            )

        return list(map(move, steps))
