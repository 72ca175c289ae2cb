"""Files that are easily misread, in the browser and by command."""

from datetime import date
from typing import NamedTuple

import pytest
from django.core.management import CommandError

from players.models import Player
from pools.models import Club
from tests import build
from tests.games.importing import files
from tests.games.importing.files import confirm, members, send, sheet, step, upload

DATED = {"answer": "date", "default_date": "2025-03-04"}


class Case(NamedTuple):
    text: str
    # Each as "day white result black round", with first names.
    games: str
    # What the command must be given, and what each page that stops must be.
    flags: tuple[str, ...] = ()
    answers: tuple[dict[str, str], ...] = ()


CASES = {
    "draw-flag.csv": Case(
        "date,winner,loser,draw flag\n2025-03-04,Nora,Omar,\n2025-03-04,Ravi,Tess,stalemate\n"
        "2025-03-11,Omar,Ravi,",
        "03-04 Nora 1-0 Omar, 03-04 Ravi 1/2 Tess, 03-11 Omar 1-0 Ravi",
    ),
    "numbered-ladder.csv": Case(
        "1,Nora,Omar,,4 Mar 2025\n2,Ravi,Tess,,4 Mar 2025\n3,Omar,Ravi,=,4 Mar 2025\n"
        "4,Nora,Tess,,11 Mar 2025",
        "03-04 Nora 1-0 Omar, 03-04 Ravi 1-0 Tess, 03-04 Omar 1/2 Ravi, 03-11 Nora 1-0 Tess",
        ("--no-result=first-wins",),
        ({"no_result": "first-wins"},),
    ),
    "two-names.csv": Case(
        "Nora;Omar\nRavi;Tess\nOmar;Ravi\nNora;Tess\nTess;Omar\nNora;Ravi",
        "03-04 Nora 1-0 Omar, 03-04 Ravi 1-0 Tess, 03-04 Omar 1-0 Ravi, 03-04 Nora 1-0 Tess, "
        "03-04 Tess 1-0 Omar, 03-04 Nora 1-0 Ravi",
        ("--no-result=first-wins", "--date=2025-03-04"),
        ({"no_result": "first-wins"}, DATED),
    ),
    "nil-nil.csv": Case(
        "P1,P2,Game\nNora,Omar,1-0\nRavi,Tess,0-0\nOmar,Ravi,0-1",
        "03-04 Nora 1-0 Omar, 03-04 Ravi 1/2 Tess, 03-04 Omar 0-1 Ravi",
        ("--nil-nil=draw", "--date=2025-03-04"),
        ({"nil_nil": "draw"}, DATED),
    ),
    "doubles-slash.csv": Case(
        "date,home,away,score,round\n2025-03-04,Nora,Omar,3-1,SF\n"
        "2025-03-04,Nora/Ravi,Omar/Tess,3-2,SF\n2025-03-04,Nora,Tess,0-3,Final",
        "03-04 Nora 1-0 Omar SF, 03-04 Nora 0-1 Tess Final",
        ("--skip-bad-rows",),
        ({"answer": "skip"},),
    ),
    "utc-evening.csv": Case(
        "when,white,black,result\n1741145400,Nora,Omar,1-0\n2025-03-05T05:10+01:00,Ravi,Tess,0-1",
        "03-04 Nora 1-0 Omar, 03-04 Ravi 0-1 Tess",
    ),
    "one-name-two-fide-ids.pgn": Case(
        'date,white,black,result,white fide id\n2025-03-04,"Lee, Sam","Quill, Nora",1-0,11\n'
        '2025-03-11,"Lee, Sam","Reed, Omar",0-1,29',
        "03-04 Lee, 1-0 Quill,, 03-11 Lee, 0-1 Reed,",
    ),
    "dash-space-after.txt": Case(
        "Nora -Omar 1-0\nNora- Ravi 0 -1\nRavi-Omar 1- 0",
        "03-04 Nora 1-0 Omar, 03-04 Nora 0-1 Ravi, 03-04 Ravi 1-0 Omar",
        ("--date=2025-03-04",),
        (DATED,),
    ),
    "no-year.csv": Case(
        "Date,White,Black,Result\nDec 17,Nora,Omar,1-0\nJan 7,Ravi,Tess,0-1",
        "12-17 Nora 1-0 Omar, 01-07 Ravi 0-1 Tess",
        ("--year=2024",),
        ({"first_year": "2024"},),
    ),
    "windows-1252.csv": Case(
        "Date;White;Black;Result\n2026-01-06;Begoña;Noël;1:0\n2026-01-13;Iñigo;Noël;0:1",
        "01-06 Begoña 1-0 Noël, 01-13 Iñigo 0-1 Noël",
        answers=({},),
    ),
}


