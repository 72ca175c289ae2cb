"""What a reader may change about the imaginary season. All of it travels in the address."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext_lazy as _

from .models import Pool
from .systems import PRESETS
from .systems.base import System
from .systems.fixed_k import FixedK
from .templatetags.figures import words

NAMES = ("Alba", "Bruno", "Cleo", "Dara")
STRENGTH_KEYS = ("a", "b", "c", "d")
MOST_GAMES = 240
LAST_SEED = 999_999
OWN_RULES = "own"

USUAL: dict[str, Any] = {
    "rules": FixedK.key,
    "k": 40,
    "beside": 10,
    "games": 48,
    "seed": 1,
    **dict(zip(STRENGTH_KEYS, (1750, 1600, 1400, 1250), strict=True)),
    # The game that the reader has stepped to; None for the last.
    "step": None,
}
AMONG_BEGINNERS = dict(zip(STRENGTH_KEYS, (2400, 1000, 900, 800), strict=True))


class ImaginarySeasonForm(forms.Form):
    rules = forms.ChoiceField(label=_("Rules"))
    k = forms.IntegerField(label=_("K, for Plain Elo"), min_value=1, max_value=400)
    beside = forms.IntegerField(label=_("Beside K"), min_value=1, max_value=400)
    games = forms.IntegerField(label=_("Games"), min_value=1, max_value=MOST_GAMES)
    seed = forms.IntegerField(label=_("Draw number"), min_value=0, max_value=LAST_SEED)
    step = forms.IntegerField(min_value=0, required=False)

    def __init__(self, data: dict[str, Any], pool: Pool) -> None:
        super().__init__(USUAL | data, auto_id="season_%s")
        self.pool = pool
        self.fields["rules"].choices = [  # type: ignore[attr-defined]
            (OWN_RULES, _("This pool's rules")),
            *((key, words(preset.title)) for key, preset in PRESETS.items()),
        ]
        for key, name in zip(STRENGTH_KEYS, NAMES, strict=True):
            self.fields[key] = forms.IntegerField(label=name, min_value=100, max_value=3000)
        self.is_valid()
        # What was mistyped keeps its usual value, so that there is always a season to show.
        self.values = USUAL | self.cleaned_data

    @property
    def strengths(self) -> list[int]:
        return [self.values[key] for key in STRENGTH_KEYS]

    @property
    def position(self) -> int:
        step, games = self.values["step"], self.values["games"]
        return int(games if step is None else min(step, games))

    @property
    def system(self) -> System:
        if self.values["rules"] == OWN_RULES:
            return self.pool.system
        if self.values["rules"] == FixedK.key:
            return FixedK(k=self.values["k"])
        return PRESETS[self.values["rules"]]()

    def strength_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in STRENGTH_KEYS]

    def query(self, **changes: Any) -> str:
        """The address of this season with some changes. It always has the seed."""
        values = self.values | changes
        unusual = {key: value for key, value in values.items() if value != USUAL[key]}
        return "?" + urlencode({"seed": values["seed"], **unusual})
