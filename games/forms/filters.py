from django import forms
from django.utils.translation import gettext_lazy as _

from pools.dates import DateInput, not_in_future, plausible

DATE = DateInput({"class": "form-control"})


class SearchForm(forms.Form):
    """Read from an address. A field that is wrong says so, and is otherwise left out."""

    q = forms.CharField(
        label=_("Find a player"),
        required=False,
        max_length=100,
        widget=forms.SearchInput({"placeholder": _("Name"), "class": "form-control"}),
    )

    @property
    def values(self) -> dict:
        self.is_valid()
        return self.cleaned_data

    @property
    def search(self) -> str:
        return self.values.get("q", "")


class LeaderboardFilter(SearchForm):
    as_of = forms.DateField(
        label=_("As of"), required=False, widget=DATE, validators=[not_in_future]
    )
    unranked = forms.BooleanField(required=False, widget=forms.HiddenInput)


class GamesFilter(SearchForm):
    date = forms.DateField(label=_("On"), required=False, widget=DATE, validators=[plausible])
    event = forms.IntegerField(required=False, widget=forms.HiddenInput)


class HistoryFilter(SearchForm):
    opponent = forms.IntegerField(required=False, widget=forms.HiddenInput)
