"""A made-up club to look around in: the same people and results on every run, up to today."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from games import changelog, ledger
from games.models import Game
from games.results import Result
from players.models import Player
from pools.forms import free_slug
from pools.models import Pool
from pools.rules import create_pool
from pools.systems import PRESETS
from pools.systems.elo import expected_score

WEEKS = 70


@dataclass(frozen=True)
class Member:
    name: str
    strength: int
    # The share of club nights that they come to, between these two weeks.
    keenness: float = 0.7
    joined: int = 0
    left: int = WEEKS
    # Strength gained over the whole span.
    growth: int = 0


MEMBERS = [
    Member("Ingrid Solheim", 1750, 0.8),
    Member("Tomás Ferreira", 1680),
    Member("Priya Raman", 1480, 0.9, growth=230),
    Member("Walter Okafor", 1600, 0.6),
    Member("Hana Kovářová", 1540),
    Member("Dmitri Voloshin", 1650, left=12),
    Member("Leila Haddad", 1440, growth=60),
    Member("George Pemberton", 1460, 0.95, growth=-50),
    Member("Mei-Lin Zhou", 1560, joined=30),
    Member("Callum Reid", 1350),
    Member("Amara Nwosu", 1150, 0.85, growth=260),
    Member("Jonas Brandt", 1300, 0.5),
    Member("Rosa Delgado", 1280),
    Member("Yusuf Demir", 1240, 0.8),
    Member("Edith Marlowe", 1200, 0.9),
    Member("Kenji Watanabe", 1330, 0.4),
    Member("Fiona Gallagher", 1120),
    Member("Samuel Adeyemi", 1050, growth=120),
    Member("Noor Siddiqui", 980, joined=20, growth=300),
    Member("Arthur Lindqvist", 1000, 0.6),
    Member("Chloé Moreau", 950),
    Member("Ben Whitlock", 880, 0.5),
    Member("Marta Zielińska", 1400, 0.9, joined=62),
    Member("Oscar Hale", 900, 0.9, joined=65),
]


def create_demo() -> None:
    if Pool.objects.filter(is_demo=True).exists():
        return
    dice = random.Random(64)
    with ledger.batch(), changelog.muted():
        players = {member: Player.objects.create(name=member.name) for member in MEMBERS}
        classical = _pool("Classical", "One long game every club night", "club")
        blitz = _pool("Blitz", "Five minutes each, once a fortnight", "club")
        for pool, every, rounds in ((classical, 1, 1), (blitz, 2, 3)):
            Game.objects.bulk_create(_games(pool, players, dice, every, rounds))
            ledger.touch(pool.pk)


@transaction.atomic
def remove_demo() -> None:
    """A demo player who has since been put in a real pool stays."""
    pools = list(Pool.objects.filter(is_demo=True))
    only_here = Player.objects.filter(memberships__pool__in=pools).exclude(
        memberships__pool__is_demo=False
    )
    players = list(only_here.values_list("pk", flat=True))
    with ledger.batch(*pools), changelog.muted():
        for pool in pools:
            pool.games.all().delete()
            pool.adjustments.all().delete()
            pool.delete()
        Player.objects.filter(pk__in=players).delete()


def _pool(name: str, description: str, preset: str) -> Pool:
    pool = Pool(name=name, slug=free_slug(f"demo {name}"), description=description, is_demo=True)
    return create_pool(pool, PRESETS[preset]())


def _night(week: int) -> date:
    return timezone.localdate() - timedelta(weeks=WEEKS - 1 - week, days=1)


def _games(
    pool: Pool, players: dict[Member, Player], dice: random.Random, every: int, rounds: int
) -> Iterator[Game]:
    for week in range(every - 1, WEEKS, every):
        strength = {
            member: member.strength + member.growth * week / WEEKS
            for member in MEMBERS
            if member.joined <= week < member.left and dice.random() < member.keenness
        }
        pairs = []
        for _ in range(rounds):
            order = sorted(strength, key=lambda member: strength[member] + dice.gauss(0, 220))
            pairs += [dice.sample(order[n : n + 2], 2) for n in range(0, len(order) - 1, 2)]
        for position, (white, black) in enumerate(pairs, 1):
            yield Game(
                pool=pool,
                white=players[white],
                black=players[black],
                result=_result(strength[white], strength[black], dice),
                played_on=_night(week),
                position=position,
            )


def _result(white: float, black: float, dice: random.Random) -> Result:
    expected = expected_score(white, black)
    draw = 0.35 * min(expected, 1 - expected)
    chances = [expected - draw / 2, draw, 1 - expected - draw / 2, 0.01]
    results = [Result.WHITE, Result.DRAW, Result.BLACK, Result.WHITE_FORFEIT_WIN]
    return dice.choices(results, chances)[0]
