"""Forms that pair a round, date it and change it."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from pools.dates import DateInput, plausible
from pools.editing import EditForm
from tournaments import by_hand, pairing
from tournaments.arbiter.dutch import NoLegalPairing
from tournaments.format import Format
from tournaments.models import Board

from .entries import EntryField


class PairingForm(forms.Form):
    """What a format's Pair button sends."""

    number = forms.IntegerField(widget=forms.HiddenInput)
    has_a_page = True
    template = "form"
    # What `save` leaves for the view: boards to call out, and whether to go on by hand.
    announced: list[Board] = []
    needs_a_look = False

    def __init__(self, data: Any, chart: Format) -> None:
        super().__init__(data, initial={"number": chart.rounds_paired + 1})
        self.chart = chart

    def is_out_of_date(self) -> bool:
        return self.is_bound and self.data.get("number") != str(self.initial["number"])

    def propose(self) -> Any:
        """Long work, done before the write lock is taken, for `save`."""

    def save(self, proposal: Any) -> None:
        raise NotImplementedError


class DayForm(forms.Form):
    day = forms.DateField(
        label=_("Played on"),
        widget=DateInput,
        validators=[plausible],
        help_text=_("Its games are rated as of this day."),
    )


class RoundDateForm(EditForm, DayForm):
    pass


class RoundForm(PairingForm, DayForm):
    """One round, by the format's own `pair`."""

    template = "pair"
    method = forms.CharField(required=False)
    is_impossible = False

    def __init__(self, data: Any, chart: Format) -> None:
        super().__init__(data, chart)
        latest, first_day = chart.current_round, chart.tournament.starts_on
        self.initial["day"] = max(timezone.localdate(), latest.day) if latest else first_day
        self.players = sorted(pairing.to_be_paired(chart), key=lambda e: e.player.search_key)
        self.excused = chart.byes_in(self.initial["number"])
        by_id = {str(entry.pk): entry for entry in chart.entries}
        self.fields["absent"] = forms.TypedMultipleChoiceField(
            choices=[(pk, pk) for pk in by_id], coerce=by_id.get, required=False
        )

    def propose(self) -> pairing.Proposal:
        data = self.cleaned_data
        return pairing.propose(self.chart, data["number"], data["method"], data["absent"])

    def save(self, proposal: pairing.Proposal | None) -> None:
        try:
            pairing.pair_round(self.chart.tournament, **self.cleaned_data, proposal=proposal)
        except NoLegalPairing:
            self.is_impossible = True
            raise forms.ValidationError(_("No legal pairing exists.")) from None
        self.needs_a_look = bool(self.cleaned_data["method"])


class ByHandForm(EditForm, forms.Form):
    def __init__(self, data: Any, chart: Format, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.chart = chart
        movable = by_hand.movable(chart)
        errors = {"invalid_choice": _("A player whose game has a result cannot be moved.")}
        self.fields["one"] = EntryField(movable, label=_("Player"), error_messages=errors)
        self.fields["other"] = EntryField(
            movable,
            label=_("Other player"),
            required=self.data.get("action") in ("swap", "pair"),
            error_messages=errors,
        )

    def also_shown(self) -> object:
        boards = self.chart.boards_in(self.chart.rounds_paired)
        return [(board.white_id, board.black_id) for board in boards]
