"""What import_games and import_players share: they ask nothing, and say what they assumed."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import chardet
from django.core.management.base import CommandError
from tqdm import tqdm

from games import ledger
from games.reading import limits
from games.reading.decoding import is_code_page
from games.reading.errors import ColumnsUnclear, NotOneGameARow, ReadError, Unclear
from games.reading.records import NoteKind, Options, Problem
from games.reading.roles import GAME_ROLES, ROSTER_ROLES, Role
from games.scoring import NOTATION
from players.viewer import Viewer
from pools.commands import ClubCommand, find_pool
from pools.roster import Roster

from .choices import Choices
from .doubts import Doubt
from .models import Kind
from .people import Name, NameQuestion
from .plans import GamesPlan, Plan, make_plan
from .progress import Progress
from .repeats import round_of
from .saving import save

NO_GAME = {
    NoteKind.BYE: "a bye",
    NoteKind.ABSENCE: "an absence",
    NoteKind.UNFINISHED: "unfinished",
    NoteKind.TEXT: "a heading or remark",
}
NOTES_LISTED = 20
# What answers each question that has no short list of answers.
ANSWERED_BY = {
    "encoding": "Name it with --encoding, such as cp1250, cp1251 or mac-roman.",
    "roles": "Or say what each holds with --columns.",
    "first_year": "Give it with --year.",
}
ESTABLISHED = "A rating without its games counts as established, unless you give --provisional."
KNOWN_GAMES = "Give --known-games keep, correct or add, or decide on each in the browser."


class ImportCommand(ClubCommand):
    kind: str
    # How the last line ends when rows cannot be read.
    remedy = "Mend the file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the pool")
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--encoding",
            type=_encoding,
            help="of text that is not Unicode (default: the club's code page, at first cp1252)",
        )
        roles = GAME_ROLES if self.kind == Kind.GAMES else ROSTER_ROLES
        parser.add_argument(
            "--columns",
            type=_columns,
            help=f"what each column holds, between commas: nothing or one of {', '.join(roles)}",
        )

    def options(self, given: dict[str, Any], **others: Any) -> Options:
        return Options(code_page=given["encoding"], roles=given["columns"], **others)

    def run(self, slug: str, file: Path, choices: Choices, dry_run: bool = False) -> None:
        pool = find_pool(slug)
        if pool.archived:
            raise CommandError(f"The pool {slug!r} is archived. An admin can reopen it.")
        # What a competition makes of a file shows only by trying it.
        is_trial = dry_run and choices.tournament is not None
        with self._progress() as progress, (ledger.preview if is_trial else ledger.batch)(pool):
            plan = self._plan(Roster(pool, Viewer.operator()), file, choices, progress)
            self._refuse_if_unsettled(plan)
            remarks, summary = list(_remarks(plan)), plan.summary
            if (is_trial or not dry_run) and (source := save(plan, file.name, progress)):
                summary = str(source)
            report = [*remarks, _outcome(plan, summary, dry_run)]
            if plan.has_bare_ratings and plan.kind == Kind.PLAYERS and not choices.provisional:
                self.stderr.write(ESTABLISHED)
            # The replay that follows needs the memory.
            del plan
        self.stdout.write("\n".join(report))

    def _plan(self, roster: Roster, file: Path, choices: Choices, progress: Progress) -> Plan:
        try:
            with file.open("rb") as opened:
                data = opened.read(limits.MAX_BYTES + 1)
            return make_plan(roster, self.kind, data, choices, progress)
        except Unclear as error:
            raise CommandError(" ".join([str(error), *_answers(error)])) from error
        except ReadError as error:
            raise CommandError(str(error)) from error

    @contextmanager
    def _progress(self) -> Iterator[Progress]:
        layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
        # disable=None draws it on a terminal only.
        with tqdm(total=100, bar_format=layout, leave=False, disable=None) as bar:

            def show(per_cent: int, doing: str) -> None:
                bar.n = per_cent
                bar.set_description_str(doing)

            yield Progress(show)

    def _refuse_if_unsettled(self, plan: Plan) -> None:
        if plan.stopped_by_problems:
            undated, bad = set(plan.undated), plan.other_problems
            causes = []
            if undated:
                causes.append(
                    f"{_rows(len(undated))} without a date, from row {min(undated)}: "
                    "give one with --date."
                )
            if bad:
                causes.append(
                    f"{_rows(len(bad))} cannot be read, first {_problem(bad[0])} {self.remedy}"
                )
            listed = [_problem(problem) for problem in bad] if len(bad) > 1 else []
            self._refuse(listed, " ".join(causes))
        if unclear := plan.open_names(NameQuestion.SEVERAL):
            names = ", ".join(dict.fromkeys(f"“{name.text}”" for name in unclear))
            self._refuse(
                [], f"Several players could be {names}. Import in the browser to say which."
            )
        if respelt := plan.open_names(NameQuestion.RESPELT):
            self._refuse(
                [f"“{name.text}” has the games of {name.candidates[0]}" for name in respelt],
                f"The file seems to have new names for players of the pool. {KNOWN_GAMES}"
                + (" If they are misread, give --encoding." if plan.accented_names else ""),
            )
        if doubts := plan.open_doubts:
            self._refuse(
                [_doubt(plan, doubt) for doubt in doubts],
                f"{_rows(len(doubts))} may be in the pool already, changed or entered by hand. "
                + KNOWN_GAMES,
            )

    def _refuse(self, lines: list[str], cause: str) -> None:
        for line in lines:
            self.stderr.write(line)
        raise CommandError(f"Nothing was imported. {cause}")


def _encoding(name: str) -> str:
    try:
        chardet.detect(b"", include_encodings=["utf-8", codecs.lookup(name).name])
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"{name!r} is not an encoding such as cp1250") from None
    return codecs.lookup(name).name


def _columns(text: str) -> tuple[Role | None, ...]:
    try:
        return tuple(Role(role.strip()) if role.strip() else None for role in text.split(","))
    except ValueError as error:
        raise ArgumentTypeError(f"{error}: see --help") from None


def _answers(error: Unclear) -> Iterator[str]:
    if error.choices:
        option = f"--{error.option.replace('_', '-')}"
        yield f"Give {' or '.join(f'{option} {answer}' for answer in error.choices)}."
    elif not isinstance(error, NotOneGameARow):
        yield ANSWERED_BY[error.option]
    if isinstance(error, ColumnsUnclear) and error.layout and is_code_page(error.layout.encoding):
        yield f"It was read as {error.layout.encoding}, which --encoding overrides."


def _remarks(plan: Plan) -> Iterator[str]:
    yield from plan.warnings
    if plan.accented_names:
        yield "If any name is misread, undo the import and give --encoding."
    yield from (f"Skipped {_problem(problem)}" for problem in plan.problems)
    for note in plan.notes[:NOTES_LISTED]:
        yield f"Passed over row {note.row}, {NO_GAME[note.kind]}: {note.text}"
    if len(plan.notes) > NOTES_LISTED:
        yield f"Passed over {len(plan.notes) - NOTES_LISTED:,} more of the kind."
    for name in plan.newcomers:
        if name.player and not name.is_erased:
            yield f"“{name.text}” is taken to be {name.player}, who joins from another pool."
    for name in plan.open_names(NameQuestion.ERASED):
        yield f"A name that was anonymized is taken to be {name.player}, and is not kept."
    for name in plan.open_names(NameQuestion.GUEST):
        yield f"“{name.text}” is taken to be the guest of that name."
    for name in plan.open_names(NameQuestion.NEAR_MISS):
        alike = " or ".join(
            other.text if isinstance(other, Name) else str(other) for other in name.candidates
        )
        yield f"“{name.text}” is kept apart from {alike}. If they are one player, merge them."
    if isinstance(plan, GamesPlan) and (unused := sum(not event.kept for event in plan.events)):
        yield f"Events named in the file and not made: {unused:,}. The browser offers them."


def _outcome(plan: Plan, summary: str, dry_run: bool) -> str:
    line = f"{'Would import' if dry_run else 'Imported'} {summary}."
    if isinstance(plan, GamesPlan) and plan.already_here:
        line += f" Already in the pool: {_rows(plan.already_here)}."
    return line + (f" Skipped {_rows(len(plan.problems))}." if plan.problems else "")


def _problem(problem: Problem) -> str:
    cell = f" (cell {problem.cell})" if problem.cell else ""
    return f"row {problem.row}{cell}: {problem.cause}"


def _doubt(plan: Plan, doubt: Doubt) -> str:
    row, game = doubt.row, doubt.game
    white, black = plan.sides(game)
    return (
        f"row {row.row}: {row.white.name} {NOTATION[row.result]} {row.black.name}, {row.date}"
        f"{_extras(doubt, row.rated, row.event, round_of(row))} "
        f"may be game {game.pk}, {'entered by hand' if doubt.by_hand else 'imported'} as "
        f"{white} {NOTATION[game.result]} {black}, {game.day}"
        f"{_extras(doubt, game.rated, game.event or 'another event', game.round)}"
    )


def _extras(doubt: Doubt, rated: bool, event: str, round_: str) -> str:
    """Those in which the row and the game differ."""
    told = ("rated" if rated else "unrated", event, f"round {round_}")
    return "".join(
        f", {text}" for text, differs in zip(told, doubt.differs, strict=True) if differs
    )


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
