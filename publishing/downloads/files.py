"""The files that a pool offers in the browser."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse, StreamingHttpResponse

from pools.models import Club

from .contents import Contents
from .csv_files import csv_text
from .pgn import pgn_text
from .tables import SPREADSHEET_RESULTS, games_table, ratings_table, roster_table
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

    def limit_passed(self, items: int, organizer: bool) -> int | None:
        most = self.most_for_organizers if organizer else self.most_for_readers
        return most if most is not None and items > most else None


def _streamed(pieces: Iterator[str], content_type: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(pieces, content_type=content_type)


def _ratings_csv(contents: Contents) -> StreamingHttpResponse:
    return _streamed(csv_text(ratings_table(contents), marked=True), CSV)


def _players_csv(contents: Contents) -> StreamingHttpResponse:
    return _streamed(csv_text(roster_table(contents), marked=True), CSV)


def _games_csv(contents: Contents) -> StreamingHttpResponse:
    return _streamed(csv_text(games_table(contents, SPREADSHEET_RESULTS), marked=True), CSV)


def _games_pgn(contents: Contents) -> StreamingHttpResponse:
    return _streamed(pgn_text(contents, Club.current().name), PGN)


def _spooled(write: Callable[[Contents, IO[bytes]], None], contents: Contents) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(contents, file)
    file.seek(0)
    return FileResponse(file, content_type=XLSX)


WORKBOOK = "games.xlsx"
DOWNLOADS = {
    "ratings.csv": Download(_ratings_csv),
    "ratings.xlsx": Download(partial(_spooled, write_ratings)),
    "players.csv": Download(_players_csv),
    "games.csv": Download(_games_csv, most_for_readers=200_000),
    "games.pgn": Download(_games_pgn, most_for_readers=200_000),
    WORKBOOK: Download(
        partial(_spooled, write_workbook), most_for_readers=10_000, most_for_organizers=50_000
    ),
}
