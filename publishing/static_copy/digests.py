"""Digests of what pages are drawn from."""

from functools import cache
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet

from players.models import Player
from players.viewer import Viewer
from pools.models import Membership

PACKAGES = (
    "clubrating",
    "games",
    "members",
    "players",
    "pools",
    "publishing",
    "seasons",
    "tournaments",
)
WHAT_DRAWS_PAGES = (".py", ".html", ".css", ".svg", ".po", ".mo")


def digest(*things: object) -> str:
    return sha256(repr(things).encode()).hexdigest()[:24]


def rows(query: QuerySet) -> list[tuple]:
    """Every column, so that a new field counts by itself."""
    return list(query.order_by("pk").values_list())


@cache
def of_program() -> str:
    """Its own files, since a checkout changes without a new version number."""
    root = Path(__file__).parents[2]
    folders = [
        *(root / name for name in PACKAGES),
        settings.ASSETS / "templates",
        settings.ASSETS / "static",
        *map(Path, settings.LOCALE_PATHS),
    ]
    files = (path for folder in folders for path in sorted(folder.rglob("*")))
    own = [sha256(path.read_bytes()).digest() for path in files if path.suffix in WHAT_DRAWS_PAGES]
    return digest(own, sorted(f"{each.name} {each.version}" for each in distributions()))


def newest_people() -> list[int]:
    """The ids of the latest player and membership."""
    ids = (
        model.objects.order_by("pk").values_list("pk", flat=True) for model in (Player, Membership)
    )
    return [each.last() or 0 for each in ids]


def of_people(newest: list[int]) -> str:
    """Without later ones: a newcomer is on no older page, and must not redraw them all."""
    visitor, players = Viewer(), Player.objects.filter(pk__lte=newest[0]).order_by("pk")
    seen = [(p.pk, p.name, p.birth_year, p.fide_id, p.guest, visitor.label(p)) for p in players]
    return digest(seen, rows(Membership.objects.filter(pk__lte=newest[1])))