@pytest.fixture(params=build.some_quick(["written here", "as found"], "written here"))
def content(request, name):
    if request.param == "as found":
        return (request.getfixturevalue("real_data") / "cases" / name).read_bytes()
    return CASES[name].text.encode("cp1252")


@pytest.fixture(autouse=True)
def club(db):
    return Club.objects.create(time_zone="America/Los_Angeles")


def games(pool):
    def told(game):
        white, black = (side.name.split()[0] for side in (game.white, game.black))
        return f"{game.played_on:%m-%d} {white} {game.result} {black} {game.round}".strip()

    return ", ".join(map(told, pool.games.all()))


@pytest.mark.parametrize("name", CASES)
def test_the_command_names_each_option_that_it_needs(run, pool, name, content):
    flags = CASES[name].flags
    for given, needed in enumerate(flags):
        with pytest.raises(CommandError, match=needed.partition("=")[0]):
            run(content, *flags[:given])
    run(content, *flags)
    assert games(pool) == CASES[name].games
    # The answers about how to read it are remembered.
    assert "nothing new" in run(content, "--skip-bad-rows")


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_the_browser_asks_each_question_once(as_organizer, pool, name, content):
    page = upload(as_organizer, pool, content)
    for answer in CASES[name].answers:
        assert step(page) != "review"
        page = send(page, **answer)
    confirm(page)
    assert games(pool) == CASES[name].games


@pytest.mark.parametrize("by_command", [True, False])
@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("blank-name-heading.csv", [(1510, 40), (1380, 12)]),
        ("ratings-only.csv", [(1850, 25), (1380, 25)]),
    ],
)
def test_lists_as_found(run_roster, as_organizer, pool, real_data, name, opening, by_command):
    data = (real_data / "cases" / name).read_bytes()
    run_roster(data) if by_command else confirm(upload(as_organizer, pool, data, "players"))
    assert members(pool) == ["Nora Quill", "Omar Reed"]
    assert list(pool.memberships.order_by("pk").values_list("rating", "games")) == opening


@pytest.mark.parametrize("name", ["one-name-two-fide-ids.pgn"])
def test_namesakes_are_pointed_out(run, as_organizer, pool, content):
    notice = "More than one player is called Lee, Sam"
    assert build.text(upload(as_organizer, pool, content)).count(notice) == 1
    assert notice in run(content)
    assert Player.objects.filter(name="Lee, Sam").count() == 2


def test_a_sheet_without_years_grows_into_the_next(run, pool):
    text = CASES["no-year.csv"].text
    run(text, "--year=2024")
    run(text + "\nFeb 4,Nora,Tess,1-0")
    assert pool.games.last().played_on == date(2025, 2, 4)
    with pytest.raises(CommandError, match="--year"):
        run("Date,White,Black,Result\nMar 4,Nora,Omar,1-0")


def test_one_sheets_answer_does_not_hold_for_another(run):
    run(CASES["nil-nil.csv"].text, "--nil-nil=forfeit", "--date=2025-03-04")
    run(sheet("4 Ann 1-0 Bob"))
    with pytest.raises(CommandError, match="--nil-nil draw or --nil-nil forfeit"):
        run(sheet("4 Ann 1-0 Bob", "5 Ann 0-0 Bob"))


