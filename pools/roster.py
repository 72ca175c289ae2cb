"""Finding players by what an organizer types."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.text import get_text_list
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
        self._marked_new: set[str] = set()

    def guests(self) -> QuerySet[Player]:
        """They are never offered, but can be named where a field takes them."""
        return self.pool.guests()

    def findable(self) -> QuerySet[Any]:
        """The pool's own, marked `in_pool`, and those of other pools who may be added to it."""
        places = Membership.objects.filter(player=OuterRef("pk"))
        players = Player.objects.annotate(in_pool=Exists(places.filter(pool=self.pool)))
        players = players.filter(guest=False)
        if not self.pool.is_demo:
            made_up = Exists(places.filter(pool__is_demo=True))
            players = players.filter(~made_up | Exists(places.filter(pool__is_demo=False)))
        if self.viewer.is_admin:
            return players
        theirs = Exists(places.filter(pool__in=self.viewer.organized_pools))
        public = Q(Exists(places.filter(pool__public=True))) & ~private_players()
        return players.filter(Q(in_pool=True) | Q(theirs) | public)

    def suggestions(self) -> list[dict[str, Any]]:
        """What the type-ahead offers, the pool's own players first."""
        players = list(self.findable().order_by("-in_pool", "search_key"))
        archived = set(self.pool.memberships.filter(archived=True).values_list("player", flat=True))
        ratings = dict(self.pool.standings.values_list("player", "shown"))
        return [
            {
                "label": label,
                "own": player.in_pool and player.pk not in archived,
                "hint": _("archived") if player.pk in archived else self._hint(player, ratings),
            }
            for player, label in zip(players, self._labels(players), strict=True)
        ]

    def label(self, player: Player) -> str:
        """Text that `find` reads back as this player and no other."""
        if player.guest:
            return f"{self.viewer.label(player)} #{player.pk}"
        namesakes = self.findable().filter(name_key=player.name_key).exclude(pk=player.pk)
        return self._numbered(player) if namesakes.exists() else player.name

    def find(self, text: str, guests: bool = False) -> Player:
        """The player meant; someone new comes back unsaved, for `enrol`."""
        text = names.tidy(text)
        found = list(self.findable().filter(name_key=names.name_key(text)))
        found = [player for player in found if self._in_pool(player)] or found
        if not found and (number := re.search(r" #([0-9]{1,18})$", text)):
            numbered = [*self.findable().filter(pk=number[1]), *self.guests().filter(pk=number[1])]
            found = [player for player in numbered if text.startswith(player.name)]
        if not found or found[0].guest:
            self._ask_about_guests(text, found, guests)
        if len(found) > 1:
            raise _question(
                _("Several players have this name. Which one: %(among)s?"), self._labels(found)
            )
        return found[0] if found else self._newcomer(text)

    def _ask_about_guests(self, text: str, found: list[Player], allowed: bool) -> None:
        """So that a guest's name does not make a newcomer unasked."""
        met = found or list(self.guests().filter(name_key=names.name_key(text)))
        if met and not allowed:
            question = _(
                "That is a guest. If they have joined, make them a member on their page. If this "
                "is someone new, type “%(new)s”."
            )
            raise _question(question, [], new=NEW + met[0].name)
        if met and not found:
            question = _("Did you mean %(among)s? If this is someone new, type “%(new)s”.")
            raise _question(question, list(map(self.label, met)), new=NEW + text)

    def _newcomer(self, text: str) -> Player:
        name = names.checked(text.removeprefix(NEW))
        key = names.name_key(name)
        marked = text.startswith(NEW)
        if key not in self._newcomers:
            if marked:
                self._marked_new.add(key)
            else:
                self._refuse_near_miss(name)
            self._newcomers[key] = Player(name=name)
        elif marked != (key in self._marked_new):
            raise ValidationError(
                _(
                    "This new name is on the sheet both with and without a +. For one person, "
                    "write it the same way. For two, first add them under Manage → Players."
                )
            )
        return self._newcomers[key]

    def _refuse_near_miss(self, name: str) -> None:
        if names.TWO_PEOPLE.search(name):
            text = _("That looks like two people. If it is one player's name, type “%(new)s”.")
            raise _question(text, [], new=NEW + name)
        known = dict(self.findable().order_by("in_pool").values_list("name", "in_pool"))
        on_the_sheet = [newcomer.name for newcomer in self._newcomers.values()]
        close = names.near_misses(name, [*known, *on_the_sheet])
        close = close or names.completions(name, [other for other, own in known.items() if own])
        if close:
            text = _("Did you mean %(among)s? If this is someone new, type “%(new)s”.")
            namesakes = self.findable().filter(name__in=close)
            labels = self._labels(list(namesakes)) + [one for one in close if one not in known]
            raise _question(text, labels, new=NEW + name)

    def _labels(self, players: Iterable[Player]) -> list[str]:
        count = Counter(player.name_key for player in players)
        return [
            self._numbered(player) if count[player.name_key] > 1 else player.name
            for player in players
        ]

    def _numbered(self, player: Player) -> str:
        noted = player.note and (self.viewer.is_admin or self._in_pool(player))
        return f"{player if noted else player.name} #{player.pk}"

    def _hint(self, player: Player, ratings: dict[int, int | None]) -> str:
        if not self._in_pool(player):
            return _("from another pool")
        return f"{ratings.get(player.pk) or ''} {player.note}".strip()

    def _in_pool(self, player: Player) -> bool:
        return getattr(player, "in_pool", True)


def _question(text: str, among: list[str], new: str = "") -> ValidationError:
    """The entry form offers each of its `answers` as a button."""
    answers = [*among, new] if new else among
    params = {"among": get_text_list(among, _("or")), "new": new, "answers": answers}
    return ValidationError(text, params=params)


def enrol(pool: Pool, player: Player) -> Player:
    """Make sure that the player, who may be new, is in the pool."""
    if player.pk is None:
        pool.protect(player)
        player.save()
    Membership.objects.get_or_create(pool=pool, player=player)
    return player


class PlayerField(forms.CharField):
    """A name with type-ahead (static/js/typeahead.js), cleaned to a Player who may be unsaved."""

    def __init__(self, roster: Roster, guests: bool = False, **kwargs: Any) -> None:
        self.roster, self.takes_guests = roster, guests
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
        return self.roster.find(text, self.takes_guests) if text else None
