"""Forms for results."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms.games import GameForm, date_field
from games.forms.results import ResultField
from pools.editing import EditForm
from tournaments.models import Board
from tournaments.results import BoardResult, usual_day

POSTPONED = "postponed"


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
            "day": usual_day(board),
            "changes": "ratings" if board.ratings_only else "both",
        }
        if board.postponed and not game:
            initial["result"] = POSTPONED
        super().__init__(data, initial=initial)

        white: Any = self.fields["white"]
        white.label = gettext("Who had %s") % pool.sides[0]
        white.choices = [
            ("as_paired", str(board.white.player)),
            ("reversed", str(board.black.player)),
        ]
        result: Any = ResultField(pool, game, required=False)
        postponed = [(POSTPONED, gettext("Postponed: pair the next round as if it were drawn"))]
        result.choices = [
            ("", gettext("No result yet")),
            *(postponed if tournament.format.paired_by_points else []),
            *result.choices[1:],
        ]
        self.fields["result"] = result
        if (
            tournament.format.follows_its_games
            or not tournament.format.is_competition
            or not (game or board.ratings_only)
        ):
            del self.fields["changes"]
        if not game:
            del self.fields["reason"]
        self.order_fields(["white", "result", "day"])

    def also_shown(self) -> object:
        return self.board.version

    def board_result(self) -> BoardResult:
        data = self.cleaned_data
        result, rated, score = data["result"]
        return BoardResult(
            result="" if result == POSTPONED else result,
            day=data["day"],
            rated=rated,
            score=score,
            colours_reversed=data["white"] == "reversed",
            postponed=result == POSTPONED,
            ratings_only=data.get("changes") == "ratings",
            reason=data.get("reason", ""),
        )


class SideGameForm(GameForm):
    day = date_field()
