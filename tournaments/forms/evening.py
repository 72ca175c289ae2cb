"""Who is here tonight, and why the others are not."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.forms.games import date_field
from players.models import Player
from pools.roster import Roster
from tournaments import arrivals
from tournaments.format import Format

from .entries import PlayersForm

MOST_BOARDS_OFFERED = 60


class EveningForm(PlayersForm):
    day = date_field()
    further_round = forms.BooleanField(
        label=_("Play a further round"),
        required=False,
        help_text=_(
            "For those who have finished. Otherwise, latecomers join the round already paired."
        ),
    )

    def __init__(self, data: Any, roster: Roster, charts: Sequence[Format]) -> None:
        super().__init__(data, roster, arrivals.here(roster.pool))
        self.charts = charts
        self.regulars = {entry.player_id for chart in charts for entry in chart.active}
        self.offered_boards = {
            str(board.pk): board
            for chart in charts
            if chart.any_order
            for board in chart.open_boards[:MOST_BOARDS_OFFERED]
        }
        self.fields["boards"] = forms.TypedMultipleChoiceField(
            choices=[(pk, pk) for pk in self.offered_boards],
            coerce=self.offered_boards.get,
            required=False,
            error_messages={"invalid_choice": _("One of the games ticked has been played since.")},
        )
        for chart in charts:
            self.fields[f"round-{chart.tournament.pk}"] = forms.IntegerField(
                widget=forms.HiddenInput,
                initial=chart.rounds_paired + 1,
                min_value=1,
                max_value=9999,
            )
        # Plain values and not fields, of which a large club's page would take too long to draw.
        self.reasons = {key: name for chart in charts for key, name in chart.reasons.items()}
        told = {
            bye.entry.player_id: bye.reason
            for chart in charts
            for bye in chart.byes_in(chart.rounds_paired + 1)
        }
        self.why_away = {
            entry.player_id: self.data.get(f"why-{entry.player_id}", told.get(entry.player_id, ""))
            for chart in charts
            if chart.reasons
            for entry in chart.active
        }

    def chosen(self) -> list[Player]:
        if not arrivals.is_tonight(self.cleaned_data["day"]):
            # Tonight's arrivals say nothing of another night.
            self.entered = self.shown_as_ticked()
        return super().chosen()

    def is_paired_already(self) -> bool:
        day = getattr(self, "cleaned_data", {}).get("day") or timezone.localdate()
        latest = (chart.current_round for chart in self.charts if chart.takes_all_comers)
        return any(round_ and round_.day == day for round_ in latest)

    def round_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("round-")]
