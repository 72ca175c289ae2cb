"""People check themselves in and out."""

from django.db.models import QuerySet
from django.utils import timezone

from games import changelog
from players.models import Player
from pools.models import Pool
from pools.systems.words import say
from tournaments import entries
from tournaments.arrivals import here, note, tonight
from tournaments.formats import club_night
from tournaments.models import RoomPass, Tournament

from .night import on_offer, tonights_boards


def open_pools() -> QuerySet[Pool]:
    """Those whose members can check in from their phones."""
    return Pool.objects.filter(pk__in=RoomPass.objects.unexpired().values("pool"), archived=False)


def is_open(pool: Pool) -> bool:
    return open_pools().filter(pk=pool.pk).exists()


def check_in(pool: Pool, player: Player, reason: str = "") -> None:
    """On a night of friendly games that is all it takes. Otherwise Pair finds them ticked."""
    if player not in here(pool):
        note(pool, timezone.localdate(), [player])
        changelog.record(pool, say("Checked in"), player, reason)
        night = _night(pool)
        if not on_offer(pool).exists() or (night and _is_all_there_is(night)):
            night = night or club_night.open_night(pool, timezone.localdate())
            entries.change_players(night, [player])


def check_out(pool: Pool, player: Player, reason: str = "") -> None:
    if player in here(pool):
        note(pool, timezone.localdate(), [], [player])
        changelog.record(pool, say("Checked out"), player, reason)
        if night := _night(pool):
            entries.change_players(night, left=[player])


def _night(pool: Pool) -> Tournament | None:
    return club_night.night_of(pool, timezone.localdate()) or club_night.night_of(pool, tonight())


def _is_all_there_is(night: Tournament) -> bool:
    """Though competitions are running, the organizer has begun friendly games and nothing else."""
    return not tonights_boards(night.pool).exclude(round__tournament=night).exists()
