"""The sheet of games: the columns of the CSV file, with each game's working among them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Protocol

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.changes import Change
from games.models import RatingChange
from publishing.downloads.contents import Contents, ExportedAdjustment, ExportedGame, ExportedItem
from publishing.downloads.tables import (
    GAME_HEADINGS,
    PLAIN_RESULTS,
    game_headings,
    game_row,
    yes_no,
)

from .sheets import Column, Content, Sheet, table_column

DATE, RESULT, RATED = "A", "D", "E"
WORKING_STARTS = GAME_HEADINGS.index("rated") + 1
# Its index among the CSV file's columns.
ADJUSTMENT = GAME_HEADINGS.index("adjustment")

Worked = tuple[ExportedItem, Sequence[Content]]


class Arithmetic(Protocol):
    shared_columns: list[Column]
    side_columns: list[Column]

    def rows(self, first_row: int) -> Iterator[Worked]:
        """Each item with its shared cells, then the first side's, then the second's."""


class StoredChanges:
    """Ratings before and after as the site has them, for rules that no formula follows."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.shared_columns: list[Column] = []
        self.side_columns = [
            Column(_("Before")),
            Column(_("Change"), "change"),
            Column(_("After"), "rating"),
        ]

    def rows(self, first_row: int) -> Iterator[Worked]:
        pool, items = self.contents.pool, self.contents.items()
        adjusted = self._changes(pool.rating_changes.exclude(adjustment=None), "adjustment")
        while chunk := list(islice(items, 900)):
            games = [item.id for item in chunk if isinstance(item, ExportedGame)]
            played = self._changes(RatingChange.objects.filter(game__in=games), "game")
            for item in chunk:
                if isinstance(item, ExportedAdjustment):
                    changes = [adjusted.get((item.id, item.player.id)), None]
                else:
                    changes = [played.get((item.id, side.id)) for side in (item.white, item.black)]
                yield item, [cell for change in changes for cell in _cells(change)]

    def _changes(self, lines: QuerySet[RatingChange], cause: str) -> dict[tuple[int, int], Change]:
        system = self.contents.pool.rulebook.first
        return {
            (pk, player): Change.shown_by(system, kind, before, after)
            for pk, player, kind, before, after in lines.values_list(
                cause, "player", "kind", "before", "rating"
            )
        }


def _cells(change: Change | None) -> Sequence[Content]:
    if change is None:
        return None, None, None
    return change.before, change.points, change.after if change.moved else None


def write_games(sheet: Sheet, contents: Contents, arithmetic: Arithmetic, live: bool) -> None:
    pool, headings = contents.pool, game_headings(contents)
    shared, side = arithmetic.shared_columns, arithmetic.side_columns
    given = [table_column(heading) for heading in headings]
    game, details = given[:WORKING_STARTS], given[WORKING_STARTS:]
    if live:
        game[-2:] = [column._replace(style="choice") for column in game[-2:]]
    groups = [
        (_("The game"), game + shared),
        (pool.first_side, side),
        (pool.second_side, side),
        (_("Details"), details),
    ]
    band = [None if i else label for label, columns in groups for i in range(len(columns))]
    sheet.write(band, ["band"] * len(band))
    sheet.head([column for _label, columns in groups for column in columns], frozen_columns=4)

    first_row = sheet.row
    for item, working in arithmetic.rows(first_row):
        cells = game_row(item, PLAIN_RESULTS, headings)
        outcome: tuple[Content, Content]
        if isinstance(item, ExportedAdjustment):
            outcome = _("adjustment"), None
        else:
            # The game's own mark, so that a forfeit changed into a result counts.
            outcome = PLAIN_RESULTS[item.result], yes_no(item.rated)
        sheet.write([*cells[:3], *outcome, *working, *cells[WORKING_STARTS:]])

    last_row = max(first_row, sheet.row - 1)
    sheet.worksheet.set_landscape()
    sheet.worksheet.print_area(0, 0, last_row - 1, len(band) - len(details) - 1)
    sheet.worksheet.ignore_errors({"number_stored_as_text": f"A{first_row}:AZ{last_row}"})
    if live:
        sheet.offer(f"{RESULT}{first_row}:{RESULT}{last_row}", list(PLAIN_RESULTS.values()))
        sheet.offer(f"{RATED}{first_row}:{RATED}{last_row}", ["yes", "no"])
