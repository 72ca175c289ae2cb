from copy import copy
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.entry import named_event, place_before
from games.forms.results import ResultField
from games.models import Game
from pools.dates import DateInput, not_in_future
from pools.editing import EditForm
from pools.models import HIGHEST_RATING
from pools.roster import PlayerField, Roster, enrol

MOST_ROWS = 200


class GameForm(forms.Form):
    """Who played, and how it ended."""

    def __init__(
        self, *args: Any, roster: Roster, entered: Game | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.roster, pool = roster, roster.pool
        missing = {"required": _("Type a name.")}
        self.fields = {
            "white": PlayerField(roster, guests=True, label=pool.sides[0], error_messages=missing),
            "black": PlayerField(roster, guests=True, label=pool.sides[1], error_messages=missing),
            "result": ResultField(pool, entered),
            **self.fields,
        }
        for side in ("white", "black"):
            self.fields[side].widget.attrs["placeholder"] = self.fields[side].label

    def clean(self) -> None:
        white, black = self.cleaned_data.get("white"), self.cleaned_data.get("black")
        if white and white == black:
            self.add_error("black", _("A player cannot play themselves."))
        elif white and black and white.guest and black.guest:
            self.add_error("black", _("Both are guests. One side has to be a member."))

    def new_game(self, **fields: Any) -> Game:
        data = self.cleaned_data
        sides = {"white": data["white"], "black": data["black"]}
        return Game(pool=self.roster.pool, **sides, **data["result"]._asdict() | fields)


class EntryRow(GameForm):
    """On the sheet, where "2-0" can be two games."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["result"]
        self.series = field.offer_series(self["result"].data or "")

    def new_games(self, **fields: Any) -> list[Game]:
        result = self.cleaned_data["result"].result
        return [self.new_game(result=each, **fields) for each in self.series.get(result, [result])]


class BaseRows(forms.BaseFormSet):
    def filled(self) -> list[Any]:
        return [form for form in self.forms if form.has_changed()]

    def initial_form_count(self) -> int:
        """Any row may be left empty, whatever the browser says."""
        return 0

    def clean(self) -> None:
        if not self.filled():
            raise ValidationError(_("Fill in at least one game."))


GameRows = forms.formset_factory(
    EntryRow, BaseRows, extra=5, max_num=MOST_ROWS, absolute_max=MOST_ROWS, validate_max=True
)


def date_field() -> forms.DateField:
    return forms.DateField(
        label=_("Date"), initial=timezone.localdate, widget=DateInput, validators=[not_in_future]
    )


def guest_rating_field(**kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Guest's rating"), required=False, min_value=0, max_value=HIGHEST_RATING, **kwargs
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

    def carried_over(self) -> dict[str, Any]:
        """The date and event of the last entry, which "Enter more" puts in the address."""
        self.is_valid()
        return {
            key: self.cleaned_data[key] for key in ("date", "event") if key in self.cleaned_data
        }


class ReasonForm(EditForm, forms.Form):
    """For a change to a game."""

    reason = forms.CharField(label=_("Reason, for the change log"), required=False, max_length=200)

    def __init__(self, data: Any, game: Game, **kwargs: Any) -> None:
        self.game = game
        super().__init__(data, **kwargs)

    def also_shown(self) -> object:
        return self.game.version

    def opened_game(self) -> Game:
        """A copy to change, so that the page goes on showing the game as it is."""
        game = copy(self.game)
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
            "date": game.played_on,
            "event": game.event.name if game.event else "",
        }
        super().__init__(data, game, roster=roster, entered=game, initial=initial)
        if game.guest_id:
            self.fields["guest_rating"] = guest_rating_field(initial=game.guest_rating)
        self.order_fields(["white", "black", "result", "guest_rating", "date", "place", "event"])
        self._offer_places(roster)

    def _offer_places(self, roster: Roster) -> None:
        game, name = self.game, roster.viewer.label
        day = game.pool.games.not_void().filter(played_on=game.played_on)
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

    def save(self) -> Game:
        game, data = self.opened_game(), self.cleaned_data
        game.white, game.black = enrol(game.pool, data["white"]), enrol(game.pool, data["black"])
        game.result, game.rated, game.score = data["result"]
        game.played_on, game.guest_rating = data["date"], data.get("guest_rating")
        if "event" in self.changed_data:
            game.event = named_event(game.pool, data["event"])
        if place := data.get("place"):
            place_before(game, self.others.get(place))
        game.save()
        return game
