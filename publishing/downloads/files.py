"""The files that a pool offers in the browser."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse, StreamingHttpResponse

from pools.models import Club

from .contents import Contents
from .csv_files import csv_text
from .pgn import pgn_text
from .tables import SPREADSHEET_RESULTS, DataTable, games_table, ratings_table, roster_table
from .workbook import write_ratings, write_workbook

CSV = "text/csv; charset=utf-8"
PGN = "application/x-chess-pgn; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Download:
    make: Callable[[Contents], StreamingHttpResponse]
    # In games and adjustments; None where their number makes no difference.
    most_for_readers: int | None = None
    most_for_organizers: int | None = None
    needs_ratings: bool = True

    def limit_passed(self, items: int, organizer: bool) -> int | None:
        most = self.most_for_organizers if organizer else self.most_for_readers
        return most if most is not None and items > most else None


def _csv(table: Callable[[Contents], DataTable], contents: Contents) -> StreamingHttpResponse:
    return StreamingHttpResponse(csv_text(table(contents), marked=True), content_type=CSV)


def _games_table(contents: Contents) -> DataTable:
    return games_table(contents, SPREADSHEET_RESULTS)


def _pgn(contents: Contents) -> StreamingHttpResponse:
    return StreamingHttpResponse(pgn_text(contents, Club.current().name), content_type=PGN)


def _xlsx(write: Callable[[Contents, IO[bytes]], None], contents: Contents) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(contents, file)
    file.seek(0)
    return FileResponse(file, content_type=XLSX)


WORKBOOK = "games.xlsx"
DOWNLOADS = {
    "ratings.csv": Download(partial(_csv, ratings_table)),
    "ratings.xlsx": Download(partial(_xlsx, write_ratings)),
    "players.csv": Download(partial(_csv, roster_table)),
    "games.csv": Download(
        partial(_csv, _games_table), most_for_readers=200_000, needs_ratings=False
    ),
    "games.pgn": Download(_pgn, most_for_readers=200_000, needs_ratings=False),
    WORKBOOK: Download(
        partial(_xlsx, write_workbook), most_for_readers=10_000, most_for_organizers=50_000
    ),
}
