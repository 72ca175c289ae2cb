import datetime as dt
import zipfile
from io import BytesIO

import pytest
import xlsxwriter

from games.reading import limits
from games.reading.errors import ReadError
from tests.games.reading.files import read, results, xlsx

HEADER = ["Date", "White", "Black", "Result"]
DAY = dt.date(2024, 3, 5)


def ods(rows):
    table = "".join(
        "<table:table-row>"
        + "".join(
            f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p>'
            "</table:table-cell>"
            for cell in row
        )
        + "</table:table-row>"
        for row in rows
    )
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Games">{table}</table:table>')
    return file.getvalue()


def test_ods():
    assert results(ods([HEADER, [DAY, "Ann", "Bob", "0-1"]])) == ["Ann 0-1 Bob"]


def test_results_that_the_spreadsheet_turned_into_dates_and_times():
    cells = [dt.date(2000, 1, 1), dt.time(0, 1), dt.date(2024, 2, 1), 0.5, dt.time(1, 0)]
    games = read(xlsx(Games=[HEADER, *([DAY, "Ann", "Bob", cell] for cell in cells)])).games
    assert [game.result for game in games] == ["1-0", "0-1", "1/2", "1/2", "1-0"]
    assert {game.date for game in games} == {DAY}


def test_a_score_that_became_a_date_is_named():
    [problem] = read(xlsx(Games=[[], HEADER, [DAY, "Ann", "Bob", dt.date(2024, 1, 3)]])).problems
    assert problem.cell == "D3"
    assert "turned into the date" in problem.cause


def test_the_sheet_of_games_is_found_and_others_can_be_chosen():
    data = xlsx(
        Ratings=[["Name", "Rating"], ["Ann", 1500]],
        Spring=[HEADER, [DAY, "Ann", "Bob", "1-0"]],
        Autumn=[HEADER, [DAY, "Cy", "Di", "0-1"]],
    )
    reading = read(data)
    assert reading.layout.sheet == "Spring"
    assert reading.layout.sheets == ("Ratings", "Spring", "Autumn")
    assert "Autumn" in reading.warnings[0]
    assert results(data, sheet="Autumn") == ["Cy 0-1 Di"]


def test_a_merged_date_belongs_to_each_of_its_rows():
    file = BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.merge_range("A2:A3", "2024-03-05")
        sheet.write_row(1, 1, ["Ann", "Bob", "1-0"])
        sheet.write_row(2, 1, ["Cy", "Di", "1-0"])
    assert [game.date for game in read(file.getvalue()).games] == [DAY, DAY]


@pytest.mark.slow
@pytest.mark.parametrize("stray", ["XFD1048576", "K1000000"])
def test_a_huge_sparse_sheet_is_refused(stray):
    file = BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write(stray, "x")
    with pytest.raises(ReadError, match="limit of 10,000,000 cells"):
        read(file.getvalue())


@pytest.mark.parametrize(
    ("limit", "data", "message"),
    [
        ("MAX_UNPACKED_BYTES", xlsx(Games=[HEADER]), "unpacks to more"),
        ("MAX_BYTES", b"Ann,Bob,1-0", "larger than the limit"),
        ("MAX_ROWS", b"Ann,Bob,1-0\n" * 3, "limit of 2 rows"),
        ("MAX_COLUMNS", b"Ann,Bob,1-0", "limit of 2 columns"),
    ],
    ids=["unpacked", "bytes", "rows", "columns"],
)
def test_limits(monkeypatch, limit, data, message):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(ReadError, match=message):
        read(data)


def test_a_damaged_workbook_is_refused():
    for data in (xlsx(Games=[HEADER])[:-100], b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(ReadError, match="damaged"):
            read(data)
