"""The Keizer system: whoever comes is paired with a neighbour in the ranking."""

import math
import re
from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

from django import forms
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext_lazy as _

from tournaments import duty
from tournaments.arbiter import keizer
from tournaments.arbiter.crosstable import Outcome, OwnResult, Pair, Points
from tournaments.forms.settings import RESULT_SETTINGS, choice, count
from tournaments.models import Entry, Tournament
from tournaments.table import StandingsTable, TableColumn, TableLine, Term, Text
from tournaments.words import GAMES, OUTCOMES

from .drop_in import DropIn

# "1/3", "0.5" or "50%", and perhaps "at most 5".
SHARE = re.compile(r"([0-9]{1,3}(?:/[1-9][0-9]?|[.,][0-9]{1,3}|%)?)(?:[ ,;][^0-9]*([0-9]{1,3}))?")
MOST_REASONS = 10
REASONS = {"excused": _("Excused"), "duty": _("Duty"), "absent": _("Absent")}
SCORE = TableColumn(
    "points",
    _("Score"),
    _("Score"),
    _(
        "After each round, every round so far is priced again, by the values of the ranking before "
        "it. So a score can fall."
    ),
    decimals=1,
)
VALUE = TableColumn("value", _("Value"), _("Value of this place"))
MOVE = TableColumn("places_gained", _("Moved"), _("Places gained in this round"), is_change=True)


def read_share(text: str) -> keizer.Share:
    found = SHARE.fullmatch(
        text.strip().replace("½", "1/2").replace("⅓", "1/3").replace("⅔", "2/3")
    )
    share = found and Fraction(found[1].replace(",", ".").replace("%", "/100"))
    if found is None or share is None or share > 2:
        raise forms.ValidationError(_("Give a share such as “1/3”, or “1/3, at most 5”."))
    return keizer.Share(share, int(found[2]) if found[2] else None)


def read_reasons(text: str) -> dict[str, tuple[str, keizer.Share]]:
    """By key: the name and the share."""
    reasons: dict[str, tuple[str, keizer.Share]] = {}
    for line in filter(str.strip, text.splitlines()):
        name, _colon, share = line.partition(":")
        key = slugify(name, allow_unicode=True)[:50]
        if not key or key in (*REASONS, "bye", *reasons) or len(reasons) == MOST_REASONS:
            raise forms.ValidationError(
                _("Give up to %d, each with a name of its own.") % MOST_REASONS
            )
        reasons[key] = name.strip(), read_share(share)
    return reasons


def _share(label: Text, initial: str, **kwargs: Any) -> forms.Field:
    return forms.CharField(
        label=label, initial=initial, max_length=40, validators=[cast(Any, read_share)], **kwargs
    )


