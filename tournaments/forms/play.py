"""Forms for pairings and results."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms.games import UNRATED, GameForm, ResultField, date_field
from games.results import Result
from pools.dates import DateInput, plausible
from pools.editing import EditForm
from tournaments import by_hand, swiss
from tournaments.models import Board
from tournaments.results import Verdict, usual_day
from tournaments.wallchart import Wallchart

from .setup import EntryField

POSTPONED = "postponed"


class DayForm(forms.Form):
    day = forms.DateField(
        label=_("Played on"),
        widget=DateInput,
        validators=[plausible],
        help_text=_("Its games are rated as of this day."),
    )


class RoundDateForm(EditForm, DayForm):
    pass


class NextRoundForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)


class ScheduleForm(NextRoundForm):
    draw_lots = forms.BooleanField(
        label=_("Draw lots for the starting numbers"),
        required=False,
        help_text=_("Otherwise they go by rating."),
    )


class SwissRoundForm(NextRoundForm, DayForm):
    method = forms.ChoiceField(choices=[(method.value, method.value) for method in swiss.Method])

    def __init__(self, data: Any, chart: Wallchart, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.players = sorted(swiss.to_be_paired(chart), key=lambda e: e.player.search_key)
        by_id = {str(entry.pk): entry for entry in chart.entries}
        self.fields["absent"] = forms.TypedMultipleChoiceField(
            choices=[(pk, pk) for pk in by_id], coerce=by_id.get, required=False
        )


class ByHandForm(EditForm, forms.Form):
    def __init__(self, data: Any, chart: Wallchart, **kwargs: Any) -> None:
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


class BoardForm(EditForm, forms.Form):
    """Everything about one board that a tap cannot say."""

    white = forms.ChoiceField(widget=forms.RadioSelect)
    day = date_field()
    changes = forms.ChoiceField(
        label=_("A correction changes"),
        widget=forms.RadioSelect,
        choices=[
            ("both", _("Ratings and standings")),
            ("ratings", _("Ratings only, as when the prizes have been given")),
        ],
        help_text=_("Either way the pairings stand, and the crosstable notes a late correction."),
    )
    reason = forms.CharField(label=_("Reason, for the change log"), required=False, max_length=200)

    def __init__(self, data: Any, board: Board) -> None:
        tournament, game = board.round.tournament, board.counted_game
        pool, self.board = tournament.pool, board
        initial = {
            "white": "reversed" if board.is_reversed else "as_paired",
            "result": POSTPONED if board.postponed else "",
            "day": usual_day(board),
            "changes": "ratings" if board.ratings_only else "both",
        }
        if game:
            initial["result"] = game.result + (
                UNRATED if game.was_played and not game.rated else ""
            )
        super().__init__(data, initial=initial)

        white: Any = self.fields["white"]
        white.label = gettext("Who had %s") % pool.first_side
        white.choices = [
            ("as_paired", str(board.white.player)),
            ("reversed", str(board.black.player)),
        ]
        result: Any = ResultField(pool, pool.draws or board.result == Result.DRAW, required=False)
        postponed = [(POSTPONED, gettext("Postponed: pair the next round as if it were drawn"))]
        result.choices = [
            ("", gettext("No result yet")),
            *(postponed if tournament.is_swiss else []),
            *result.choices[1:],
        ]
        self.fields["result"] = result
        if tournament.is_night or not (game or board.ratings_only):
            del self.fields["changes"]
        if not game:
            del self.fields["reason"]
        self.order_fields(["white", "result", "day"])

    def also_shown(self) -> object:
        return self.board.stamp

    def verdict(self) -> Verdict:
        data = self.cleaned_data
        result, rated = data["result"]
        return Verdict(
            result="" if result == POSTPONED else result,
            day=data["day"],
            rated=rated,
            colours_reversed=data["white"] == "reversed",
            postponed=result == POSTPONED,
            ratings_only=data.get("changes") == "ratings",
            reason=data.get("reason", ""),
        )


class SideGameForm(GameForm):
    day = date_field()
