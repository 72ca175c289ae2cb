import re
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from pools.dates import DateInput, plausible
from pools.editing import EditForm
from tournaments.format import chart_of
from tournaments.models import Entry, Tournament

MOST_GROUPS, LONGEST_NAME = 12, 40


class GroupsForm(EditForm, forms.Form):
    names = forms.CharField(
        label=_("Groups, from the top down"),
        max_length=500,
        help_text=_("Such as “A, B”. Each is paired by itself, and has its own table."),
    )

    def __init__(self, data: Any, tournament: Tournament) -> None:
        self.groups = tournament.groups()
        super().__init__(data, initial={"names": ", ".join(each.group for each in self.groups)})
        self.entries = {
            f"entry-{entry.pk}": (entry, at)
            for at, group in enumerate(self.groups if len(self.groups) > 1 else ())
            for entry in chart_of(group).active
        }
        choices = [(at, group.group) for at, group in enumerate(self.groups)]
        for name, (entry, at) in self.entries.items():
            self.fields[name] = forms.TypedChoiceField(
                label=str(entry.player), choices=choices, coerce=int, initial=at
            )

    def entry_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.entries]

    def clean_names(self) -> list[str]:
        names = [
            *dict.fromkeys(filter(None, map(str.strip, self.cleaned_data["names"].split(","))))
        ]
        if len(names) < len(self.groups):
            raise forms.ValidationError(_("To remove a group, choose Delete on its own page."))
        if not 1 < len(names) <= MOST_GROUPS or max(map(len, names)) > LONGEST_NAME:
            raise forms.ValidationError(
                _("Give 2 to %(most)d names of up to %(longest)d characters, with commas between."),
                params={"most": MOST_GROUPS, "longest": LONGEST_NAME},
            )
        return names

    def moves(self) -> dict[Entry, int]:
        return {entry: self.cleaned_data[name] for name, (entry, _at) in self.entries.items()}


class NextSeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    starts_on = forms.DateField(
        label=_("First day"), initial=timezone.localdate, widget=DateInput, validators=[plausible]
    )
    moving = forms.IntegerField(
        label=_("Players who go up, and down, between two groups"),
        initial=2,
        min_value=0,
        max_value=50,
        help_text=_("Shared places go by the order of the table. You can move people afterwards."),
    )

    def __init__(self, data: Any, tournament: Tournament) -> None:
        name = _a_year_on(tournament.name)
        super().__init__(data, initial={"name": "" if name == tournament.name else name})
        if len(tournament.groups()) == 1:
            del self.fields["moving"]


def _a_year_on(name: str) -> str:
    """“Keizer 2025/26” becomes “Keizer 2026/27”."""
    years = r"(?<![0-9])20[0-9]{2}(?![0-9])|(?<=20[0-9]{2}[/–-])[0-9]{2}(?![0-9])"
    return re.sub(years, lambda year: f"{int(year[0]) + 1:02}", name)
