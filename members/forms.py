from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms.games import date_field
from games.results import Result
from players.models import Player
from players.viewer import Viewer
from pools.models import Pool
from tournaments.format import chart_of

from . import boards
from .boards import OpenBoard
from .models import Report

# An older game would rate again much that others have played since: that is for an organizer.
OLDEST = timedelta(days=60)

WON, DREW, LOST = "won", "drew", "lost"
WHITE, BLACK = "white", "black"


class VersionForm(forms.Form):
    """How a game went, from the member's own side."""

    outcome = forms.ChoiceField(
        label=_("How did it end?"),
        widget=forms.RadioSelect,
        error_messages={"required": _("Say how the game ended.")},
    )
    side = forms.ChoiceField(
        label=_("Which side were you?"),
        widget=forms.RadioSelect,
        error_messages={"required": _("Say which side you were.")},
    )
    date = date_field()

    def __init__(self, data: Any, pool: Pool, player: Player, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.pool = pool
        self.player = player
        draw = [(DREW, _("Draw"))] if pool.draws else []
        self._offer("outcome", [(WON, _("I won")), *draw, (LOST, _("I lost"))])
        self._offer("side", [(WHITE, pool.sides[0]), (BLACK, pool.sides[1])])

    def clean(self) -> None:
        day = self.cleaned_data.get("date")
        if day and day < timezone.localdate() - OLDEST and day != self.initial.get("date"):
            too_old = gettext("Ask an organizer to enter a game from more than %d days ago.")
            self.add_error("date", too_old % OLDEST.days)

    def against(self, opponent: Player) -> Report:
        data = self.cleaned_data
        is_white = data["side"] == WHITE
        decisive = Result.WHITE if (data["outcome"] == WON) == is_white else Result.BLACK
        return Report(
            pool=self.pool,
            reporter=self.player,
            opponent=opponent,
            reporter_is_white=is_white,
            result=Result.DRAW if data["outcome"] == DREW else decisive,
            played_on=data["date"],
        )

    def _offer(self, field: str, choices: list[Any]) -> None:
        self.fields[field].choices = choices  # type: ignore[attr-defined]


class ReportForm(VersionForm):
    opponent = forms.ChoiceField(
        label=_("Who did you play?"),
        error_messages={
            "required": _("Choose your opponent."),
            "invalid_choice": _("Choose your opponent from the list."),
        },
        help_text=_("For someone who is not on the list, ask an organizer."),
    )
    rematch = forms.BooleanField(
        label=_("This is a further game against them, not one already reported"), required=False
    )

    def __init__(
        self, data: Any, pool: Pool, viewer: Viewer, board: OpenBoard | None = None
    ) -> None:
        assert viewer.player is not None
        super().__init__(data, pool, viewer.player)
        self.given_board = board
        if board:
            del self.fields["opponent"]
            self.initial["side"] = WHITE if board.white == self.player else BLACK
            self.initial["date"] = board.day
        else:
            self._offer("opponent", [("", _("Choose your opponent")), *self._opponents(viewer)])
            self._ask_about_boards(self.data.get("opponent"))
            self._ask_about_competitions()

    def clean(self) -> None:
        super().clean()
        tournament, opponent = map(self.cleaned_data.get, ("counts_for", "opponent"))
        if tournament and opponent and not self.cleaned_data.get("board"):
            chart = chart_of(tournament)
            if not chart.may_meet(self.player.pk, int(opponent)):
                refusal = gettext("They are not someone whom you can play in “%s”.")
                self.add_error("counts_for", refusal % tournament)

    def report(self) -> Report:
        data = self.cleaned_data
        if board := self.given_board:
            report = self.against(board.opponent_of(self.player))
            report.board = board.id
        else:
            report = self.against(Player.objects.get(pk=data["opponent"]))
            report.board = data.get("board") or None
            if data.get("counts_for") and not report.board:
                report.event = data["counts_for"].own_event()
        report.rematch = data["rematch"]
        return report

    def _ask_about_boards(self, opponent: str | None) -> None:
        """A tournament game sent as an ordinary one would leave its board to be entered again."""
        theirs = [
            (board.id, board.title)
            for board in boards.to_play(self.player)
            if board.pool == self.pool and str(board.opponent_of(self.player).pk) == opponent
        ]
        if theirs:
            question = _("You two have a tournament game to play. Say whether this was it.")
            self.fields["board"] = forms.TypedChoiceField(
                label=_("Which game was it?"),
                choices=[*theirs, (0, _("An ordinary game"))],
                coerce=int,
                widget=forms.RadioSelect,
                error_messages={"required": question, "invalid_choice": question},
            )

    def _ask_about_competitions(self) -> None:
        theirs = {str(t.pk): t for t in boards.arranged_competitions(self.pool, self.player)}
        if theirs:
            question = _("Say what the game counts for.")
            self.fields["counts_for"] = forms.TypedChoiceField(
                label=_("What does it count for?"),
                choices=[*theirs.items(), ("0", _("Ratings only"))],
                coerce=theirs.get,
                widget=forms.RadioSelect,
                required="board" not in self.fields,
                error_messages={"required": question, "invalid_choice": question},
            )

    def _opponents(self, viewer: Viewer) -> list[tuple[int, str]]:
        """With their ratings, which help to tell who a private player is."""
        archived = self.pool.memberships.filter(archived=True).values("player")
        rows = (
            self.pool.standings.exclude(player=self.player)
            .exclude(player__in=archived)
            .select_related("player")
            .order_by(viewer.sort_key("player__"), "player_id")
        )
        rated = self.pool.shows_ratings_to(viewer)
        return [
            (
                row.player_id,
                viewer.label(row.player) + (f" ({row.shown})" if rated and row.shown else ""),
            )
            for row in rows
        ]


class DisputeForm(VersionForm):
    objection = forms.CharField(
        label=_("A note for the organizers"), required=False, max_length=200
    )

    def __init__(self, data: Any, report: Report) -> None:
        side = BLACK if report.reporter_is_white else WHITE
        initial = {"side": side, "date": report.played_on}
        super().__init__(data, report.pool, report.opponent, initial=initial)
        self.reporter = report.reporter
        self.denies = data is not None and "deny" in data
        if self.denies:
            for name in ("outcome", "side", "date"):
                self.fields[name].required = False

    def version(self) -> Report | None:
        return None if self.denies else self.against(self.reporter)
