from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Adjustment
from players import names
from players.models import Player
from pools.dates import DateInput
from pools.editing import EditForm
from pools.models import Membership, Pool
from pools.numbers import DecimalInput
from pools.roster import PlayerField, Roster


class PersonForm(EditForm, forms.ModelForm):
    """What is true of someone in every pool."""

    namesake = forms.BooleanField(
        label=_("This is a different person with the same name"),
        required=False,
        widget=forms.HiddenInput,
    )

    class Meta:
        model = Player
        fields = ["name", "note", "birth_year", "fide_id", "federation_id", "private", "consent"]
        help_texts = {"federation_id": _("Their number or code at the national chess federation.")}

    def __init__(self, *args: Any, roster: Roster, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.roster = roster
        self.order_fields(["name", "namesake"])

    def clean_name(self) -> str:
        name = names.checked(self.cleaned_data["name"])
        key = names.name_key(name)
        others = self.roster.guests() if self.instance.guest else self.roster.findable()
        if key != self.instance.name_key and others.filter(name_key=key).exists():
            self.fields["namesake"].widget = forms.CheckboxInput()
            if not self["namesake"].data:
                raise forms.ValidationError(
                    _(
                        "The club already has a player of this name. If this is somebody else, "
                        "tick the box below, and add a note that tells them apart."
                    )
                )
        return name


class OpeningForm(EditForm, forms.ModelForm):
    """What a player brings to one pool; only what its system reads is asked for."""

    class Meta:
        model = Membership
        fields = ["rating", "games", "peak", "floor", "deviation", "volatility", "archived"]
        widgets = dict.fromkeys(
            ["rating", "peak", "floor", "deviation", "volatility"], DecimalInput
        )

    def __init__(self, *args: Any, pool: Pool, with_person: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.with_person = with_person
        for unread in {"peak", "floor", "deviation", "volatility"} - pool.system.reads:
            del self.fields[unread]
        if self.instance.pk is None:
            del self.fields["archived"]
        self.fields["games"].required = False
        if self.instance.pk and self.instance.player.guest:
            for name in self.fields.keys() & self.Meta.fields:
                del self.fields[name]

    def also_shown(self) -> object:
        """Whoever has since lost the right to change the person must hear that it was not saved."""
        return self.with_person

    def clean_games(self) -> int:
        return self.cleaned_data["games"] or 0


class KnownPlayerForm(forms.Form):
    def __init__(self, *args: Any, roster: Roster, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["player"] = PlayerField(roster, label=_("Name"))


class AdjustmentForm(EditForm, forms.ModelForm):
    class Meta:
        model = Adjustment
        fields = ["points", "day", "reason"]
        widgets = {"day": DateInput}
        help_texts = {
            "day": _("It applies before that day's games, or when the period then open ends.")
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["day"] = self.instance.day or timezone.localdate()
        if self.instance.pk:
            self.fields["remove"] = forms.BooleanField(
                label=_("Remove this adjustment"), required=False
            )

    def clean_points(self) -> int:
        if not self.cleaned_data["points"]:
            raise forms.ValidationError(_("An adjustment of 0 would change nothing."))
        return self.cleaned_data["points"]
