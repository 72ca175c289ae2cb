"""Which of the live site's addresses have a file in the copy, and what the files are called."""

import re
from datetime import date
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.db.models import Max
from django.urls import Resolver404, resolve, reverse

from games.models import Game
from pools.models import Pool
from tournaments.models import Entry, formats_with

ASSETS = "clubrating-assets"
# By the name of its URL, each page that is copied, with the parameters that it may have.
COPIED = {
    "home": (),
    "about": (),
    "leaderboard": ("page", "unranked"),
    "games": ("year",),
    "game": (),
    "player": ("page", "year"),
    "recap": (),
    "how_ratings_work": (),
    "seasons": (),
    "season": ("page",),
    "tournaments": ("page", "nights"),
    "standings": ("round", "list"),
    **dict.fromkeys(
        ("tournament", "pairings", "round", "crosstable", "entries", "entry_card", "tie", "match"),
        (),
    ),
    "embed": ("theme",),
    "embed_standings": ("theme",),
    "feed": (),
}
# Nothing else is ever removed from a destination, whatever its manifest says.
PAGE_FILE = re.compile(
    r"(index|about)\.html|pools/[\w-]+/(feed\.xml|([a-z-]+/)?[\w-]+\.html)", re.ASCII
)
GAME_PATH = re.compile(r"/pools/([\w-]+)/games/(\d+)/")


class CopiedPage(NamedTuple):
    # On the live site.
    address: str
    file: str


def first_day_with_game_pages(pool: Pool) -> date:
    """Over a year before its latest game. It moves once a year, as that redraws older pages."""
    latest = pool.games.not_void().aggregate(day=Max("played_on"))["day"]
    return date(latest.year - 1, 1, 1) if latest else date.min


def asset_file(path: str) -> str:
    return f"{ASSETS}/{path.rpartition('/')[2]}"


class Addresses:
    def __init__(self, pools: list[Pool], public_url: str) -> None:
        self.public_url = public_url
        self.game_pages_from = {pool.slug: first_day_with_game_pages(pool) for pool in pools}
        games = Game.objects.not_void().filter(pool__in=pools).order_by()
        self._days = dict(games.values_list("pk", "played_on"))
        self._with_feeds = set(games.values_list("pool__slug", flat=True).distinct())
        entries = Entry.objects.exclude(tournament__kind__in=formats_with("is_competition"))
        self._at_club_nights = dict(entries.values_list("pk", "player"))
        self._pages: dict[str, CopiedPage | None] = {}

    def page(self, address: str) -> CopiedPage | None:
        """The page that stands for a live address in the copy, if any does."""
        if address not in self._pages:
            self._pages[address] = self._find(address)
        return self._pages[address]

    def public(self, address: str) -> str:
        """Empty where the copy has no public address."""
        if not self.public_url:
            return ""
        page = self.page(address)
        return self.public_url + (page.file if page else asset_file(address))

    @staticmethod
    def needs_a_server(address: str) -> bool:
        """Whatever its parameters."""
        return _route(urlsplit(address).path)[0] not in COPIED

    def _find(self, address: str) -> CopiedPage | None:
        # Most links are to games, and resolving them all would take longer than the pages do.
        if game := GAME_PATH.fullmatch(address):
            return self._game(game[1], int(game[2]), address)
        path, _, query = address.partition("?")
        name, found = _route(path)
        asked = {key: value for key, value in parse_qsl(query) if (key, value) != ("page", "1")}
        if name == "games" and "date" in asked:
            is_played = date.fromisoformat(asked["date"]) in self._days.values()
            return self._recap(found["slug"], asked["date"]) if is_played else None
        # A card for everyone at every club night would be most of the site.
        if name == "entry_card" and (player := self._at_club_nights.get(found["entry_id"])):
            return self.page(reverse("player", args=[found["slug"], player]))
        if name not in COPIED or not set(asked) <= set(COPIED[name]):
            return None
        # A feed's links and ids must be whole addresses.
        if name == "feed" and not (self.public_url and found["slug"] in self._with_feeds):
            return None
        return _page(path, sorted(asked.items()))

    def _game(self, slug: str, game_id: int, path: str) -> CopiedPage | None:
        if (day := self._days.get(game_id)) is None:
            return None
        return _page(path, []) if day >= self.game_pages_from[slug] else self._recap(slug, day)

    def _recap(self, slug: str, day: date | str) -> CopiedPage | None:
        return self.page(f"/pools/{slug}/nights/{day}/")


def _route(path: str) -> tuple[str, dict]:
    try:
        match = resolve(path)
    except Resolver404:
        return "", {}
    return match.view_name, match.kwargs


def _page(path: str, asked: list[tuple[str, str]]) -> CopiedPage:
    """Few folders, since each costs a listing at every upload."""
    parts = path.strip("/").split("/")
    folder, rest = (parts[:3], parts[3:]) if parts[0] == "pools" else ([], parts)
    words = ["-".join(rest) or "index", *(f"{key}-{value}" for key, value in asked)]
    file = "/".join([*folder, re.sub(r"[^\w-]", "_", "-".join(words), flags=re.ASCII) + ".html"])
    if parts[2:] == ["feed"]:
        file = "/".join(parts) + ".xml"
    return CopiedPage(f"{path}?{urlencode(asked)}" if asked else path, file)
