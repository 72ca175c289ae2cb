"""Reading who is meant, or what rating, from what any visitor types."""

import re
from collections import Counter
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext as _

from players import names
from players.models import Player
from players.viewer import Viewer

from .calculator import Entrant
from .models import HIGHEST_RATING, Pool
from .systems.base import State

RATING = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
MOST_SUGGESTED = 500
MOST_OFFERED = 5


class CalculatorForm(forms.Form):
    """Each side is a member's name, as this viewer sees it, or a rating."""

    def __init__(self, data: Any, pool: Pool, viewer: Viewer, day: date) -> None:
        super().__init__(data)
        self.pool, self.viewer, self.day = pool, viewer, day
        self.picked: list[Player] = []
        attrs = {"list": "members", "autocomplete": "off", "spellcheck": "false"}
        for key, side in (("first", pool.first_side), ("second", pool.second_side)):
            self.fields[key] = forms.CharField(
                label=side,
                max_length=2 * names.LONGEST_NAME,
                widget=forms.TextInput(attrs | {"placeholder": _("A name or a rating")}),
                error_messages={"required": _("Type a name or a rating.")},
            )

    def suggestions(self) -> list[str]:
        """Those who played most recently. Anyone else is still found when typed."""
        gone = self.pool.memberships.filter(archived=True).values("player")
        standings = self.pool.standings.exclude(player__in=gone).select_related("player")
        recent = standings.order_by(F("last_played").desc(nulls_last=True), "player")
        labels = self._labels([standing.player for standing in recent[:MOST_SUGGESTED]])
        return sorted(labels, key=names.fold)

    def clean_first(self) -> Entrant:
        return self._entrant("first")

    def clean_second(self) -> Entrant:
        return self._entrant("second")

    def _entrant(self, key: str) -> Entrant:
        text = names.tidy(self.cleaned_data[key])
        text = re.sub(r"^([0-9])[, ]([0-9]{3})$", r"\1\2", text)  # 1,500
        if not RATING.fullmatch(text):
            return self._member(self._find(text))
        if not 0 <= float(text) <= HIGHEST_RATING:
            raise ValidationError(_("A rating is from 0 to %d.") % HIGHEST_RATING)
        return Entrant(str(self.fields[key].label), self.pool.system.regular(float(text)))

    def _member(self, player: Player) -> Entrant:
        if player in self.picked:
            raise ValidationError(_("A player cannot play themselves."))
        self.picked.append(player)
        veiled = not self.viewer.organizes(self.pool.pk)
        standing = self.pool.standings.filter(player=player).first()
        state = (standing.state if standing else State())._replace(
            floor=self.pool.memberships.filter(player=player)
            .values_list("floor", flat=True)
            .first(),
            # Even with its steps hidden, the size of a change would tell a junior from an adult.
            birth_year=None if veiled else player.birth_year,
        )
        return Entrant(self.viewer.name(player), self.pool.system.prepare(state, self.day), veiled)

    def _find(self, text: str) -> Player:
        numbered = re.fullmatch(r"(.+) #([0-9]{1,18})", text)
        name = numbered[1] if numbered else text
        members = self.viewer.search(name.replace(",", " ")).filter(memberships__pool=self.pool)
        if numbered:
            members = members.filter(pk=numbered[2])
        seen = members.annotate(seen=self.viewer.sort_key()).order_by("seen", "pk")
        exact = seen.filter(seen=names.fold(name))
        found: list[Player] = list(exact[:MOST_OFFERED]) or list(seen[:MOST_OFFERED])
        if not found:
            raise ValidationError(_("Nobody in this pool has that name. A rating will do as well."))
        if len(found) > 1:
            raise ValidationError(
                _("Several players fit. Which one: %(choices)s?"),
                params={"choices": _(" or ").join(self._labels(found))},
            )
        return found[0]

    def _labels(self, players: list[Player]) -> list[str]:
        """Text that `_find` reads back. Namesakes and names like "1500" need their number."""
        seen = [self.viewer.name(player) for player in players]
        count = Counter(map(names.fold, seen))
        return [
            f"{name} #{player.pk}"
            if count[names.fold(name)] > 1 or RATING.fullmatch(name)
            else name
            for player, name in zip(players, seen, strict=True)
        ]
