from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.html import escape
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.forms.filters import DATE
from games.models import Game
from players import names
from players.models import Player
from players.viewer import Viewer
from pools.access import may_change_person
from pools.dates import plausible, short_date
from pools.editing import EditForm
from pools.models import Pool
from pools.roster import NEW, PlayerField, Roster

from .anonymizing import LoneWord

MOST_LISTED = 300
MOST_QUOTED = 5


class Others(Roster):
    """Everyone findable but one player, so that their own name finds their namesake."""

    def __init__(self, pool: Pool, viewer: Viewer, player: Player) -> None:
        super().__init__(pool, viewer)
        self.player = player

    def findable(self) -> QuerySet[Any]:
        return super().findable().exclude(pk=self.player.pk)

    def guests(self) -> QuerySet[Player]:
        return super().guests().exclude(pk=self.player.pk)

    def lookalikes(self) -> dict[str, str]:
        """Labels, by id, of those with the same name, or nearly."""
        known = [player.name for player in (*self.findable(), *self.guests())]
        keys = {
            *map(names.name_key, [self.player.name, *names.near_misses(self.player.name, known)])
        }
        found = [
            *self.findable().filter(name_key__in=keys),
            *self.guests().filter(name_key__in=keys),
        ][:5]
        return {str(player.pk): self.label(player) for player in found}


class KnownOthers(Others):
    def _newcomer(self, text: str) -> Player:
        raise forms.ValidationError(_("No other player has that name. Choose one from the list."))


class MergeForm(forms.Form):
    def __init__(self, *args: Any, roster: KnownOthers, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.roster = roster
        name = roster.viewer.label(roster.player)
        self.fields["other"] = PlayerField(roster, guests=True, label=_("Also listed as"))
        self.fields["other"].widget.attrs["data-new-label"] = _("not on the list")
        self.fields["keep"] = forms.ChoiceField(
            label=_("Name to keep"),
            choices=[("this", name), ("other", _("The other one"))],
            initial="this",
            widget=forms.RadioSelect,
        )

    def clean_other(self) -> Player:
        if not may_change_person(self.roster.viewer, self.cleaned_data["other"]):
            raise forms.ValidationError(
                _("That player is in a pool that you do not run, so it takes an admin.")
            )
        return self.cleaned_data["other"]

    def kept_and_merged(self) -> tuple[Player, Player]:
        this, other = self.roster.player, self.cleaned_data["other"]
        keeps_this = (
            self.cleaned_data["keep"] == "this" if this.guest == other.guest else other.guest
        )
        return (this, other) if keeps_this else (other, this)


class DatesFilter(forms.Form):
    since = forms.DateField(
        label=pgettext_lazy("a range of dates", "From"),
        required=False,
        widget=DATE,
        validators=[plausible],
    )
    until = forms.DateField(label=_("To"), required=False, widget=DATE, validators=[plausible])

    def narrow(self, games: QuerySet[Game]) -> QuerySet[Game]:
        self.is_valid()
        if since := self.cleaned_data.get("since"):
            games = games.filter(played_on__gte=since)
        if until := self.cleaned_data.get("until"):
            games = games.filter(played_on__lte=until)
        return games


class MoveForm(forms.Form):
    def __init__(self, *args: Any, roster: Others, games: QuerySet[Game], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.viewer, self.games, self.count = roster.viewer, games, games.count()
        listed = games.select_related("white", "black").reverse()[:MOST_LISTED]
        self.fields["target"] = PlayerField(
            roster,
            guests=True,
            label=_("Really played by"),
            help_text=_("For a namesake who is not listed yet, type %s before the name.") % NEW,
        )
        self.fields["games"] = forms.TypedMultipleChoiceField(
            label=_("Games"),
            choices=[(game.pk, self._describe(game)) for game in listed],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": _("One of those games has changed. Choose again.")},
        )
        self.fields["all"] = forms.BooleanField(
            label=ngettext("The %d game", "All %d games", self.count) % self.count, required=False
        )

    @property
    def not_listed(self) -> int:
        return max(0, self.count - MOST_LISTED)

    def clean(self) -> None:
        if self.cleaned_data.get("all"):
            self.cleaned_data["games"] = list(self.games.values_list("pk", flat=True))
        if "games" in self.cleaned_data and not self.cleaned_data["games"]:
            self.add_error("games", _("Tick the games to move."))

    def _describe(self, game: Game) -> str:
        white, black = self.viewer.label(game.white), self.viewer.label(game.black)
        void = f" ({gettext('void')})" if game.voided else ""
        return f"{short_date(game.played_on)}: {white} {game.notation} {black}{void}"


class AnonymizeForm(EditForm, forms.Form):
    def __init__(
        self, *args: Any, lone_words: list[LoneWord], names: set[str], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.names = names
        self.words = [lone.word for lone in lone_words]
        for lone in lone_words:
            self.fields[f"word-{lone.word}"] = forms.BooleanField(
                label=_("Also replace “%s” where it stands alone") % lone.word.capitalize(),
                help_text=_quoted(lone),
                initial=not lone.shared,
                required=False,
            )
        self.fields["sure"] = forms.BooleanField(
            label=_("I understand that this cannot be undone"),
            error_messages={"required": _("Tick this to go on.")},
        )

    def also_shown(self) -> object:
        """A merge since would have somebody else's name erased too."""
        return sorted(self.names)

    def chosen_words(self) -> list[str]:
        return [word for word in self.words if self.cleaned_data[f"word-{word}"]]


def _quoted(lone: LoneWord) -> str:
    said = ", ".join(f"“{Truncator(text).chars(100)}”" for text in lone.texts[:MOST_QUOTED])
    if (more := len(lone.texts) - MOST_QUOTED) > 0:
        said += " " + gettext("and %d more") % more
    if lone.shared:
        said += ". " + gettext("Another player, a pool or a side has this in its name too.")
    # Help texts go into the page as they are.
    return escape(said)
