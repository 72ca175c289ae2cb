"""Where a command's file goes."""

import os
from argparse import ArgumentParser
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from django.core.management.base import CommandError, OutputWrapper

from .contents import Contents
from .csv_files import csv_text
from .tables import DataTable
from .workbook import MOST_ROWS, write_workbook


def add_output_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, help="a file (default: standard output)")


def output_table(table: DataTable, path: str | Path | None, stdout: OutputWrapper) -> None:
    output_text(csv_text(table, marked=bool(path)), Path(path) if path else None, stdout)


def output_text(pieces: Iterable[str], path: Path | None, stdout: OutputWrapper) -> None:
    """In UTF-8, whatever the console's encoding."""
    if path:
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
        return
    if hasattr(stdout, "reconfigure"):
        stdout.reconfigure(encoding="utf-8", newline="")
    try:
        for piece in pieces:
            stdout.write(piece, ending="")
        stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush once more on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stdout.fileno())


def output_workbook(contents: Contents, path: Path | None, stdout: OutputWrapper) -> None:
    if contents.item_count > MOST_ROWS:
        raise CommandError(f"A sheet holds at most {MOST_ROWS:,} games. Use --format csv.")
    if not path and (stdout.isatty() or not hasattr(stdout, "buffer")):
        raise CommandError("A workbook is not text: name a file with --output.")
    with path.open("wb") if path else nullcontext(stdout.buffer) as file:
        write_workbook(contents, file)
