"""A made-up club to look around in: the same people and results on every run, up to today."""

from games import changelog, ledger
from players.lock import writing
from players.models import Player
from pools.models import Pool

from . import competitions, everyday
from .people import WEEKS, Cast


@writing()
def create_demo() -> None:
    if Pool.objects.filter(is_demo=True).exists():
        return
    with changelog.muted():
        cast = Cast()
        classical = everyday.classical(cast)
        # In order of date, as a tournament seeds its players by the ratings of the day.
        everyday.play(classical, cast, range(WEEKS - 16))
        competitions.swiss(classical, cast, WEEKS - 16)
        everyday.play(classical, cast, range(WEEKS - 11, WEEKS - 6))
        competitions.masters(classical, cast, WEEKS - 6)
        competitions.keizer(classical, cast, range(WEEKS - 5, WEEKS))
        competitions.cup(classical, cast)
        competitions.team(classical, cast)
        blitz = everyday.blitz(cast)
        competitions.ladder(blitz, cast)
        competitions.tonight(blitz, cast)
        everyday.table_tennis(cast)
    everyday.a_few_corrections(classical, cast)
    competitions.seasons(classical)
    everyday.a_disputed_report(classical, cast)


@writing()
def remove_demo() -> None:
    """A demo player who has since been put in a real pool stays."""
    pools = list(Pool.objects.filter(is_demo=True))
    in_demo = Player.objects.filter(memberships__pool__in=pools)
    only_there = list(
        in_demo.exclude(memberships__pool__is_demo=False).values_list("pk", flat=True)
    )
    with ledger.batch(*pools), changelog.muted():
        for pool in pools:
            pool.games.all().delete()
            pool.adjustments.all().delete()
            pool.delete()
        Player.objects.filter(pk__in=only_there).delete()
