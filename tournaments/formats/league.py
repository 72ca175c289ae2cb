"""Club nights and games that people arrange themselves, added up over a season."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from pools.dates import short_date
from tournaments.arbiter.crosstable import Pair, total
from tournaments.arbiter.league import LeftOut, Paid, tally
from tournaments.arbiter.tiebreaks import TieBreak
from tournaments.forms.settings import POINTS_SETTINGS, PointsField, choice, count
from tournaments.models import Entry
from tournaments.table import StandingsTable, TableLine, Term, placed
from tournaments.words import GAMES, OUTCOMES, PERCENT, POINTS, TIE_BREAKS

from .drop_in import DropIn

TOTAL = POINTS._replace(meaning=_("Every result that counts, added up."))
DIFFERENCE = TIE_BREAKS[TieBreak.SCORE_DIFFERENCE]
WHY_LEFT_OUT = {
    None: "",
    LeftOut.MET_TOO_OFTEN: _("These two had played all the games that count."),
    LeftOut.NOT_AMONG_THE_BEST: _("Not among their best results."),
}


class League(DropIn):
    key = "league"
    help_section = "competitions#league"
    title = _("League")
    suits = _("Every game adds up, from club nights or arranged by the players themselves.")
    settings = {
        "rank_by": choice(_("Rank by"), points=_("Points"), percentage=_("Percentage")),
        "min_games": count(_("Games needed to be ranked"), 200),
        "best": count(_("Count only the best"), 200, help_text=_("Empty counts every result.")),
        "pair_limit": count(
            _("Games that count for a pair"), 50, help_text=_("Empty counts them all.")
        ),
        "attendance": PointsField(
            _("For attending"), 0, help_text=_("Once on each day that they play.")
        ),
        **POINTS_SETTINGS,
        "pair_by": choice(_("Pair by"), standing=_("Standing"), rating=_("Rating")),
    }
    takes_any_game = True

    def pair(self, present: Sequence[Entry], method: str) -> list[Pair]:
        here, limit = set(present), self.setting("pair_limit")
        order = [line.entry for line in self.table().lines if line.entry in here]
        if self.setting("pair_by") == "rating":
            order.sort(key=lambda entry: -(self.rating_today(entry.player_id) or 0))

        def would_not_count(one: int, other: int) -> bool:
            return bool(limit) and len(self.past_pairs.get(frozenset((one, other)), ())) >= limit

        return self.pair_neighbours([entry.number for entry in order], would_not_count)

    def table(self, after: int | None = None) -> StandingsTable:
        results, needed = self.results_until(after), self.setting("min_games") or 0
        limits = [self.setting(key) for key in ("attendance", "pair_limit", "best")]
        points = self.points
        tallies = {
            e: tally(results[e.number], points, *limits) for e in self.entered_by(after, results)
        }
        by_percent = self.setting("rank_by") == "percentage"

        def line(entry: Entry) -> TableLine:
            own = tallies[entry]
            values = {"points": own.points, "games": len(own.games), "percent": own.percent}
            values[DIFFERENCE.key] = total(game.result.margin for game in own.games)
            short = _("%(games)d of the %(least)d games needed") % {
                "games": len(own.games),
                "least": needed,
            }
            return TableLine(entry, values, note=short if len(own.games) < needed else "")

        def merit(line: TableLine) -> Any:
            first = line.values["percent" if by_percent else "points"]
            return None if line.note or first is None else (first, line.values[DIFFERENCE.key])

        def terms(entry: Entry, key: str) -> Iterator[Term]:
            own = tallies[entry]
            if key == "percent" and own.games:
                earned = sum(game.points for game in own.games)
                sum_ = f"100 × {earned:g} ÷ ({len(own.games)} × {points.win:g})"
                yield Term("", sum_, PERCENT.shown(own.percent))
            elif key == DIFFERENCE.key:
                for game in own.games:
                    yield self._term(Paid(game.result, game.result.margin))
            elif key == "points":
                yield from map(self._term, own.paid)
                if own.for_attending and (days := len(own.attended)):
                    sum_, paid = f"{days} × {own.for_attending:g}", days * own.for_attending
                    yield Term("", _("For attending"), f"{paid:g}", arithmetic=sum_)

        lines = sorted(map(line, tallies), key=lambda line: -line.points)
        footnote = _("Ranked by percentage.") if by_percent else _("Ranked by points.")
        table = StandingsTable(
            [TOTAL, *[DIFFERENCE] * self.pool.scores, GAMES, PERCENT],
            placed(lines, merit),
            terms,
            footnote,
            ranked_by="percent" if by_percent else "points",
        )
        return table.ties_by_name() if self.pool.hide_ratings else table

    def _term(self, paid: Paid) -> Term:
        return Term(
            when=short_date(self.stages[paid.result.round]),
            what=OUTCOMES[paid.result.outcome],
            value=f"{paid.points:g}",
            opponent=self.by_number.get(paid.result.opponent or 0),
            why=WHY_LEFT_OUT[paid.left_out],
            is_cut=bool(paid.left_out),
            game=paid.result.game,
        )
