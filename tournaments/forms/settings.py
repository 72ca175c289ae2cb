"""A tournament's settings: those that all have, and those that its format declares."""

import re
from copy import deepcopy
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pools.dates import DateInput, plausible
from pools.editing import SHOWN, EditForm
from pools.numbers import DecimalInput
from tournaments.arbiter.crosstable import Colour
from tournaments.arbiter.tiebreaks import TieBreak
from tournaments.format import chart_of
from tournaments.models import FORMATS, MOST_ROUNDS, Tournament, formats_with
from tournaments.words import TIE_BREAKS

MOST_LISTS = 10
ROUNDS = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)


def count(label: Any, most: int, initial: int | None = None, **kwargs: Any) -> forms.Field:
    """A setting that is a whole number. Without a usual one, it may be left empty."""
    return forms.IntegerField(
        label=label, initial=initial, required=bool(initial), min_value=1, max_value=most, **kwargs
    )


def choice(label: Any, **options: Any) -> forms.Field:
    """The first is the usual one."""
    return forms.ChoiceField(label=label, choices=options.items(), initial=next(iter(options)))


class PointsField(forms.FloatField):
    """1, 0.5, 0,5, ½ or 1/2."""

    widget = DecimalInput

    def __init__(self, label: Any, initial: float | None, **kwargs: Any) -> None:
        required = initial is not None
        super().__init__(
            label=label, initial=initial, required=required, min_value=0, max_value=100, **kwargs
        )

    def to_python(self, value: Any) -> Any:
        text = str("" if value is None else value).strip().replace("1/2", "½")
        points = super().to_python(text.replace(",", ".").replace("½", ".5"))
        return points and round(points, 2)


RESULT_SETTINGS: dict[str, forms.Field] = {
    "win": PointsField(
        _("Points for a win"), 1, help_text=_("Many clubs pay 3, 1, 0; schools 3, 2, 1.")
    ),
    "draw": PointsField(_("For a draw"), 0.5),
    "loss": PointsField(_("For a loss"), 0),
}
POINTS_SETTINGS = RESULT_SETTINGS | {
    "absence": PointsField(_("For not playing"), 0),
    "bye": PointsField(_("For the bye"), None, help_text=_("Empty pays it as a win.")),
}


class SideField(forms.ChoiceField):
    """One of the pool's two sides, which is fixed once a round is paired."""

    def __init__(self, label: Any) -> None:
        super().__init__(label=label)


class LimitsField(forms.CharField):
    """Numbers typed in a row, such as "1400, 1800" or "U12 U16"."""

    def __init__(self, highest: int, **kwargs: Any) -> None:
        self.highest = highest
        super().__init__(required=False, max_length=100, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        text = super().clean(value)
        limits = sorted({int(digits) for digits in re.findall("[0-9]+", text)})
        if text and not (
            0 < len(limits) <= MOST_LISTS and 0 < limits[0] <= limits[-1] <= self.highest
        ):
            raise ValidationError(
                gettext("Type up to %(most)d numbers from 1 to %(highest)d, with commas between."),
                params={"most": MOST_LISTS, "highest": self.highest},
            )
        return limits


def _described(format_: Any) -> str:
    return format_html("{}<small>{}</small>", format_.title, format_.suits)


class TournamentForm(EditForm, forms.Form):
    fields_vary = True
    name = forms.CharField(label=_("Name"), max_length=200)
    kind = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [(key, _described(FORMATS[key])) for key in formats_with("is_competition")],
        widget=forms.RadioSelect,
    )
    starts_on = forms.DateField(label=_("First day"), widget=DateInput, validators=[plausible])
    rating_bands = LimitsField(
        5000, label=_("Rating bands"), help_text=_("1400, 1800 lists those under each rating.")
    )
    age_groups = LimitsField(
        120,
        label=_("Age groups"),
        help_text=_(
            "12, 16 lists those under each age on 1 January; 50 or more lists seniors. Only "
            "organizers see these lists."
        ),
    )

    def __init__(self, data: Any, tournament: Tournament, kind: str = "") -> None:
        """`kind` is the format to show the settings of, if it is not the tournament's."""
        super().__init__(data and data.copy())
        self.instance, pool = tournament, tournament.pool
        has_begun = self.fields["kind"].disabled = bool(
            tournament.pk and chart_of(tournament).stages
        )
        kind = "" if has_begun else self.data.get("kind", kind)
        self.format = FORMATS.get(kind, tournament.format)
        tournament.kind = tournament.kind if tournament.pk else self.format.key
        self.fields |= deepcopy(self.format.settings)
        stored = vars(tournament) | tournament.settings
        self.initial = {name: stored[name] for name in self.fields if name in stored}
        for name in self.format.settings:
            if isinstance(field := self.fields[name], SideField):
                field.choices = zip(Colour, pool.sides, strict=True)
                field.disabled = has_begun
            # Without JavaScript, a format is chosen before its settings have been shown.
            if self.is_bound and name not in self.data and self[name].initial is not None:
                self.data[name] = self[name].initial  # type: ignore[index]
        self.usual_order = ", ".join(
            str(TIE_BREAKS[each].name) for each in self.format.usual_tie_breaks
        )
        choices = [("", "–"), *((code.value, words.name) for code, words in TIE_BREAKS.items())]
        chosen = dict(enumerate(tournament.chosen_tie_breaks, 1))
        if not pool.scores:
            choices = [each for each in choices if each[0] != TieBreak.SCORE_DIFFERENCE]
        for place in range(1, len(choices)) if self.usual_order else ():
            self.fields[f"tie_break_{place}"] = forms.ChoiceField(
                label=gettext("Tie-break %d") % place,
                choices=choices,
                required=False,
                initial=chosen.get(place),
            )

    def own_fields(self) -> list[forms.BoundField]:
        """Those that nobody should pass over."""
        return [self[name] for name in self.format.settings if hasattr(Tournament, name)]

    def folded_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.format.settings if not hasattr(Tournament, name)]

    def tie_break_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("tie_break_")]

    def clean(self) -> None:
        data, chosen = self.cleaned_data, []
        for field in self.tie_break_fields():
            if not (code := data.pop(field.name, "")):
                continue
            if code in chosen:
                self.add_error(field.name, _("That one is in the list already."))
            elif not self.format.can_break_ties_by(TieBreak(code)):
                self.add_error(field.name, _("Buchholz cannot separate players in a round robin."))
            chosen.append(code)
        if {"win", "draw", "loss"} <= data.keys() and not (
            data["loss"] <= data["draw"] <= data["win"] != data["loss"]
        ):
            self.add_error("win", _("A win has to pay more than a loss, and a draw between them."))
        data.pop(SHOWN)
        own = [name for name in data if not hasattr(Tournament, name)]
        data |= {"chosen_tie_breaks": chosen, "settings": {name: data.pop(name) for name in own}}
