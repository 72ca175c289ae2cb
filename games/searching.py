"""Finding games by one name or by two: "Ann Lee", "ann bob", "Ann v Bob"."""

import re

from django.db.models import Q

from players import names
from players.models import Player
from players.viewer import Viewer
from pools.models import Pool

from .history import HistoryLine
from .models.entered import GameQuerySet

BETWEEN_NAMES = re.compile(r"\s(?:vs?\.?|versus|against|and|-)\s|[,&–]", re.IGNORECASE)
MOST_WORDS = 8


def games_naming(pool: Pool, games: GameQuerySet, text: str, viewer: Viewer) -> GameQuerySet:
    """Those with every word in one name or the other."""
    # Or "Ann Lee" would also find Ann Ray against Bob Lee.
    members = pool.memberships.alias(name=viewer.sort_key("player__"))
    is_one_name = members.filter(name=names.sort_key(names.tidy(text))).exists()
    for part in [text] if is_one_name else _words(text):
        players = viewer.search(part)
        games = games.filter(Q(white__in=players) | Q(black__in=players))
    return games


def entries_naming(
    entries: list[HistoryLine], text: str, own: Player, viewer: Viewer
) -> list[HistoryLine]:
    """A player's games against such an opponent. Their own name may have been typed too."""
    wanted = " ".join(_words(text))
    met = [(entry, viewer.name(entry.opponent)) for entry in entries if entry.opponent]
    found = set(viewer.search(wanted).values_list("pk", flat=True))
    return [entry for entry in entries if entry.opponent and entry.opponent.pk in found] or [
        entry for entry, name in met if names.matches(wanted, f"{name} {viewer.name(own)}")
    ]


def _words(text: str) -> list[str]:
    return BETWEEN_NAMES.sub(" ", text).split()[:MOST_WORDS]
