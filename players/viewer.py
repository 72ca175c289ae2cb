"""Who is looking, and so which names they may see. Every name on a page comes through here."""

from collections import Counter, defaultdict
from functools import cached_property

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Case, Count, F, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Cast, Concat
from django.utils.translation import gettext as _

from . import names
from .models import Player, private_players


def _unnamed(guest: bool) -> str:
    return _("Guest player") if guest else _("Private player")


class Viewer:
    """`Viewer()` is a visitor: the view to take for anything made for others to see."""

    is_lent = False

    def __init__(self, user: User | AnonymousUser | None = None) -> None:
        self.user = user if user is not None and user.is_authenticated else None
        self.is_admin = self.user is not None and self.user.is_superuser

    @classmethod
    def operator(cls) -> "Viewer":
        """Whoever runs a command can read the database anyway."""
        viewer = cls()
        viewer.is_admin = True
        return viewer

    @cached_property
    def organized_pools(self) -> frozenset[int]:
        if self.user is None:
            return frozenset()
        return frozenset(self.user.organized_pools.values_list("pk", flat=True))

    @cached_property
    def player(self) -> Player | None:
        """Their own record, once they have claimed it."""
        return Player.objects.filter(user=self.user).first() if self.user else None

    def organizes(self, pool_id: int) -> bool:
        return self.is_admin or pool_id in self.organized_pools

    @property
    def outlook(self) -> object:
        """Equal for two who see every name alike."""
        return self.is_admin, sorted(self.organized_pools), sorted(self._known_private)

    def knows(self, player: Player) -> bool:
        return self.is_admin or not player.is_private or player.pk in self._known_private

    def name(self, player: Player) -> str:
        return player.name if self.knows(player) else f"{_unnamed(player.guest)} {player.pk}"

    def label(self, player: Player) -> str:
        """The name as a page shows it, which tells namesakes apart. Files have the plain name."""
        if player.guest:
            return _("%s (guest)") % player.name if self.knows(player) else _unnamed(guest=True)
        if (pool_ids := self._namesakes.get(player.pk)) is None:
            return self.name(player)
        return f"{player if any(map(self.organizes, pool_ids)) else player.name} #{player.pk}"

    def sort_key(self, path: str = "") -> Case:
        """The name that they see, for ordering a query; `path` leads to the player: "white__"."""
        guest, member = (Value(names.fold(_unnamed(guest)) + " ") for guest in (True, False))
        pseudonym = Concat(
            Case(When(**{f"{path}guest": True}, then=guest), default=member),
            Cast(f"{path}pk", TextField()),
            output_field=TextField(),
        )
        hidden = Q(**{f"{path}pk__in": self._hidden().values("pk")})
        return Case(When(hidden, then=pseudonym), default=F(f"{path}search_key"))

    def search(self, text: str) -> QuerySet[Player]:
        """Players with every word of `text` in their name, or with that id, as this viewer sees."""
        text = text[: names.LONGEST_NAME].strip()
        wanted = Q(*(Q(seen_as__contains=word) for word in names.fold(text).split()))
        if names.numbers_in(text):
            has_id = Q(fide_text=text) | Q(federation_id__iexact=text)
            wanted |= has_id & ~Q(pk__in=self._hidden().values("pk"))
        players = Player.objects.alias(
            seen_as=self.sort_key(), fide_text=Cast("fide_id", TextField())
        )
        return players.filter(wanted)

    @cached_property
    def _namesakes(self) -> dict[int, list[int]]:
        """By player, the pools in which they have one. One whose name is hidden does not count."""
        keys = Player.objects.order_by().values("name_key").annotate(count=Count("pk"))
        players = Player.objects.filter(
            guest=False, name_key__in=keys.filter(count__gt=1).values("name_key")
        )
        places = [
            (player.pk, player.pool_id, player.name_key)
            for player in players.annotate(pool_id=F("memberships__pool"))
            if self.knows(player)
        ]
        sharing = Counter(place[1:] for place in places)
        found = defaultdict(list)
        for pk, pool_id, key in places:
            if sharing[pool_id, key] > 1:
                found[pk].append(pool_id)
        return found

    def _hidden(self) -> QuerySet[Player]:
        if self.is_admin:
            return Player.objects.none()
        return Player.objects.filter(private_players()).exclude(pk__in=self._known_private)

    @cached_property
    def _known_private(self) -> frozenset[int]:
        if self.user is None:
            return frozenset()
        theirs = Q(user=self.user) | Q(memberships__pool__organizers=self.user)
        if self.is_lent:
            theirs = Q(memberships__pool__in=self.organized_pools)
        players = Player.objects.filter(private_players(), theirs).order_by()
        return frozenset(players.values_list("pk", flat=True))


class RoomViewer(Viewer):
    """A visitor who is in the club's room, where its private players are "Amelia B."."""

    def __init__(self, pool_id: int) -> None:
        super().__init__()
        members = Player.objects.filter(private_players(), memberships__pool=pool_id, guest=False)
        self._short = names.shortened(dict(members.order_by("pk").values_list("pk", "name")))

    def name(self, player: Player) -> str:
        return self._short.get(player.pk) or super().name(player)


class LentViewer(Viewer):
    """One pool's organizer for tonight, in `user`'s name but with nothing else of theirs."""

    is_lent = True

    def __init__(self, user: User, pool_id: int) -> None:
        super().__init__(user)
        self.is_admin, self.organized_pools, self.player = False, frozenset([pool_id]), None
