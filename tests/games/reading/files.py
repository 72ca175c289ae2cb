"""Small files for the readers' tests."""

import datetime as dt
from io import BytesIO

import xlsxwriter

from games.reading.game_files import read_games
from games.reading.records import Options


def read(source, **options):
    return read_games(source.encode() if isinstance(source, str) else source, Options(**options))


def results(source, **options):
    """The games of a file that must have no problems, as "White result Black"."""
    reading = read(source, **options)
    assert reading.problems == ()
    return [f"{game.white.name} {game.result} {game.black.name}" for game in reading.games]


def xlsx(**sheets):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as workbook:
        clock = workbook.add_format({"num_format": "h:mm"})
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    sheet.write(y, x, cell, clock if isinstance(cell, dt.time) else None)
    return file.getvalue()
