"""The box in which a result is chosen or typed."""

import json
from typing import Any, NamedTuple

from django import forms
from django.utils.choices import flatten_choices
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import scores
from games.models import Game
from games.reading.outcomes import parse_score
from games.results import SPELLINGS, Result, typed_result
from games.scoring import NOTATION, WHITE_SCORE, describe
from pools.models import Pool

UNRATED = "u"
# In an option's value, between a score and the number of one way to make it up of games.
SERIES = "#"


class ChosenResult(NamedTuple):
    result: str
    rated: bool
    score: str


class ResultInput(forms.Select):
    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> Any:
        """What was typed stays in the box, even if it is no result."""
        known: dict[str, str] = dict(flatten_choices(self.choices))
        self.choices = [*self.choices, *((text, f"{text} ?") for text in value - known.keys())]
        return super().optgroups(name, value, attrs)


class ScoreInput(forms.TextInput):
    """Results that have no score, such as forfeits, are suggested under it."""

    choices: Any = ()

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        box = super().render(name, value, {**attrs, "list": f"{name}-list"}, renderer)
        options = format_html_join(
            "", '<option value="{}">{}</option>', flatten_choices(self.choices)
        )
        return format_html('{}<datalist id="{}-list">{}</datalist>', box, name, options)


class ResultField(forms.ChoiceField):
    """Every way that a game can end in this pool, and the way that `game` did."""

    offered = ""

    def __init__(self, pool: Pool, game: Game | None = None, **kwargs: Any) -> None:
        def option(result: str, mark: str = "") -> tuple[str, str]:
            words = _("%s, unrated") % describe(result, pool) if mark else describe(result, pool)
            return f"{result}{mark}", f"{NOTATION[result]}  {words}"

        game = game or Game()
        self.pool, self.takes_scores = pool, pool.scores or bool(game.score)
        played = [r for r in WHITE_SCORE if pool.draws or r != Result.DRAW or r == game.result]
        choices = [
            ("", _("Result")),
            *map(option, played),
            (_("Forfeit"), [option(result) for result in Result if not result.played]),
            (_("Played, but not rated"), [option(r, UNRATED) for r in played]),
        ]
        widget: Any = ResultInput({"data-result": json.dumps(SPELLINGS), "class": "form-select"})
        missing = _("Choose a result.")
        unknown = _("“%(value)s” is not a result here. Choose one from the list.")
        if self.takes_scores:
            widget = ScoreInput(
                {"class": "form-control", "placeholder": pgettext("such as 11-7", "Score")}
            )
            missing = _("Type a score, such as 11-7.")
            unknown = _("“%(value)s” is not a score here. Type one like 11-7, or 6-4 3-6 7-5.")
            unknown += "" if pool.draws else " " + _("It cannot be level.")
        super().__init__(
            label=_("Result"),
            choices=choices,
            initial=(game.score or game.result) + UNRATED * (game.was_played and not game.rated),
            error_messages={"required": missing, "invalid_choice": unknown},
            widget=widget,
            **kwargs,
        )

    def offer_series(self, typed: str) -> dict[str, list[Result]]:
        """Where games have no scores, 2-0 is two games. Returns them by their options' values."""
        text, is_chosen, _way = typed.partition(SERIES)
        score = "" if self.takes_scores else parse_score(text)
        runs = scores.series(score, self.pool.draws)
        offers = {f"{score}{SERIES}{way}": run for way, run in enumerate(runs)}
        self.choices = [*((key, _in_words(run)) for key, run in offers.items()), *self.choices]  # type: ignore[misc]
        if offers and not is_chosen:
            self.offered = next(iter(offers))
            self.error_messages["invalid_choice"] = _(
                "“%(value)s” is more than one game. Save again to enter these, or choose others."
            )
        return offers

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        return str(typed_result(text) or text)

    def bound_data(self, data: Any, initial: Any) -> str:
        return self.offered or self.to_python(data)

    def valid_value(self, value: Any) -> bool:
        return super().valid_value(value) or (
            bool(score := self._score(value)) and super().valid_value(scores.result_by(score))
        )

    def clean(self, value: Any) -> ChosenResult:
        chosen = super().clean(value)
        score = self._score(chosen)
        result = scores.result_by(score) if score else chosen.removesuffix(UNRATED)
        return ChosenResult(str(result), not chosen.endswith(UNRATED), scores.fitted(score, result))

    def _score(self, text: str) -> str:
        return parse_score(text.removesuffix(UNRATED)) if self.takes_scores else ""


def _in_words(run: list[Result]) -> str:
    each = (f"{run.count(result)} × {NOTATION[result]}" for result in dict.fromkeys(run))
    return _("%(count)d games: %(results)s") % {"count": len(run), "results": ", ".join(each)}
