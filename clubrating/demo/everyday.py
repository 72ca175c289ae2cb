"""The demo club's pools and its ordinary evenings."""

from typing import Any

from django.utils import timezone

from games import ledger
from games.models import Game
from games.results import Result
from members import reporting
from members.models import Report
from pools.forms import free_slug
from pools.models import Pool
from pools.rules import create_pool
from pools.systems import PRESETS

from .people import WEEKS, Cast, night


def classical(cast: Cast) -> Pool:
    pool = _pool("Classical", "club", "One long game every club night", members_report=True)
    for player, member in cast.members.items():
        if not member.joined:
            # As if brought over from the old spreadsheet.
            opening = round(member.strength + cast.dice.gauss(0, 60))
            pool.memberships.create(player=player, rating=opening, games=cast.dice.randint(25, 90))
    return pool


def blitz(cast: Cast) -> Pool:
    pool = _pool("Blitz", "lichess", "Five minutes each, once a fortnight")
    play(pool, cast, range(1, WEEKS, 2), rounds=3)
    return pool


def table_tennis(cast: Cast) -> None:
    game = {"first_side": "Server", "second_side": "Receiver", "draws": False, "scores": True}
    pool = _pool("Table tennis", "glicko2", "In the back room", public=False, **game)
    play(pool, cast, range(WEEKS - 30, WEEKS, 3))


def a_few_corrections(pool: Pool, cast: Cast) -> None:
    """So that the change log has something to show."""
    misread, doubled = pool.games.filter(event=None, result=Result.WHITE).reverse()[8:10]
    misread.result, misread.change_reason = Result.BLACK, "The sheet was misread"
    misread.save()
    doubled.voided, doubled.change_reason = True, "Entered in the wrong pool"
    doubled.save()
    pool.adjustments.create(
        player=cast.named("Mei-Lin"), day=night(34), points=150, reason="Rated 1600 at her old club"
    )


def a_disputed_report(pool: Pool, cast: Cast) -> None:
    white, black, today = cast.named("Callum"), cast.named("Rosa"), timezone.localdate()
    for reporter, opponent, result in (white, black, Result.WHITE), (black, white, Result.DRAW):
        report = Report(pool=pool, reporter=reporter, opponent=opponent, played_on=today)
        report.result, report.reporter_is_white, report.rematch = result, reporter == white, True
        reporting.send(report)


def _pool(name: str, preset: str, description: str, **fields: Any) -> Pool:
    slug = free_slug(f"demo {name}")
    pool = Pool(name=name, slug=slug, description=description, is_demo=True, **fields)
    return create_pool(pool, PRESETS[preset]())


def play(pool: Pool, cast: Cast, weeks: range, rounds: int = 1) -> None:
    games = []
    for week in weeks:
        present = cast.present(week)
        pairs = [pair for _ in range(rounds) for pair in cast.pairs(present, week)]
        games += [
            Game(
                pool=pool,
                white=white,
                black=black,
                result=cast.result(white, black, week, pool.draws),
                played_on=night(week),
                position=position,
            )
            for position, (white, black) in enumerate(pairs, 1)
        ]
    Game.objects.bulk_create(games)
    ledger.touch(pool.pk)
