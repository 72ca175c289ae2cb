"""Writers of every kind at once, in two pools that share their players."""

import html
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import Any
from urllib.error import HTTPError

from .installation import Browser, Installation

POOLS = ("/pools/bench/", "/pools/second/")
REGULARS = ("Ann", "Bob", "Cyd", "Dee")
# They are merged and parted while others edit them.
TWINS = ("Eve", "Fay")
SET_UP = f"""
from players.models import Player
from pools.models import Pool
for name in {REGULARS + TWINS}:
    player = Player.objects.create(name=name, note="0")
    for pool in Pool.objects.all():
        pool.memberships.create(player=player)
"""
COUNT = """
from games.models import Adjustment, Game
from players.models import Player
from pools.models import Membership
regulars = Player.objects.filter(pk__lte=4)
print(
    sum(int(player.note) for player in regulars),
    sum(place.games for place in Membership.objects.filter(player__in=regulars)),
    Adjustment.objects.count(),
    Game.objects.count(),
    Player.objects.count() - Player.objects.values("name").distinct().count(),
)
"""
Form = dict[str, Any]


class Writer:
    """Counts each change that the site says it has saved."""

    def __init__(self, browser: Browser, seed: int) -> None:
        self.browser, self.dice = browser, random.Random(seed)
        self.requests = 0
        self.saved: Counter[str] = Counter()

    def work(self, requests: int) -> "Writer":
        jobs = (self.enter, self.note, self.opening, self.adjust, self.merge, self.edit_a_twin)
        while self.requests < requests:
            try:
                self.dice.choice(jobs)(self.dice.choice(POOLS))
            except HTTPError as refusal:
                # A twin who has just been merged away.
                if refusal.code != 404:
                    raise
        return self

    def enter(self, pool: str) -> None:
        # Everyone meets the same newcomers at about the same time.
        row = {"white": f"Newcomer {self.requests // 20}", "black": self.dice.choice(REGULARS)}
        typed: Form = {f"form-0-{side}": name for side, name in (row | {"result": "1"}).items()}
        typed["date"] = datetime.now(UTC).date()
        self.saved["games"] += "1 game saved" in self._save(f"{pool}enter/", typed)

    def note(self, pool: str) -> None:
        self._count_up(pool, "note")

    def opening(self, pool: str) -> None:
        self._count_up(pool, "games")

    def adjust(self, pool: str) -> None:
        address = f"{pool}players/{self.dice.randint(1, 6)}/adjust/"
        page = self._save(address, {"points": 1, "reason": "A trial"})
        self.saved["adjustments"] += "Adjustment saved" in page

    def merge(self, pool: str) -> None:
        address = f"{pool}players/5/merge/"
        if undo := re.findall(r'href="([^"]+/undo/)"', self._ask(address)):
            self._save(undo[0], {})
        else:
            self._save(address, {"other": TWINS[1], "keep": "this"})

    def edit_a_twin(self, pool: str) -> None:
        self._save(f"{pool}players/6/edit/", {"note": self.requests})

    def _count_up(self, pool: str, field: str) -> None:
        """A lost update would leave the count short."""
        address = f"{pool}players/{self.dice.randint(1, 4)}/edit/"
        form = _fields(self._ask(address))
        page = self._send(address, form | {field: int(form[field][0]) + 1})
        self.saved["notes" if field == "note" else "openings"] += " saved.</div>" in page

    def _save(self, address: str, typed: Form) -> str:
        return self._send(address, _fields(self._ask(address)) | typed)

    def _send(self, address: str, form: Form) -> str:
        """Through a question and a preview, once each."""
        page = self._ask(address, form)
        if repeat := re.findall(r'name="(repeat-\d+)"', page):
            page = self._ask(address, form := form | {repeat[0]: "add"})
        if digest := re.findall(r'name="confirm" value="(\w+)"', page):
            page = self._ask(address, form | {"confirm": digest[0]})
        return page

    def _ask(self, address: str, form: Form | None = None) -> str:
        self.requests += 1
        return self.browser.page(address, form)


def _fields(page: str) -> Form:
    form: Form = {}
    inputs = re.findall(
        r'<input type="(?:text|number|date|hidden)" name="([^"]+)" value="([^"]*)"', page
    )
    for name, value in inputs:
        form.setdefault(name, []).append(html.unescape(value))
    return form


def mixed_writers(site: Installation, writers: int, requests: int) -> str:
    """On a site with no players yet. It fails by raising, as any 5xx does."""
    site.run("create_pool", "second", "--preset", "glicko2")
    site.shell(SET_UP)
    servers = [site.serve(), site.serve()]
    team = [Writer(Browser(servers[n % 2]).sign_in(), n) for n in range(writers)]
    with ThreadPoolExecutor(writers) as threads:
        list(threads.map(lambda writer: writer.work(requests // writers), team))
    site.run("verify_ratings")
    saved = sum((writer.saved for writer in team), Counter[str]())
    acknowledged = [saved[what] for what in ("notes", "openings", "adjustments", "games")]
    *stored, doubled = map(int, site.shell(COUNT).split())
    assert all(acknowledged), saved
    assert stored == acknowledged, f"{stored} stored, but {acknowledged} acknowledged"
    assert not doubled, "a newcomer became two people"
    assert "deadlock" not in site.errors()
    return f"{sum(writer.requests for writer in team)} requests; all there: {dict(saved)}"
