"""What importing a file would do. Making a plan writes nothing."""

from games.importing.choices import Choices
from games.importing.models import Kind, digest_bytes
from games.importing.progress import Progress, unseen
from games.reading.game_files import read_games
from games.reading.roster import read_roster
from pools.roster import Roster

from .base import Plan
from .games import GamesPlan
from .roster import RosterPlan

__all__ = ["GamesPlan", "Plan", "RosterPlan", "make_plan"]


def make_plan(
    roster: Roster, kind: str, data: bytes, choices: Choices, progress: Progress = unseen
) -> Plan:
    """Raises the readers' ReadError. To save the plan, make it under the pool's lock."""
    progress.reading()
    if kind == Kind.PLAYERS:
        return RosterPlan(roster, read_roster(data, choices.options), choices)
    reading = read_games(data, choices.options)
    progress.matching()
    return GamesPlan(roster, reading, choices, digest_bytes(data))
