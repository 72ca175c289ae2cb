"""People check themselves in and out."""

from django.utils import timezone

from games import changelog
from players.models import Player
from pools.models import Pool
from pools.systems.words import say
from tournaments import entries
from tournaments.arrivals import here, note, tonight
from tournaments.formats import club_night
from tournaments.models import Tournament

from .night import on_offer, tonights_boards


def is_open(pool: Pool) -> bool:
    """Whether members can check in from their phones."""
    return not pool.archived and pool.room_passes.unexpired().exists()


def check_in(pool: Pool, player: Player, reason: str = "") -> None:
    """On a night of friendly games that is all it takes. Otherwise Pair finds them ticked."""
    if player not in here(pool):
        note(pool, timezone.localdate(), [player])
        changelog.record(pool, say("Checked in"), player, reason)
        if not on_offer(pool).exists() or _is_friendly(pool):
            night = _night(pool) or club_night.open_night(pool, timezone.localdate())
            entries.change_players(night, [player])


def check_out(pool: Pool, player: Player, reason: str = "") -> None:
    if player in here(pool):
        note(pool, timezone.localdate(), [], [player])
        changelog.record(pool, say("Checked out"), player, reason)
        if night := _night(pool):
            entries.change_players(night, left=[player])


def _night(pool: Pool) -> Tournament | None:
    return club_night.night_of(pool, timezone.localdate()) or club_night.night_of(pool, tonight())


def _is_friendly(pool: Pool) -> bool:
    """Though competitions are running, the organizer has begun friendly games and nothing else."""
    night = _night(pool)
    return bool(night) and not tonights_boards(pool).exclude(round__tournament=night).exists()