def test_unclear_columns_are_given_to_the_command(run, pool):
    text = "Ann,Bob,1,1\nBob,Cy,0,2\nCy,Ann,0.5,3"
    with pytest.raises(CommandError, match="--columns"):
        run(text)
    run(text, "--columns=white,black,result,round", "--date=2025-03-04")
    assert games(pool) == "03-04 Ann 1-0 Bob 1, 03-04 Bob 0-1 Cy 2, 03-04 Cy 1/2 Ann 3"


def test_the_browser_asks_for_the_code_page_once(as_organizer, run, pool):
    page = upload(as_organizer, pool, sheet("4 Dvořák 1-0 Bob").encode("cp1250"))
    assert "Dvoøák Western European (Windows) Dvořák Central European" in build.text(page)
    confirm(send(page, code_page="cp1250"))
    confirm(upload(as_organizer, pool, sheet("5 Łukasz 1-0 Bob").encode("cp1250")))
    assert "Černý" in run(sheet("6 Černý 1-0 Bob").encode("cp1250"))
    run(sheet("7 Iñigo 1-0 Bob"))
    assert members(pool) == ["Bob", "Dvořák", "Iñigo", "Černý", "Łukasz"]


@pytest.mark.parametrize(("name", "page"), [("Иван", "cp1251"), ("Łukasz", "cp1250")])
@pytest.mark.parametrize("kind", ["games", "players"])
def test_a_garbled_name_raises_the_question_again(as_organizer, run, pool, kind, name, page):
    Club.objects.update(code_page="cp1252")
    text = sheet(f"4 {name} 1-0 Bob") if kind == "games" else f"name\n{name}\nBob\n"
    for flags in ((), ("--encoding=latin-1",)):
        with pytest.raises(CommandError, match=r"garbled.*--encoding"):
            run(text.encode(page), *flags, command=f"import_{kind}")
    asking = upload(as_organizer, pool, text.encode(page), kind)
    assert (step(asking), step(send(asking))) == ("reading", "reading")
    confirm(send(asking, code_page=page))
    assert members(pool) == ["Bob", name]


def test_the_command_takes_a_code_page_for_one_file(run, pool):
    assert "Иван" in run(sheet("4 Иван 1-0 Bob").encode("cp1251"), "--encoding=windows-1251")
    assert (members(pool), Club.current().code_page) == (["Bob", "Иван"], "")
    with pytest.raises(CommandError, match="not an encoding"):
        run("", "--encoding=rot13")


def test_bytes_that_the_code_page_lacks_raise_the_question(as_organizer, run, pool):
    data = sheet("4 Jürgen 1-0 Bob").encode("cp850")
    with pytest.raises(CommandError, match="--encoding"):
        run(data)
    confirm(send(upload(as_organizer, pool, data), encoding="cp850"))
    assert members(pool) == ["Bob", "Jürgen"]


def test_a_name_garbled_before_the_file_was_saved_is_a_problem(run, pool):
    said = run(sheet("4 JosÃ© 1-0 Bob", "4 Ann 1-0 Bob"), "--skip-bad-rows")
    assert "Skipped row 2: “JosÃ©” looks garbled" in said
    assert members(pool) == ["Ann", "Bob"]


@pytest.mark.parametrize(("name", "page"), [("Søren Åberg", "cp1252"), ("Иван Петров", "cp1251")])
def test_a_central_european_club_is_asked_about_other_code_pages(pool, as_organizer, name, page):
    assert Club.objects.update(code_page="cp1250")
    build.member(pool, "Søren Åberg")
    text = f"date,white,black,result\n2025-03-04,{name},Ann,1-0\n"

    asked = files.upload(as_organizer, pool, text.encode(page))

    assert (files.step(asked), name in build.text(asked)) == ("reading", True)
    assert files.step(files.send(asked)) == "reading"
