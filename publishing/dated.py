"""Whatever is published can be asked for as it stood at the end of a day."""

from datetime import date

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.entered import GameQuerySet
from pools.dates import DateInput, not_in_future
from pools.models import Pool

ISO_DATE = ["%Y-%m-%d"]


class AsOfForm(forms.Form):
    as_of = forms.DateField(
        label=_("As of"),
        required=False,
        input_formats=ISO_DATE,
        validators=[not_in_future],
        widget=DateInput({"class": "form-control"}),
    )


def latest_games(pool: Pool, as_of: date | None) -> GameQuerySet:
    games = pool.games.not_void().reverse().prefetch_related("white", "black", "event")
    return games.filter(played_on__lte=as_of) if as_of else games
