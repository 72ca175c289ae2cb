"""Reading who is meant, or what rating, from what any visitor types."""

import re
from collections import Counter
from datetime import date

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.calculator import Contestant
from players import names
from players.models import Player, private_players
from players.viewer import Viewer
from pools.models import HIGHEST_RATING, Pool
from pools.systems.periods import LONGEST_EVENT, Unit

RATING = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
NUMBER = "#([0-9]{1,18})"
# How an address names a player, or several who fitted what was typed.
NUMBERS = re.compile(f"{NUMBER}( {NUMBER})*")
SIDES = ("first", "second")
MOST_SUGGESTED = 500
MOST_OFFERED = 5


class CalculatorForm(forms.Form):
    """Each side is a member's name, as this viewer sees it, or a rating.

    The form travels in the address, so a private player goes into it by pseudonym or number.
    """

    def __init__(self, data: dict[str, str], pool: Pool, viewer: Viewer, day: date) -> None:
        super().__init__(data)
        self.pool, self.viewer, self.day = pool, viewer, day
        self.picked: list[Player] = []
        # For each side that was typed as a private name, what its address should hold instead.
        self.discreet: dict[str, str] = {}
        attrs = {"list": "members", "autocomplete": "off", "spellcheck": "false"}
        for key, side in zip(SIDES, pool.sides, strict=True):
            self.fields[key] = forms.CharField(
                label=side,
                max_length=2 * names.LONGEST_NAME,
                widget=forms.TextInput(attrs | {"placeholder": _("A name or a rating")}),
                error_messages={"required": _("Type a name or a rating.")},
            )
        if pool.rulebook.unit is Unit.EVENT:
            recent = pool.games.not_void().filter(played_on__gt=day - LONGEST_EVENT)
            if events := pool.events.filter(pk__in=recent.values("event")).order_by("-pk"):
                self.fields["event"] = forms.ModelChoiceField(
                    events, label=_("As part of"), empty_label=_("No event"), required=False
                )

    def suggestions(self) -> list[tuple[str, str]]:
        """What to type and whom it means, for those who played most recently."""
        gone = self.pool.memberships.filter(archived=True).values("player")
        standings = self.pool.standings.exclude(player__in=gone).select_related("player")
        recent = standings.order_by(F("last_played").desc(nulls_last=True), "player")
        players = [standing.player for standing in recent[:MOST_SUGGESTED]]
        pairs = [
            (Viewer().name(player) if player.is_private else label, label)
            for player, label in zip(players, self._labels(players), strict=True)
        ]
        return sorted(pairs, key=lambda pair: names.sort_key(pair[1]))

    def clean_first(self) -> Contestant:
        return self._entrant("first")

    def clean_second(self) -> Contestant:
        return self._entrant("second")

    def _entrant(self, key: str) -> Contestant:
        text = names.tidy(self.cleaned_data[key])
        text = re.sub(r"^([0-9])[, ]([0-9]{3})$", r"\1\2", text)  # 1,500
        if not RATING.fullmatch(text):
            return self._member(self._choose(key, text))
        if not 0 <= float(text) <= HIGHEST_RATING:
            raise ValidationError(_("A rating is from 0 to %d.") % HIGHEST_RATING)
        return Contestant(str(self.fields[key].label), -1 - SIDES.index(key), float(text))

    def _member(self, player: Player) -> Contestant:
        if player in self.picked:
            raise ValidationError(_("A player cannot play themselves."))
        self.picked.append(player)
        rating = self.pool.system.shown_on(self.pool.standings.get(player=player).state, self.day)
        return Contestant(self.viewer.label(player), player.pk, rating)

    def _choose(self, key: str, text: str) -> Player:
        found = self._numbered(text)
        if not found:
            found = self._named(text)
            if any(player.is_private and self.viewer.knows(player) for player in found):
                self.discreet[key] = " ".join(f"#{player.pk}" for player in found)
        if not found:
            raise ValidationError(_("Nobody in this pool has that name. A rating will do as well."))
        if len(found) > 1:
            raise ValidationError(
                _("Several players fit. Which one: %(choices)s?"),
                params={"choices": get_text_list(self._labels(found), _("or"))},
            )
        if NUMBERS.fullmatch(text):
            self.data = {**self.data, key: self._in_words(found[0])}
        return found[0]

    def _numbered(self, text: str) -> list[Player]:
        """By their numbers, or by a pseudonym, which even those who know the name can use."""
        members = Player.objects.filter(standings__pool=self.pool)
        if NUMBERS.fullmatch(text):
            return list(members.filter(pk__in=re.findall(NUMBER, text))[:MOST_OFFERED])
        candidates = members.filter(private_players(), pk__in=re.findall(" ([0-9]{1,18})$", text))
        return [each for each in candidates if names.fold(Viewer().name(each)) == names.fold(text)]

    def _named(self, text: str) -> list[Player]:
        numbered = re.fullmatch(f"(.+) {NUMBER}", text)
        name = numbered[1] if numbered else text
        members = self.viewer.search(name.replace(",", " ")).filter(standings__pool=self.pool)
        if numbered:
            members = members.filter(pk=numbered[2])
        seen = members.annotate(seen=self.viewer.sort_key()).order_by("seen", "pk")
        return list(seen.filter(seen=names.sort_key(name))[:MOST_OFFERED]) or list(
            seen[:MOST_OFFERED]
        )

    def _in_words(self, player: Player) -> str:
        """For the field, where a bare number would tell the reader nothing."""
        name = Viewer().name(player)
        if player.is_private or (self._named(name) == [player] and not RATING.fullmatch(name)):
            return name
        return f"{name} #{player.pk}"

    def _labels(self, players: list[Player]) -> list[str]:
        """Text that `_named` reads back. Namesakes and names like "1500" need their number."""
        seen = [self.viewer.name(player) for player in players]
        count = Counter(map(names.fold, seen))
        return [
            f"{name} #{player.pk}"
            if count[names.fold(name)] > 1 or RATING.fullmatch(name)
            else name
            for player, name in zip(players, seen, strict=True)
        ]
