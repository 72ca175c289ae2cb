"""Finding players by what an organizer types."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from players import names
from players.models import Player, private_players
from players.viewer import Viewer

from .models import Membership, Pool

# Typed before a name, it says "this is somebody new", however like a known name it is.
NEW = "+"


class Roster:
    """The players whom one organizer can pick for one pool, and the newcomers they have named."""

    def __init__(self, pool: Pool, viewer: Viewer) -> None:
        self.pool = pool
        self.viewer = viewer
        self._newcomers: dict[str, Player] = {}

    def findable(self) -> QuerySet[Any]:
        """The pool's own, marked `in_pool`, and those of other pools who may be added to it."""
        places = Membership.objects.filter(player=OuterRef("pk"))
        players = Player.objects.annotate(in_pool=Exists(places.filter(pool=self.pool)))
        if self.viewer.is_admin:
            return players
        in_sight = places.filter(Q(pool__public=True) | Q(pool__in=self.viewer.organized_pools))
        return players.filter(Q(in_pool=True) | (Q(Exists(in_sight)) & ~private_players()))

    def suggestions(self) -> list[dict[str, Any]]:
        """What the type-ahead offers, the pool's own players first."""
        players = list(self.findable().order_by("-in_pool", "search_key"))
        archived = set(self.pool.memberships.filter(archived=True).values_list("player", flat=True))
        return [
            {"label": label, "hint": self._hint(player)}
            for player, label in zip(players, self._labels(players), strict=True)
            if player.pk not in archived
        ]

    def label(self, player: Player) -> str:
        """Text that `find` reads back as this player and no other."""
        namesakes = self.findable().filter(name_key=player.name_key).exclude(pk=player.pk)
        return self._numbered(player) if namesakes.exists() else player.name

    def find(self, text: str) -> Player:
        """The player meant; someone new comes back unsaved, for `enrol`."""
        text = names.tidy(text)
        found = list(self.findable().filter(name_key=names.name_key(text)))
        found = [player for player in found if self._in_pool(player)] or found
        if not found and (number := re.search(r" #([0-9]{1,18})$", text)):
            numbered = self.findable().filter(pk=number[1])
            found = [player for player in numbered if text.startswith(player.name)]
        if len(found) > 1:
            raise ValidationError(
                _("Several players have this name. Which one: %(choices)s?"),
                params={"choices": _(" or ").join(self._labels(found))},
            )
        return found[0] if found else self._newcomer(text)

    def _newcomer(self, text: str) -> Player:
        name = text.removeprefix(NEW).strip()
        key = names.name_key(name)
        if not key:
            raise ValidationError(_("Type a name."))
        if len(name) > names.LONGEST_NAME:
            raise ValidationError(_("A name has at most %d characters.") % names.LONGEST_NAME)
        if key not in self._newcomers:
            if not text.startswith(NEW):
                self._refuse_near_miss(name)
            self._newcomers[key] = Player(name=name)
        return self._newcomers[key]

    def _refuse_near_miss(self, name: str) -> None:
        known = [*self.findable().values_list("name", flat=True)]
        known += [newcomer.name for newcomer in self._newcomers.values()]
        if close := names.near_misses(name, known):
            raise ValidationError(
                _("Did you mean %(close)s? If this is someone new, type “%(new)s”."),
                params={"close": _(" or ").join(close), "new": NEW + name},
            )

    def _labels(self, players: Iterable[Player]) -> list[str]:
        count = Counter(player.name_key for player in players)
        return [
            self._numbered(player) if count[player.name_key] > 1 else player.name
            for player in players
        ]

    def _numbered(self, player: Player) -> str:
        noted = player.note and (self.viewer.is_admin or self._in_pool(player))
        return f"{player if noted else player.name} #{player.pk}"

    def _hint(self, player: Player) -> str:
        return player.note if self._in_pool(player) else _("from another pool")

    def _in_pool(self, player: Player) -> bool:
        return getattr(player, "in_pool", True)


def enrol(pool: Pool, player: Player) -> Player:
    """Make sure that the player, who may be new, is in the pool."""
    if player.pk is None:
        player.save()
    Membership.objects.get_or_create(pool=pool, player=player)
    return player


class PlayerField(forms.CharField):
    """A name with type-ahead (static/js/typeahead.js), cleaned to a Player who may be unsaved."""

    def __init__(self, roster: Roster, **kwargs: Any) -> None:
        self.roster = roster
        attrs = {
            "class": "form-control",
            "autocomplete": "off",
            "autocapitalize": "words",
            "spellcheck": "false",
            "data-players": reverse("player_suggestions", args=[roster.pool.slug]),
            "data-new-label": _("Add as a new player"),
        }
        super().__init__(max_length=200, widget=forms.TextInput(attrs), **kwargs)

    def clean(self, value: Any) -> Player | None:
        text = super().clean(value)
        return self.roster.find(text) if text else None
