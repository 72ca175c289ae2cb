"""Making, finding and ending the links on parents' slips."""

from collections.abc import Collection, Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet

from games import changelog
from players.lock import writing
from players.models import Player
from pools.models import Pool
from pools.systems.words import say

from .models import ParentLink
from .tokens import digest


def held_by(tokens: Collection[str], account: User | None = None) -> QuerySet[ParentLink]:
    """The links that these secrets open, and those that the account has kept."""
    held = Q(digest__in=[digest(token) for token in tokens])
    if account:
        held |= Q(pk__in=account.parent_links.values("pk"))
    links = ParentLink.objects.filter(held, player__memberships__pool=F("pool"))
    return links.select_related("pool", "player").order_by("player", "pool")


@writing()
def issue(pool: Pool, tokens: Mapping[Player, str]) -> None:
    """Each takes the place of the child's earlier links in this pool."""
    pool.parent_links.filter(player__in=tokens).delete()
    for child, token in tokens.items():
        pool.parent_links.create(player=child, digest=digest(token))
        changelog.record(pool, say("Made a parent's slip"), child)


@writing()
def revoke(pool: Pool, children: Collection[Player]) -> None:
    pool.parent_links.filter(player__in=children).delete()
    for child in children:
        changelog.record(pool, say("Revoked a parent's slip"), child)


@writing()
def end_all_parent_links() -> int:
    """In every pool, on every device and account. Returns how many there were."""
    return ParentLink.objects.all().delete()[1].get(ParentLink._meta.label, 0)


def end_links_of(player: Player, **kwargs: Any) -> None:
    player.parent_links.all().delete()