class Keizer(DropIn):
    key = "keizer"
    help_section = "competitions#keizer"
    title = _("Keizer")
    suits = _("Different people come each week. Beating someone higher up is worth more.")
    settings = {
        "top": count(
            _("Value of first place"), 10_000, help_text=_("Empty follows the number of players.")
        ),
        "step": count(_("Less for each place"), 100, 1),
        "own_value": choice(
            _("A player's own value"), yes=_("Counts once"), no=_("Does not count")
        ),
        **RESULT_SETTINGS,
        "excused": _share(
            _("Share when excused"),
            "1/3",
            help_text=_("Of their own value. “1/3, at most 5” pays five."),
        ),
        "duty": _share(_("On duty, as for the team"), "2/3"),
        "bye": _share(_("For the bye"), "2/3"),
        "absent": _share(_("When marked absent"), "0"),
        "reasons": forms.CharField(
            label=_("Other reasons"),
            required=False,
            initial="",
            max_length=600,
            validators=[cast(Any, read_reasons)],
            widget=forms.Textarea({"rows": 2}),
            help_text=_("One on a line, such as “Ill: 1/2, at most 3”."),
        ),
        "gap": count(_("Rounds before a rematch"), 8, 4),
    }

    @classmethod
    def games_changed(cls, tournament: Tournament, since: date) -> None:
        super().games_changed(tournament, since)
        duty.record(tournament, since)

    @cached_property
    def reasons(self) -> dict[str, Text]:
        own = read_reasons(self.setting("reasons"))
        return REASONS | {key: capfirst(name) for key, (name, _share) in own.items()}

    @property
    def bye_choices(self) -> dict[str, Text]:
        return self.reasons | {Outcome.PAIRING_BYE.value: _("Bye")}

    @property
    def points(self) -> Points:
        """Its `bye` is a share, and no number of points."""
        return Points(*map(self.setting, RESULT_SETTINGS))

    @cached_property
    def rules(self) -> keizer.KeizerRules:
        win, draw, loss = (Fraction(str(self.setting(key))) for key in RESULT_SETTINGS)
        absences = {key: read_share(self.setting(key)) for key in (*REASONS, "bye")}
        absences |= {key: each[1] for key, each in read_reasons(self.setting("reasons")).items()}
        return keizer.KeizerRules(
            self.setting("top"),
            self.setting("step"),
            draw / win,
            loss / win,
            self.setting("own_value") == "yes",
            absences,
        )

    def pair(self, present: Sequence[Entry], method: str) -> list[Pair]:
        here = {entry.number for entry in present}
        ranking = self._replay(self.results_until(None), None).next_ranking
        order = [number for number in ranking if number in here]
        pairs = keizer.pair_from_the_top(order, self.byes_had, self.rounds_ago, self.setting("gap"))
        return self.with_colours(pairs)

    def table(self, after: int | None = None) -> StandingsTable:
        results = self.results_until(after)
        season = self._replay(results, after)
        before = {number: place for place, number in enumerate(season.values, 1)}
        values = self.rules.values(list(season.scores))

        def line(number: int, place: int | None) -> TableLine:
            figures = {
                "points": _one_decimal(season.scores.get(number, Fraction())),
                "games": sum(each.outcome.is_played for each in results[number]),
                "places_gained": (before[number] - place or None) if place else None,
                "value": values.get(number),
            }
            note = "" if place else _("Joins in round %d") % (self.rounds_paired + 1)
            return TableLine(self.by_number[number], figures, place, note=note)

        def terms(entry: Entry, key: str) -> Iterator[Term]:
            if entry.number in before and self.rules.counts_own_value:
                why = _("Place %d in the ranking before.") % before[entry.number]
                yield Term("", _("Own value"), str(season.values[entry.number]), why=why)
            for earning in keizer.earnings(self.rules, entry.number, results[entry.number]):
                yield self._term(earning, before[earning.source], season.values[earning.source])

        joiners = [] if after else [e.number for e in self.entries if e.number not in before]
        return StandingsTable(
            [SCORE, GAMES, MOVE, VALUE],
            [
                *(line(n, at) for at, n in enumerate(season.scores, 1)),
                *(line(n, None) for n in joiners),
            ],
            terms,
            _("Equal scores keep their earlier order."),
        )

    def _replay(self, results: dict[int, list[OwnResult]], after: int | None) -> keizer.KeizerTable:
        def seed(entry: Entry) -> keizer.Seed:
            # A latecomer may have been given a board in the round that was already paired.
            first = min([entry.first_round, *(each.round for each in results[entry.number][:1])])
            return keizer.Seed(entry.number, entry.rating or 0, min(first, self.rounds_paired + 1))

        seeds = list(map(seed, self.entries))
        return keizer.replay(self.rules, seeds, results, after or self.rounds_paired)

    def _term(self, earning: keizer.Earning, place: int, value: int) -> Term:
        result, share = earning.result, earning.share
        why = _("Place %(place)d, worth %(value)d.") % {"place": place, "value": value}
        why = why if result.opponent and share else ""
        return Term(
            when=result.round,
            what=self.reasons.get(result.reason) or OUTCOMES[result.outcome],
            value=f"{_one_decimal(share * value):g}",
            opponent=self.by_number.get(result.opponent or 0),
            arithmetic="" if share in (0, 1) else f"{share} × {value}",
            why=_("Past the number of these that are paid.") if earning.is_over_the_limit else why,
            is_cut=earning.is_over_the_limit,
            game=result.game,
        )


def _one_decimal(exact: Fraction) -> float:
    """Half up."""
    return math.floor(exact * 10 + Fraction(1, 2)) / 10
