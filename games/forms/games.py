from typing import Any
from uuid import uuid4

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.entry import NewGame, named_event, place_before
from games.models import Game, StaleGame
from games.results import Result
from games.scoring import NOTATION, WHITE_SCORE, describe
from pools.dates import DateInput, not_in_future
from pools.models import Pool
from pools.roster import PlayerField, Roster, enrol

MOST_ROWS = 200
UNRATED = "u"


class ResultField(forms.ChoiceField):
    """Every way that a game can end in this pool, cleaned to (result, rated)."""

    def __init__(self, pool: Pool, draws: bool, **kwargs: Any) -> None:
        def option(result: str, mark: str = "", note: str = "") -> tuple[str, str]:
            return f"{result}{mark}", f"{NOTATION[result]}  {describe(result, pool)}{note}"

        played = [result for result in WHITE_SCORE if draws or result != Result.DRAW]
        unrated = [option(result, UNRATED, gettext(", unrated")) for result in played]
        choices = [
            ("", gettext("Result")),
            *map(option, played),
            (gettext("Forfeit"), [option(result) for result in Result if not result.played]),
            (gettext("Played, but not rated"), unrated),
        ]
        super().__init__(
            label=_("Result"),
            choices=choices,
            error_messages={"required": _("Choose a result.")},
            widget=forms.Select({"data-result": True, "class": "form-select"}),
            **kwargs,
        )

    def clean(self, value: Any) -> tuple[str, bool]:
        chosen = super().clean(value)
        return chosen.removesuffix(UNRATED), not chosen.endswith(UNRATED)


class GameForm(forms.Form):
    """Who played, and how it ended."""

    def __init__(self, *args: Any, roster: Roster, was_drawn: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pool = roster.pool
        missing = {"required": _("Type a name.")}
        self.fields = {
            "white": PlayerField(roster, label=pool.first_side, error_messages=missing),
            "black": PlayerField(roster, label=pool.second_side, error_messages=missing),
            "result": ResultField(pool, pool.draws or was_drawn),
            **self.fields,
        }
        for side in ("white", "black"):
            self.fields[side].widget.attrs["placeholder"] = self.fields[side].label

    def clean(self) -> None:
        white, black = self.cleaned_data.get("white"), self.cleaned_data.get("black")
        if white and white == black:
            self.add_error("black", _("A player cannot play themselves."))

    def new_game(self) -> NewGame:
        data = self.cleaned_data
        return NewGame(data["white"], data["black"], *data["result"])


class BaseRows(forms.BaseFormSet):
    def filled(self) -> list[Any]:
        return [form for form in self.forms if form.has_changed()]

    def initial_form_count(self) -> int:
        """Any row may be left empty, whatever the browser says."""
        return 0

    def clean(self) -> None:
        if not self.filled():
            raise ValidationError(_("Fill in at least one game."))


Rows = forms.formset_factory(
    GameForm, BaseRows, extra=5, max_num=MOST_ROWS, absolute_max=MOST_ROWS, validate_max=True
)


def date_field() -> forms.DateField:
    return forms.DateField(
        label=_("Date"), initial=timezone.localdate, widget=DateInput, validators=[not_in_future]
    )


def event_field() -> forms.CharField:
    return forms.CharField(
        label=_("Event"),
        required=False,
        max_length=200,
        widget=forms.TextInput({"list": "events", "autocomplete": "off", "placeholder": _("None")}),
    )


class NightForm(forms.Form):
    """What the rows have in common."""

    date = date_field()
    event = event_field()
    token = forms.UUIDField(initial=uuid4, widget=forms.HiddenInput)
    rematches = forms.BooleanField(
        label=_("Those rows are rematches: save them too"), required=False
    )

    def carried_over(self) -> dict[str, Any]:
        """The date and event of the last entry, which "Enter more" puts in the address."""
        self.is_valid()
        return {
            key: self.cleaned_data[key] for key in ("date", "event") if key in self.cleaned_data
        }


class ReasonForm(forms.Form):
    """For a change to a game that someone else may have open too."""

    reason = forms.CharField(label=_("Reason, for the change log"), required=False, max_length=200)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, game: Game, **kwargs: Any) -> None:
        self.game = game
        super().__init__(data, **kwargs)
        self.initial["version"] = game.version

    def opened_game(self) -> Game:
        """The game to change, read again under the pool's lock."""
        game = self.game.pool.games.filter(pk=self.game.pk).first()
        if game is None or game.version != self.cleaned_data["version"]:
            raise StaleGame
        game.change_reason = self.cleaned_data["reason"]
        return game


class CorrectionForm(ReasonForm, GameForm):
    date = date_field()
    event = event_field()
    place = forms.ChoiceField(
        label=_("Place in its day"),
        required=False,
        help_text=_("Games are rated in order. One moved to another date goes last in that day."),
    )

    def __init__(self, data: Any, game: Game, roster: Roster) -> None:
        initial = {
            "white": roster.label(game.white),
            "black": roster.label(game.black),
            "result": game.result + (UNRATED if game.was_played and not game.rated else ""),
            "date": game.played_on,
            "event": game.event.name if game.event else "",
        }
        was_drawn = game.result == Result.DRAW
        super().__init__(data, game, roster=roster, was_drawn=was_drawn, initial=initial)
        self.order_fields(["white", "black", "result", "date", "place", "event"])
        self._offer_places(roster)

    def _offer_places(self, roster: Roster) -> None:
        game, name = self.game, roster.viewer.name
        day = game.pool.games.standing().filter(played_on=game.played_on)
        nearby = day.filter(position__range=(game.position - MOST_ROWS, game.position + MOST_ROWS))
        others = nearby.exclude(pk=game.pk).select_related("white", "black")
        self.others = {str(other.pk): other for other in others}
        if not self.others:
            del self.fields["place"]
            return
        before = gettext("Before %(white)s – %(black)s")
        self.fields["place"].choices = [  # type: ignore[attr-defined]
            ("", _("Where it is")),
            *(
                (key, before % {"white": name(other.white), "black": name(other.black)})
                for key, other in self.others.items()
            ),
            ("last", _("Last")),
        ]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("place") and data.get("date", self.game.played_on) != self.game.played_on:
            self.add_error("place", _("Change the date first, then the place in that day."))

    def save(self) -> None:
        game, data = self.opened_game(), self.cleaned_data
        game.white, game.black = enrol(game.pool, data["white"]), enrol(game.pool, data["black"])
        game.result, game.rated = data["result"]
        game.played_on = data["date"]
        if "event" in self.changed_data:
            game.event = named_event(game.pool, data["event"])
        if place := data.get("place"):
            place_before(game, self.others.get(place))
        game.save()
