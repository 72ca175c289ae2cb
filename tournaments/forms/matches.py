"""A whole match card as one form."""

from copy import copy
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from games.forms.games import guest_rating_field
from games.results import Result
from players import names
from pools.dates import DateInput, plausible
from pools.editing import EditForm
from pools.roster import PlayerField, Roster
from tournaments.matches import CardLine, fault_in
from tournaments.models import Match, MatchBoard
from tournaments.words import DEFAULTS

COLUMNS = ("player", "guest", "rating", "id", "result")
RESULTS: dict[str, Any] = {
    Result.WHITE: _("We won"),
    Result.DRAW: _("Draw"),
    Result.BLACK: _("We lost"),
}


class GuestNameField(forms.CharField):
    def clean(self, value: Any) -> str:
        text = super().clean(value)
        return text and names.checked(text)


class CardForm(EditForm, forms.Form):
    opponent = forms.CharField(
        label=_("Against"),
        max_length=80,
        widget=forms.TextInput({"list": "clubs", "autocomplete": "off"}),
    )
    day = forms.DateField(label=_("Date"), widget=DateInput, validators=[plausible])
    venue = forms.ChoiceField(
        label=_("Where"), choices=[("home", _("At home")), ("away", _("Away"))]
    )
    turned = forms.BooleanField(label=_("Turn the colours round"), required=False)
    rated = forms.BooleanField(
        label=_("Rate these games"),
        required=False,
        help_text=_("Never a default, nor a game against someone with no rating."),
    )
    show_names = forms.BooleanField(
        label=_("Show their names to everyone"),
        required=False,
        help_text=_("Leave this off if any of them may be a child."),
    )

    def __init__(
        self, data: Any, match: Match, boards: list[MatchBoard], size: int, roster: Roster
    ) -> None:
        """For a new match, `boards` are a line-up to start from."""
        guests = [board.guest for board in boards if board.guest and board.guest.guest]
        initial = {name: getattr(match, name) for name in ("opponent", "turned", "rated")} | {
            "day": match.day or timezone.localdate(),
            "venue": "home" if match.at_home else "away",
            "show_names": bool(guests) and not any(guest.private for guest in guests),
        }
        super().__init__(data, initial=initial)
        self.instance, self.roster = match, roster
        self.fields["turned"].help_text = _(
            "Usually the away team has %s on the odd boards."
        ) % escape(roster.pool.sides[0])
        by_number = {board.number: board for board in boards}
        self.numbers = range(1, max([size, *by_number]) + 1)
        for number in self.numbers:
            self._add_board(by_number.get(number) or MatchBoard(match=match, number=number))

    def _add_board(self, board: MatchBoard) -> None:
        guest, results = board.guest, RESULTS | DEFAULTS
        if not (self.roster.pool.draws or board.result == Result.DRAW):
            del results[Result.DRAW]
        fields = [
            PlayerField(
                self.roster,
                label=_("Our player"),
                initial=board.player and self.roster.label(board.player),
            ),
            GuestNameField(label=_("Their player"), initial=guest and guest.name),
            guest_rating_field(initial=board.guest_rating),
            forms.CharField(label=_("Id"), max_length=20, initial=guest and guest.federation_id),
            forms.ChoiceField(
                label=_("Result"),
                choices=[("", _("Result")), *((str(key), name) for key, name in results.items())],
                initial=board.result,
            ),
        ]
        fields[1].widget.attrs |= {"list": "guests", "autocapitalize": "words"}
        fields[2].label = _("Rating")
        for column, field in zip(COLUMNS, fields, strict=True):
            field.required = False
            field.widget.attrs |= {
                "aria-label": _("Board %(board)d: %(what)s")
                % {"board": board.number, "what": field.label},
                "autocomplete": "off",
                "class": "form-select" if column == "result" else "form-control",
                **({} if column == "result" else {"placeholder": field.label}),
            }
            self.fields[f"{column}-{board.number}"] = field

    def also_shown(self) -> object:
        return len(self.numbers)

    def rows(self) -> list[dict[str, forms.BoundField]]:
        return [{key: self[f"{key}-{number}"] for key in COLUMNS} for number in self.numbers]

    def lines(self) -> dict[int, CardLine]:
        """Those without an error of their own."""
        keys = {number: [f"{column}-{number}" for column in COLUMNS] for number in self.numbers}
        data = self.cleaned_data
        return {
            n: CardLine(*(data[key] for key in own))
            for n, own in keys.items()
            if data.keys() >= {*own}
        }

    def clean(self) -> None:
        data, match = self.cleaned_data, self.instance
        for number, line in self.lines().items():
            if problem := fault_in(line, data.get("day")):
                self.add_error(f"result-{number}", problem)
        others = match.tournament.matches.exclude(pk=match.pk or 0)
        if {"opponent", "day", "venue"} <= data.keys() and others.filter(
            opponent__iexact=data["opponent"], day=data["day"], at_home=data["venue"] == "home"
        ):
            self.add_error("opponent", _("That match has a card already. Open it to add to it."))

    def match(self) -> Match:
        """A copy, so that a preview leaves the page's own as it is."""
        match, data = copy(self.instance), self.cleaned_data
        match.opponent, match.day, match.at_home = (
            data["opponent"],
            data["day"],
            data["venue"] == "home",
        )
        match.turned, match.rated = data["turned"], data["rated"]
        return match

    @property
    def shows_names(self) -> bool | None:
        """None leaves each guest as they are."""
        shown = self.cleaned_data["show_names"]
        return shown if shown or "show_names" in self.changed_data else None
