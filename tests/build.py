"""Short ways to make a club for a test, and to read what it shows."""

import html
import os
import re
import shutil
from datetime import date
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games.models import Game
from players.models import Player
from pools.models import Membership, Pool
from pools.rules import create_pool
from pools.systems import PRESETS

PASSWORD = "knight to f3"
DAY = date(2025, 3, 4)
# Presets that rate by game, by month and by event.
ONE_OF_EACH_PERIOD = ("club", "glicko2", "uschess")


def pool(slug="ladder", preset="club", settings=None, **fields):
    system = PRESETS[preset].from_settings(settings or {})
    return create_pool(Pool(slug=slug, **{"name": slug.capitalize(), **fields}), system)


def player(name, **fields):
    """The player of this name, made if there is none."""
    if isinstance(name, Player):
        return name
    return Player.objects.filter(name=name).first() or Player.objects.create(name=name, **fields)


def member(pool, name, **opening):
    return Membership.objects.create(pool=pool, player=player(name), **opening).player


def game(pool, white, result, black, day=DAY, **fields):
    return Game.objects.create(
        pool=pool, white=player(white), black=player(black), result=result, played_on=day, **fields
    )


def account(username, admin=False, organizes=(), plays=None):
    user = User.objects.create_user(username, password=PASSWORD, is_superuser=admin, is_staff=admin)
    user.organized_pools.set(organizes)
    if plays:
        plays.user = user
        plays.save()
    return user


def signed_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def ratings(pool):
    """Stored ratings by name, of those who have one."""
    return dict(pool.standings.exclude(shown=None).values_list("player__name", "shown"))


def text(response):
    """What a reader sees in the page's main part."""
    main = response.text.partition("<main>")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", main)).split())


def confirm(client, address, data):
    """Send a form that is previewed, then press Save."""
    preview = client.post(address, data)
    assert preview.status_code == 200
    assert preview.context["preview"], text(preview)
    saved = client.post(address, {**data, "confirm": preview.context["preview"].digest})
    assert saved.status_code == 302, text(saved)
    return saved


def hidden_fields(client, address):
    """Those that its page would send back, if it were opened now."""
    found = re.findall(r'name="(ticket|shown)" value="([^"]*)"', client.get(address).text)
    return {name: [html.unescape(v) for key, v in found if key == name] for name, _ in found}


def link_on(page):
    """The path of the one-time link that it shows."""
    return re.search(r'value="[^"]*(/welcome/[^"]+)"', page.text)[1]


def program(*names):
    """The path of a program that a user's machine may lack. In CI, lacking it is a failure."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on the PATH")
    return path


def some_quick(cases, *quick):
    """Parameters of which these are always run, and the rest are slow."""
    assert set(quick) <= set(cases)
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in quick else pytest.mark.slow,
        )
        for case in cases
    ]


def night(games, day=DAY, **fields):
    """What the entry form sends for these (white, result, black)."""
    data = {"date": day, "ticket": uuid4(), "form-TOTAL_FORMS": len(games), "form-INITIAL_FORMS": 0}
    for row, game in enumerate(games):
        names = (f"form-{row}-{name}" for name in ("white", "result", "black"))
        data |= zip(names, game, strict=True)
    return data | fields
