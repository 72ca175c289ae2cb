"""A night with a kiosk, driven as its script drives it."""

import html
import re
from uuid import uuid4

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests import build
from tests.tournaments import events
from tournaments import arrivals, entries
from tournaments.formats import club_night
from tournaments.room import passes


def device(pool, made_by, job="kiosk", client=None):
    """A browser that has used a new pass's code."""
    client = client or Client()
    client.get(reverse("room"))
    client.pass_ = passes.issue(pool, job, made_by)
    assert client.post(reverse("room"), {"code": passes.code_of(client.pass_)}).status_code == 302
    return client


def night(pool, players=4):
    """With its first game paired."""
    begun = club_night.open_night(pool, timezone.localdate())
    entries.change_players(begun, events.members(pool, players))
    club_night.pair_next_game(begun, 1)
    return begun


def seals(client, address=None):
    """Of the open boards on its page."""
    page = client.get(address or reverse("room"))
    return [html.unescape(seal) for seal in re.findall(r'data-seal="([^"]+)"', page.text)]


def tap(client, seal, result=None, **fields):
    """What the kiosk is told to show."""
    told = {"seal": seal, "key": uuid4().hex, **({"result": result} if result else {}), **fields}
    return client.post(reverse("tap_board"), told).json()["notice"]


def at_the_door(client, name, answer="here", day=None):
    place = client.pass_.pool.memberships.get(player=build.player(name)).pk
    told = {"place": place, "answer": answer, "day": day or arrivals.tonight()}
    return client.post(reverse("tap_door"), told).json()["notice"]


def who_is_here(pool):
    return " ".join(player.name for player in arrivals.here(pool))
