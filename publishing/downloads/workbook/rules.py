"""The sheet of a pool's rules, whose cells the formulas call by name."""

from bisect import bisect_right
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.scoring import WHITE_SCORE
from pools.dates import short_date
from pools.models import Pool
from pools.systems.base import System
from pools.systems.casual import Casual
from pools.systems.settings import Bands, Choice, KBands
from pools.templatetags.figures import words
from publishing.downloads.tables import PLAIN_RESULTS, CellValue

from .sheets import Sheet

SCORES = "scores"
# Where a setting's own name is unclear in a formula, or is that of a function.
_NAMES = {"start": "starting_rating", "floor": "lowest_rating", "k": "k_for_everyone"}
_LEADS, _OUTCOMES = ("higher", "equal", "lower"), ("win", "draw", "loss")
_STEPS = [f"{lead}_{outcome}" for lead in _LEADS for outcome in _OUTCOMES]
_DECAY = ["decay_points", "decay_grace_days", "decay_limit"]


class RuleSet(NamedTuple):
    """The rules from one date until the next change."""

    number: int
    starts_on: date
    system: System

    def name(self, setting: str) -> str:
        name = _NAMES.get(setting, setting)
        return name if self.number == 1 else f"{name}_{self.number}"


class RuleSets:
    def __init__(self, pool: Pool) -> None:
        changes = list(pool.rules.all())[1:]
        self.all = [RuleSet(1, date.min, pool.rulebook.first)] + [
            RuleSet(number, change.starts_on or date.min, change.system)
            for number, change in enumerate(changes, 2)
        ]
        systems = [rule_set.system for rule_set in self.all]
        self.decay = any(system.decays for system in systems)
        self.peak_floor = any(getattr(system, "peak_floor", None) for system in systems)

    def on(self, day: date) -> RuleSet:
        return self.all[bisect_right(self.all, day, key=lambda rule_set: rule_set.starts_on) - 1]


class RulesSheet:
    def __init__(self, sheet: Sheet, rule_sets: RuleSets, live: bool) -> None:
        self.sheet = sheet
        self.rule_sets = rule_sets
        self.live = live
        self.style = "input" if live else "number"

    def write(self) -> None:
        sheet, first = self.sheet, self.rule_sets.all[0].system
        sheet.worksheet.hide_gridlines(2)
        sheet.worksheet.set_landscape()
        sheet.widths([48, 14, 12, 12, 70])
        sheet.line(words(first.title), "title")
        for rule_set in self.rule_sets.all:
            sheet.line()
            if rule_set.number > 1:
                sheet.line(_("From %(day)s") % {"day": short_date(rule_set.starts_on)}, "section")
            elif len(self.rule_sets.all) > 1:
                sheet.line(_("At the start"), "section")
            self._rule_set(rule_set)
        if self.live:
            self._scores()

    def _rule_set(self, rule_set: RuleSet) -> None:
        system = rule_set.system
        # A layer that is off has no formulas, so changing its numbers would do nothing.
        apart = [
            *_STEPS,
            *(() if self.rule_sets.decay else _DECAY),
            *(() if self.rule_sets.peak_floor else ["peak_floor"]),
        ]
        settings = {key: setting for key, setting in system.declared().items() if key not in apart}
        for key, setting in settings.items():
            value = getattr(system, key)
            if isinstance(setting, Bands):
                continue
            if isinstance(setting, Choice):
                value = words(setting.options[value])
            self._name(rule_set.name(key), "B", "B", 1)
            cells = [words(setting.label), value, words(setting.help)]
            self.sheet.write(cells, ["plain", self.style, "help"])
        for key, setting in settings.items():
            if isinstance(setting, Bands):
                self._bands(rule_set.name(key), words(setting.label), getattr(system, key))
        if isinstance(system, Casual):
            self._steps(rule_set)

    def _bands(self, name: str, label: str, bands: KBands) -> None:
        self._heading([label, _("From rating"), _("K")])
        self._name(name, "B", "C", len(bands))
        for band in bands:
            self.sheet.write([None, *band], ["text", self.style, self.style])

    def _steps(self, rule_set: RuleSet) -> None:
        # Under a bare Win and Loss, an import would take these numbers for players.
        outcomes = _("For a win"), _("For a draw"), _("For a loss")
        self._heading([_("Points for a provisional game"), *outcomes])
        self._name(rule_set.name("provisional_steps"), "B", "D", len(_LEADS))
        labels = (_("Rated higher than the opponent"), _("Rated the same"), _("Rated lower"))
        for lead, label in zip(_LEADS, labels, strict=True):
            steps = [getattr(rule_set.system, f"{lead}_{outcome}") for outcome in _OUTCOMES]
            self.sheet.write([label, *steps], ["text", *[self.style] * len(steps)])

    def _scores(self) -> None:
        self._heading([_("What each result is worth to the first player"), _("Worth")])
        self._name(SCORES, "A", "B", len(PLAIN_RESULTS))
        for result, text in PLAIN_RESULTS.items():
            self.sheet.write([text, WHITE_SCORE.get(result, not_played())], ["text", "number"])

    def _heading(self, cells: list[CellValue]) -> None:
        self.sheet.line()
        self.sheet.write(cells, ["heading", *["heading_right"] * (len(cells) - 1)])

    def _name(self, name: str, left: str, right: str, rows: int) -> None:
        """Name cells of the rows that come next."""
        if self.live:
            top = self.sheet.row
            corners = dict.fromkeys([f"${left}${top}", f"${right}${top + rows - 1}"])
            self.sheet.book.workbook.define_name(name, f"={self.sheet.prefix}{':'.join(corners)}")


def not_played() -> str:
    return _("no game")
