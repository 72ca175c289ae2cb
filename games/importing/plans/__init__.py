"""What importing a file would do. Making a plan writes nothing."""

from contextlib import suppress
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.importing.choices import Choices
from games.importing.competitions import find_competition
from games.importing.models import Kind, digest_bytes
from games.importing.progress import Progress, no_progress
from games.importing.repeats import Repeats
from games.reading.errors import DateOrderUnclear, ReadError, Unclear
from games.reading.game_files import read_games
from games.reading.records import Options, Reading
from games.reading.roster import read_roster
from pools.models import Club, Pool
from pools.roster import Roster

from .base import Plan
from .games import GamesPlan
from .roster import RosterPlan

__all__ = ["GamesPlan", "Plan", "RosterPlan", "make_plan", "with_code_page"]


def make_plan(
    roster: Roster, kind: str, data: bytes, choices: Choices, progress: Progress = no_progress
) -> Plan:
    """Raises the readers' ReadError. To save the plan, make it under the write lock."""
    progress.reading()
    options, file_digest = with_code_page(choices.options), digest_bytes(data)
    if kind == Kind.PLAYERS:
        return RosterPlan(roster, read_roster(data, options), choices, options, file_digest)
    competition = None
    if choices.tournament is not None:
        try:
            competition = find_competition(roster.pool, choices.tournament)
        except ValidationError as refusal:
            raise ReadError(refusal.messages[0]) from None
        options = replace(options, absences=competition.reasons)
    reading, options = _read_as_before(roster.pool, data, file_digest, options)
    if competition and reading.tournament:
        raise ReadError(_("A TRF brings its own tournament. Import it without choosing one."))
    progress.matching()
    return GamesPlan(roster, reading, choices, options, file_digest, competition)


def with_code_page(options: Options) -> Options:
    return replace(options, code_page=options.code_page or Club.current().code_page or None)


def _read_as_before(
    pool: Pool, data: bytes, file_digest: int, options: Options
) -> tuple[Reading, Options]:
    """For a sheet that was imported before, the answer that finds its games again still holds."""
    try:
        return read_games(data, options), options
    except Unclear as unclear:
        given = {
            (sheet or pk, Choices.from_json({"options": answers}).options)
            for pk, sheet, answers in pool.imports.values_list("pk", "sheet", "answers")
        }
        answers = {(sheet, getattr(old, unclear.option)) for sheet, old in given}
        # The order of dates shows in the games, and so does any answer for the very same file.
        same_file = pool.imports.filter(file_digest=file_digest).exists()
        is_told = same_file or (given and isinstance(unclear, DateOrderUnclear))
        anyhow = set(unclear.choices if is_told else ())
        found: list[tuple[tuple[int, int], Reading, Options]] = []
        for answer in {answer for _sheet, answer in answers if answer} | anyhow:
            with suppress(ReadError):
                tried = replace(options, **{unclear.option: answer})
                reading, tried = _read_as_before(pool, data, file_digest, tried)
                repeats = Repeats(pool, reading.games, options.default_date, file_digest)
                was_given = (repeats.sheet, answer) in answers
                if repeats.sheet and repeats.games and (was_given or answer in anyhow):
                    merit = len(repeats.games), -len(reading.games) if same_file else 0
                    found.append((merit, reading, tried))
        most = max((merit for merit, *_read in found), default=None)
        best = [(reading, tried) for merit, reading, tried in found if merit == most]
        if len(best) != 1:
            raise
        return best[0]
