"""What importing a file would do. Making a plan writes nothing."""

from dataclasses import replace

from games.importing.choices import Choices
from games.importing.models import Kind, digest_bytes
from games.importing.progress import Progress, unseen
from games.importing.repeats import Repeats
from games.reading.errors import DateOrderUnclear
from games.reading.game_files import read_games
from games.reading.records import Options, Reading
from games.reading.roster import read_roster
from pools.models import Pool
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
    file_digest = digest_bytes(data)
    try:
        reading = read_games(data, choices.options)
    except DateOrderUnclear as unclear:
        reading = _read_as_before(roster.pool, data, file_digest, choices.options, unclear)
    progress.matching()
    return GamesPlan(roster, reading, choices, file_digest)


def _read_as_before(
    pool: Pool, data: bytes, file_digest: int, options: Options, unclear: DateOrderUnclear
) -> Reading:
    """A sheet that was imported before is read in the order that finds its games again."""
    known = []
    for order in unclear.choices if pool.imports.exists() else ():
        reading = read_games(data, replace(options, date_order=order))
        repeats = Repeats(pool, reading.games, options.default_date, file_digest)
        if repeats.sheet:
            known.append((len(repeats.games), reading))
    most = max((count for count, _ in known), default=0)
    best = [reading for count, reading in known if count == most]
    if not most or len(best) > 1:
        raise unclear
    return best[0]
