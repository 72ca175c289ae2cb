"""No page's query count grows with its rows."""

from datetime import timedelta

from django.core.cache import cache
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from members.models import Report
from seasons.closing import close_season
from tests import build
from tests.sweeps.pages import contents
from tests.tournaments import events
from tests.world import patterns
from tournaments import entries


def count(client, address):
    cache.clear()
    # Once the log is full, every page would seem to take none.
    reset_queries()
    with CaptureQueriesContext(connection) as queries:
        contents(client.get(address))
    return len(queries)


def counts(world):
    return {
        (name, role): count(client, world.address(name, role))
        for role in ("member", "organizer", "admin")
        for client in [world.client(role)]
        for name in patterns()
        # Each is a preview, which replays every pool and closed season that it reaches.
        if name not in ("undo_merge", "undo_import", "delete_match")
    }


def grow(world, batch):
    """Three more of everything that any page lists."""
    pool = world.pool
    for n in range(3 * batch, 3 * batch + 3):
        day = build.DAY + timedelta(days=40 + n)
        player = build.member(pool, build.player(f"Extra {n}", private=n % 2))
        event = pool.events.create(name=f"Event {n}")
        for regular in (world.junior, world.ann):
            game = build.game(pool, player, "1-0", regular, day, event=event)
            game.result = "0-1"
            game.save()
        build.game(pool, player, "1-0", world.bob, submission=world.game.submission)
        pool.adjustments.create(player=world.junior, day=day, points=5, reason="More")
        Report.objects.create(
            pool=pool,
            reporter=player,
            opponent=world.ann,
            reporter_is_white=True,
            result="1-0",
            played_on=day,
        )
        close_season(pool.seasons.create(name=f"Season {n}", starts_on=day, ends_on=day))
        entries.enter(world.swiss, [player])
        events.begin(pool, [player, world.ann], name=f"Match {n}")
        build.game(build.pool(f"pool-{n}"), player, "1-0", world.junior, day)
        build.account(f"user{n}", organizes=[pool], plays=player)


def test_three_times_the_rows_take_no_more_queries(db, world):
    grow(world, 0)
    before = counts(world)
    grow(world, 1)
    grow(world, 2)
    after = counts(world)
    for role in ("member", "organizer", "admin"):
        # Each of the six new pools has the top of its own leaderboard there.
        before["home", role] += 6 * 2
    assert {page: (before[page], n) for page, n in after.items() if n > before[page]} == {}


def test_the_main_pages_take_at_most_twelve_and_seven_for_each_competition_shown(db, world):
    pages = [world.address(name) for name in ("leaderboard", "player", "game")]

    def most():
        board, player, game = (count(world.client("visitor"), page) for page in pages)
        # A player's page also works out an earlier leaderboard, for the movement of their rank.
        return max(board, player - 1, game)

    assert most() <= 12 + 7 * world.pool.tournaments.competitions().count()
    world.pool.tournaments.competitions().delete()
    assert most() <= 12
