"""Whether what was last published is still what a visitor would see. Cheap enough for any page."""

from typing import Any

from django.db.models import Count, Max

from games.identity.models import Merge
from games.models import LogEntry
from players.models import Player, private_players, this_year
from players.viewer import Viewer
from pools.models import Club, Pool
from seasons.models import Season
from tournaments.models import Board, Entry, Match, Tournament

from .digests import digest, rows
from .models import Publication


def record() -> dict[str, Any]:
    """The fields of a `Publication` that is made now."""
    pools = Pool.objects.visible_to(Viewer())
    shown = {
        "players": list(
            _named().filter(memberships__pool__in=pools).distinct().values_list("pk", flat=True)
        ),
        "pools": [pool.pk for pool in pools],
        "ratings": [pool.pk for pool in pools if not pool.hide_ratings],
    }
    return {"made_from": made_from(), "shown": shown}


def made_from() -> str:
    """The change log hears of nearly everything. The rest is small, or is counted."""
    pools = Pool.objects.visible_to(Viewer())
    growing = (
        LogEntry.objects.exclude(pool__public=False),
        Board.objects.filter(round__tournament__pool__in=pools),
        Entry.objects.filter(tournament__pool__in=pools),
    )
    small = (
        pools,
        Club.objects.all(),
        Season.objects.filter(pool__in=pools),
        Tournament.objects.filter(pool__in=pools),
        Match.objects.filter(tournament__pool__in=pools),
    )
    counts = [each.aggregate(Count("pk"), Max("pk")) for each in growing]
    return digest(counts, *map(rows, small), this_year())


def lag() -> str:
    """One of "private" and "behind", or empty if there is nothing to tell."""
    publication = Publication.current()
    if not publication.shown:
        return ""
    if _shows_what_is_private(publication):
        return "private"
    return "" if publication.made_from == made_from() else "behind"


def _shows_what_is_private(publication: Publication) -> bool:
    """A name, a pool or a pool's ratings."""
    players, pools, ratings = (
        set(publication.shown.get(key, ())) for key in ("players", "pools", "ratings")
    )
    gone = players - set(_named().values_list("pk", flat=True))
    # A duplicate's name lives on in whoever it was merged into.
    gone -= set(Merge.objects.filter(kept__in=_named()).values_list("merged_id", flat=True))
    closed = set(Pool.objects.filter(public=False).values_list("pk", flat=True))
    hidden = set(Pool.objects.filter(hide_ratings=True).values_list("pk", flat=True))
    return bool(gone or pools & closed or ratings & hidden)


def _named() -> Any:
    return Player.objects.exclude(private_players()).filter(erased_names=None).order_by("pk")
