from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from pools.dates import DateInput
from pools.editing import SHOWN, EditForm
from pools.models import Pool

from .models import Season, limits_in


class SeasonForm(EditForm, forms.ModelForm):
    class Meta:
        model = Season
        fields = ["name", "starts_on", "ends_on", "least_games", "bands"]
        widgets = {"starts_on": DateInput, "ends_on": DateInput}

    def __init__(self, data: Any, season: Season) -> None:
        initial = None if season.pk else _next_season(season.pool)
        super().__init__(data, instance=season, initial=initial)
        # A form that was opened before it closed keeps its fields, and is refused.
        if season.closed_on and "starts_on" not in self.data:
            self.fields = {name: self.fields[name] for name in ("name", SHOWN)}

    def clean(self) -> None:
        super().clean()
        if self.instance.closed_on and set(self.changed_data) - {"name"}:
            raise ValidationError(_("This season has been closed, so nothing was saved."))

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if self.instance.pool.seasons.filter(name__iexact=name).exclude(pk=self.instance.pk):
            raise ValidationError(_("This pool already has a season of that name."))
        return name

    def clean_bands(self) -> str:
        typed = self.cleaned_data["bands"]
        # What has no number in it is left for the field's validator to refuse.
        return ", ".join(map(str, reversed(limits_in(typed)))) or typed


def _next_season(pool: Pool) -> dict[str, Any]:
    """A year that follows on from the last season, with its terms; or else this calendar year."""
    last = pool.seasons.first()
    start = last.ends_on + timedelta(days=1) if last else date(timezone.localdate().year, 1, 1)
    end = date(start.year + 1, start.month, 1) + timedelta(days=start.day - 2)
    name = str(start.year) if start.year == end.year else f"{start.year}/{end:%y}"
    terms = {"least_games": last.least_games, "bands": last.bands} if last else {}
    return {"name": name, "starts_on": start, "ends_on": end, **terms}
