import datetime as dt

import pytest

from games.reading.dates import DateOrder, parse_date
from games.reading.errors import DateOrderUnclear
from tests.games.reading.files import read

MARCH_25 = dt.date(2024, 3, 25)


def dated(*dates, **options):
    rows = "".join(f"{date};Ann;Bob;1-0\n" for date in dates)
    return read("date;white;black;result\n" + rows, **options)


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-25", "2024/3/25", "2024.03.25", "20240325", "20240325.0", "2024年3月25日"),
        *("25/03/2024", "3/25/2024", "25.3.24", "25. 03. 2024", "25-Mar-24", "45376", "45376.8"),
        *("March 25th, 2024", "Monday 25 March 2024", "25. März 2024", "25 de marzo de 2024"),
        *("2024-03-25T19:30:00Z", "2024-03-25 19:30:00+01:00", "3/25/2024 7:30 PM", "1711395000"),
        "Mon Mar 25 2024 19:30:00 GMT+0100 (Central European Standard Time)",
        "Mon, 25 Mar 2024 19:30:00 +0100",
        "25.03.2024 19.30",
    ],
)
def test_spellings(text):
    [game] = dated(text).games
    assert (game.date, game.original_date) == (MARCH_25, "2024-03-25")


@pytest.mark.parametrize("text", ["soon", "31/02/2024", "25/03", "7", "2024-13-01", "25/03/202"])
def test_what_is_no_date(text):
    assert parse_date(text) is None


def test_one_date_settles_the_order_for_the_whole_file():
    assert dated("01/02/2024", "25/03/2024").games[0].date == dt.date(2024, 2, 1)
    assert dated("01/02/2024", "03/25/2024").games[0].date == dt.date(2024, 1, 2)


def test_an_order_that_could_be_either_is_asked_about():
    with pytest.raises(DateOrderUnclear) as error:
        dated("01/01/2024", "01/02/2024")
    assert error.value.choices == {"dmy": dt.date(2024, 2, 1), "mdy": dt.date(2024, 1, 2)}
    assert dated("01/02/2024", date_order=DateOrder.MDY).games[0].date == dt.date(2024, 1, 2)


def test_nothing_is_asked_where_the_order_is_plain():
    assert dated("02/02/2024").games[0].date == dt.date(2024, 2, 2)
    assert dated("01.02.2024", "13.02.2024").games[0].date == dt.date(2024, 2, 1)


def test_a_two_digit_year_may_come_first():
    with pytest.raises(DateOrderUnclear) as error:
        dated("24-03-05", "24-03-12", "24-03-19")
    assert error.value.choices["ymd"] == dt.date(2024, 3, 5)


def test_a_file_in_two_orders_is_not_read_silently():
    reading = dated("25/03/2024", "26/03/2024", "03/27/2024")
    assert [problem.cell for problem in reading.problems] == ["A4"]
    with pytest.raises(DateOrderUnclear):
        dated("25/03/2024", "03/27/2024")


def test_partial_and_missing_dates():
    games = dated("1953.??.??", "", "1953.08.??", default_date=MARCH_25).games
    assert [(game.date, game.original_date) for game in games] == [
        (dt.date(1953, 1, 1), "1953.??.??"),
        (dt.date(1953, 8, 1), "1953.08.??"),
        (MARCH_25, ""),
    ]


def test_games_go_by_date_then_time_or_round_then_the_file():
    reading = read(
        "date,time,round,white,black,result\n"
        "2024-03-26,,10,Ann,Bob,1-0\n"
        "2024-03-26,,R2,Ann,Bob,1-0\n"
        "2024-03-26,,2,Ann,Bob,1-0\n"
        "2024-03-25,7:30 pm,,Ann,Bob,1-0\n"
        "2024-03-25,9:15,,Ann,Bob,1-0\n"
    )
    assert [game.row for game in reading.games] == [6, 5, 3, 4, 2]


def test_a_date_or_round_on_its_own_row_heads_the_games_below():
    games = read("25 March 2024\nRound 1\nAnn 1-0 Bob\n\n1 April 2024\nRound 2\nBob 1-0 Ann").games
    assert [(game.date, game.round) for game in games] == [(MARCH_25, 1), (dt.date(2024, 4, 1), 2)]


def test_a_date_over_the_header_heads_the_games_too():
    block = "White,Black,Result\nAnn,Bob,1-0\n"
    games = read(f"25 March 2024\n{block}\n1 April 2024\n{block}").games
    assert [game.date for game in games] == [MARCH_25, dt.date(2024, 4, 1)]


def test_the_day_of_an_export_is_not_the_day_of_its_games():
    assert read("Exported: 2024-03-25\nAnn,Bob,1-0").games[0].date is None


def test_a_date_in_three_columns():
    [game] = read("Year,Month,Day,White,Black,Result\n2024,3,25,Ann,Bob,1-0").games
    assert game.date == MARCH_25


def test_dates_written_once_a_night_are_filled_down_on_request():
    assert dated("2024-03-25", "").games[0].date is None
    games = dated("2024-03-25", "", fill_dates_down=True).games
    assert [game.date for game in games] == [MARCH_25, MARCH_25]
