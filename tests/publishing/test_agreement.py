"""Over random histories, a figure is the ledger's wherever it is shown, and for any date."""

import re
from datetime import UTC, date, datetime, timedelta
from random import Random

import feedparser
import pytest
from django.db import transaction
from django.utils import timezone

from games import ledger
from games.identity.merging import merge
from games.models import Game
from pools.systems import PRESETS
from tests import build

SITE = "/pools/ladder/"
TODAY = date(2025, 6, 18)
DECAY = {"decay_points": 20, "decay_grace_days": 10}
RULES = {key: (key, {}, None) for key in PRESETS} | {
    "fide by event": ("fide", {"period": "event", "start": 1600}, None),
    "decay": ("club", DECAY, None),
    "decay since ended": ("club", DECAY, {"start": 1300}),
    "new rules in mid-month": ("glicko", {}, {"c": 100}),
}


@pytest.fixture(autouse=True)
def _in_mid_month(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2025, 6, 18, 20, tzinfo=UTC))


@pytest.fixture
def luck(rules):
    return Random(str(rules))


@pytest.fixture(params=build.some_quick(RULES, "fide by event"))
def rules(request):
    return RULES[request.param]


@pytest.fixture
def pool(db, rules, luck):
    """Five months up to today, with events, adjustments, a junior and two who stop coming."""
    preset, settings, later = rules
    pool = build.pool(preset=preset, settings=settings)
    if later:
        pool.rules.create(starts_on=TODAY - timedelta(10), preset=preset, settings=later)
    players = [build.player(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")]
    players.insert(0, build.player("Junior", birth_year=2015))
    # A short event, a long one, one that has become long, and one still going on.
    spans = [(26, 36), (5, 120), (8, 45), (0, 6)]
    events = {pool.events.create(name=f"Event {span}"): span for span in spans}
    with ledger.batch(pool):
        for player in players:
            rating = luck.choice([None, luck.randint(1500, 1900), luck.randint(1500, 1900)])
            build.member(pool, player, rating=rating, games=luck.choice([0, 40]) if rating else 0)
        for ago in [0, 0, 0, 1, 29, 30, 31, *(int(luck.triangular(0, 150, 0)) for _ in range(45))]:
            white, black = luck.sample(players if ago > 50 else players[:6], 2)
            running = [event for event, (end, start) in events.items() if end <= ago <= start]
            build.game(
                pool,
                white,
                luck.choice(["1-0", "0-1", "1/2"] * 4 + ["+/-"]),
                black,
                TODAY - timedelta(ago),
                event=luck.choice([None, *running]),
                rated=luck.random() > 0.05,
            )
        for ago in (0, 5, 20, 33):
            day, points = TODAY - timedelta(ago), luck.randint(-60, 60)
            pool.adjustments.create(player=luck.choice(players), day=day, points=points)
    corrected, voided = luck.sample(list(pool.games.all()), 2)
    corrected.result, voided.voided = "1/2", True
    corrected.save()
    voided.save()
    twin = build.game(pool, "Anne", "1-0", "Bob", TODAY - timedelta(32)).white
    merge(build.player("Ann"), twin)
    return pool


def api(client, path, **query):
    return client.get(f"{SITE}api/{path}/", {"per_page": 200, **query}).json()


def board(client, **query):
    """Everyone's row, by their id."""
    lists = (api(client, "leaderboard", unranked=flag, **query) for flag in ("false", "true"))
    return {row["player"]["id"]: row for each in lists for row in each["results"]}


def signed(points):
    return "" if points is None else f"{points:+}".replace("-", "−") if points else "±0"


@pytest.mark.slow
def test_the_calculator_promises_what_the_entered_game_does(pool, luck, as_organizer):
    members = [place.player for place in pool.memberships.order_by("pk")]
    before = board(as_organizer)
    for _ in range(4):
        sides = luck.sample(members, 2)
        asked = {"first": f"#{sides[0].pk}", "second": f"#{sides[1].pk}"}
        context = as_organizer.get(f"{SITE}how-ratings-work/calculator/", asked).context
        event = None
        if field := context["form"].fields.get("event"):
            event = luck.choice([None, *field.queryset])
            asked["event"] = event.pk if event else ""
            context = as_organizer.get(f"{SITE}how-ratings-work/calculator/", asked).context
        for (_heading, effects), result in zip(
            context["outcomes"], ("1-0", "1/2", "0-1"), strict=True
        ):
            with transaction.atomic():
                build.game(pool, sides[0], result, sides[1], TODAY, event=event)
                after = board(as_organizer)
                transaction.set_rollback(True)
            assert [(effect.before, effect.after) for effect in effects] == [
                (before[side.pk]["rating"], after[side.pk]["rating"]) for side in sides
            ]


@pytest.mark.slow
def test_the_change_is_the_difference_of_two_leaderboards(pool, luck, as_visitor):
    for ago in (0, *luck.sample(range(1, 90), 5)):
        now = board(as_visitor, as_of=TODAY - timedelta(ago))
        latest = max(row["last_played"] or "" for row in now.values())
        since = date.fromisoformat(latest) - timedelta(30)
        then = board(as_visitor, as_of=since)
        for player, row in now.items():
            ratings = row["rating"], then[player]["rating"]
            expected = None if None in ratings else ratings[0] - ratings[1]
            if expected == 0 and (row["last_played"] or "") <= str(since):
                expected = None
            assert row["recent_change"] == expected
            # Alone, a player's figure is worked out from fewer of the games.
            alone = api(as_visitor, f"players/{player}", as_of=TODAY - timedelta(ago), per_page=1)
            assert alone["recent_change"] == expected


@pytest.mark.slow
def test_page_embed_json_and_feed_show_the_pool_as_it_was(pool, luck, as_visitor):
    for ago in (0, *sorted(luck.sample(range(1, 70), 3))):
        day = TODAY - timedelta(ago)
        query = {"as_of": day}
        rows = board(as_visitor, **query)
        games = api(as_visitor, "games", **query)["results"]
        histories = {player: api(as_visitor, f"players/{player}", **query) for player in rows}
        page = build.text(as_visitor.get(SITE, query))
        embed = build.text(as_visitor.get(f"{SITE}embed/", query))
        feed = feedparser.parse(as_visitor.get(f"{SITE}feed/", query).content)

        for player, row in rows.items():
            assert histories[player].items() >= row.items()
            if row["rank"]:
                name = f"{row['rank']} {row['player']['name']}"
                doubt = f" ±{row['deviation']}" if row["deviation"] else ""
                figures = f"{row['rating']}{' ?' * row['provisional']}{doubt}"
                figures = f"{figures} {signed(row['recent_change'])}".strip()
                assert f"{name} {figures} " in embed
                assert re.search(rf"{name} \S+ · \d+ \w+ \d+ {re.escape(figures)} \d+–", page)
        assert [entry.link for entry in feed.entries] == [game["url"] for game in games]
        for entry, game in zip(feed.entries, games, strict=True):
            told = re.findall(r"· ([\w ]+) (\d+) \(([+−±]\d+)", entry.summary)
            assert told == [
                (side["name"], str(side["after"]), signed(side["change"]))
                for side in (game["white"], game["black"])
                if side["change"] is not None
            ]

        # What the ledger stores once everything later is gone is what it held on that day.
        with ledger.batch(pool):
            Game.objects.filter(played_on__gt=day).delete()
            pool.adjustments.filter(day__gt=day).delete()
        assert games == api(as_visitor, "games")["results"]
        for standing in pool.standings.all():
            player = standing.player_id
            assert histories[player]["results"] == api(as_visitor, f"players/{player}")["results"]
            assert rows[player]["rating"] == pool.rulebook.on(day).shown_on(standing.state, day)
