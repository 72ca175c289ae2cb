"""A tournament's settings: those that all have, and those that its format declares."""

import re
from copy import deepcopy
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pools.dates import DateInput, plausible
from pools.editing import SHOWN, EditForm
from tournaments.arbiter.crosstable import Colour
from tournaments.arbiter.tiebreaks import TieBreak
from tournaments.models import FORMATS, MOST_ROUNDS, Tournament, formats_with
from tournaments.words import TIE_BREAKS

MOST_LISTS = 10
ROUNDS = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)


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


class TournamentForm(EditForm, forms.Form):
    fields_vary = True
    name = forms.CharField(label=_("Name"), max_length=200)
    kind = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [(key, FORMATS[key].title) for key in formats_with("is_competition")],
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
        super().__init__(data)
        self.instance, pool = tournament, tournament.pool
        is_paired = self.fields["kind"].disabled = bool(
            tournament.pk and tournament.rounds.exists()
        )
        kind = "" if is_paired else self.data.get("kind", kind)
        self.format = FORMATS.get(kind, tournament.format)
        for name, field in deepcopy(self.format.settings).items():
            # Without JavaScript, a format is chosen before its settings have been shown.
            field.disabled = self.is_bound and name not in self.data
            if isinstance(field, SideField):
                field.choices = zip(Colour, (pool.first_side, pool.second_side), strict=True)
                field.disabled |= is_paired
            self.fields[name] = field
        stored = vars(tournament) | tournament.settings
        self.initial = {name: stored[name] for name in self.fields if name in stored}
        choices = [("", "–"), *((code.value, words.name) for code, words in TIE_BREAKS.items())]
        chosen = dict(enumerate(tournament.chosen_tie_breaks, 1))
        for place in range(1, len(TieBreak) + 1):
            self.fields[f"tie_break_{place}"] = forms.ChoiceField(
                label=gettext("Tie-break %d") % place,
                choices=choices,
                required=False,
                initial=chosen.get(place),
            )

    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.format.settings]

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
        data.pop(SHOWN)
        own = [name for name in data if not hasattr(Tournament, name)]
        data |= {"chosen_tie_breaks": chosen, "settings": {name: data.pop(name) for name in own}}
