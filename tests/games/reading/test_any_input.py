"""Whatever is uploaded gives a reading or a ReadError, and a table's rows are never lost."""

import contextlib
import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from games.reading.dates import DateOrder
from games.reading.errors import ReadError
from games.reading.game_files import read_games
from games.reading.records import Options
from games.reading.roles import Role
from games.reading.roster import read_roster
from tests.games.reading.files import read, results, xlsx
from tests.games.reading.test_pgn import pgn
from tests.games.reading.test_trf import PLAYERS

WORDS = (
    "white|black|result|winner|loser|date|score|name|rating|round|time|colour|adjustment|born|id|"
    "Ann|Bob|Cy|bye|draw|Total|1-0|0-1|½|+/-|1|0|2|-|1500|2024-03-05|01/02/03|25:61|1e999|²|%s|"
    '45376|99999999999999|Round 2|Ann - Bob|"|'
)
cells = st.sampled_from(WORDS.split("|")) | st.text(max_size=6)
tables = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)).encode(),
    st.lists(st.lists(cells, max_size=6), max_size=6),
    st.sampled_from([",", ";", "\t", " ", "  "]),
)
options = st.builds(
    Options,
    encoding=st.sampled_from([None, None, "utf-8", "utf-16", "no such thing"]),
    header_row=st.none() | st.integers(0, 8),
    roles=st.none() | st.lists(st.none() | st.sampled_from(Role), max_size=8).map(tuple),
)


@st.composite
def damaged(draw, *originals):
    data = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=3) | cells.map(str.encode))
        data = data[:start] + patch + data[start + draw(st.integers(0, 8)) :]
    return data


def check(data, options=None):
    with contextlib.suppress(ReadError):
        reading = read_games(data, options)
        assert reading.games or reading.problems or reading.notes or reading.adjustments
        assert all(game.white.name and game.black.name for game in reading.games)
        assert all(problem.row > 0 and problem.cause for problem in reading.problems)
    with contextlib.suppress(ReadError):
        roster = read_roster(data, options)
        assert roster.players or roster.problems


@given(st.binary(max_size=200) | tables, st.none() | options)
def test_any_bytes_and_options(data, options):
    check(data, options)


@given(
    damaged(
        (pgn(Date="2024.03.05", Round="1") * 2).encode(),
        f"042 2024/03/05\n142 3\n240 H   3    1\n{PLAYERS}".encode(),
        b"date,white,black,result,round\n25/03/2024,Ann,Bob,1-0,1\n26/03/2024,Bob,Cy,0.5,2\n",
        b"name,rating,games,born\nAnn,1500,3,2011\n",
    )
)
def test_damaged_text(data):
    check(data)


@settings(max_examples=10)
@given(damaged(xlsx(Games=[["White", "Black", "Result"], ["Ann", "Bob", "1-0"]])))
def test_damaged_workbooks(data):
    check(data)


def written(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


@given(st.lists(st.lists(cells, min_size=4, max_size=4), min_size=1, max_size=6))
def test_every_row_is_accounted_for(rows):
    text = written([["white", "black", "result", "event"], ["Di", "Ed", "1-0", ""], *rows])
    reading = read(text, encoding="utf-8", separator=",", header_row=1, date_order=DateOrder.DMY)
    seen = sorted(item.row for item in (*reading.games, *reading.problems, *reading.notes))
    assert seen == [2, *(number for number, row in enumerate(rows, 3) if "".join(row).strip())]


names = st.sampled_from(["Lee, Ann", "Bob O'Day", 'Cy "Ace" Ng', "Zoë", "Player 1", "May", "李明"])


@given(
    st.lists(
        st.tuples(
            st.lists(names, min_size=2, max_size=2, unique=True), st.sampled_from(["1-0", "0-1"])
        ),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_written_games_read_back(games, separator, header):
    rows = [["White", "Black", "Result"]] * header + [[*pair, result] for pair, result in games]
    expected = [f"{white} {result} {black}" for (white, black), result in games]
    assert results(written(rows, separator)) == expected
