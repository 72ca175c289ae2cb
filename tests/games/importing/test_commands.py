from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games import ledger, news
from players.models import Player
from tests import build
from tests.games.importing.files import members, sheet, stored, trf


def test_games_are_rated_by_date_and_then_in_the_files_order(run, pool):
    said = run(sheet("5 Cy 1/2 Ann", "4 Ann 1-0 Bob", "4 Bob 1-0 Cy"))
    assert said == "Imported 3 games, 3 new players.\n"
    assert stored(pool) == ["4 Ann 1-0 Bob", "4 Bob 1-0 Cy", "5 Cy 1/2 Ann"]
    by_hand = build.pool("by-hand")
    for white, result, black in (("Ann", "1-0", "Bob"), ("Bob", "1-0", "Cy"), ("Cy", "1/2", "Ann")):
        build.game(by_hand, white, result, black)
    assert build.ratings(pool) == build.ratings(by_hand)
    assert ledger.verify(pool) == 0
    assert str(pool.log.first()) == "Imported a file: 3 games, 3 new players."


def test_a_dry_run_saves_nothing(run, pool):
    assert run(sheet("4 Ann 1-0 Bob"), "--dry-run") == "Would import 1 game, 2 new players.\n"
    assert not Player.objects.exists()
    assert not pool.imports.exists()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2025-03-05,Cy,Di,banana", "row 3 \\(cell D3\\)"),
        ("2025-03-05,Cy,CY,1-0", "row 3.*both sides"),
        ('2025-03-05,"Lee, Cy",Cy Lee,1-0', "row 3.*cannot play themselves"),
        (f"{timezone.localdate() + timedelta(days=2)},Cy,Di,1-0", "row 3.*in the future"),
        (",Cy,Di,1-0", "without a date, from row 3.*--date"),
    ],
)
def test_a_bad_row_stops_everything_unless_it_is_skipped(run, pool, row, cause):
    text = sheet("4 Ann 1-0 Bob") + row
    with pytest.raises(CommandError, match=cause):
        run(text)
    assert not Player.objects.exists()
    assert "Skipped row 3" in run(text, "--skip-bad-rows")
    assert members(pool) == ["Ann", "Bob"]


def test_every_bad_row_is_listed(run):
    listed = StringIO()
    with pytest.raises(CommandError, match="2 rows cannot be read"):
        run(sheet("4 Ann 1-0 Bob", "4 Ann banana Bob", "4 Ann 1-0 Ann"), err=listed)
    assert [line[:5] for line in listed.getvalue().splitlines()] == ["row 3", "row 4"]


def test_a_pool_without_draws_takes_none(run):
    with pytest.raises(CommandError, match="cannot be drawn"):
        run(sheet("4 Ann 1/2 Bob"), into=build.pool("tennis", draws=False))


def test_an_archived_pool_takes_nothing(run):
    with pytest.raises(CommandError, match="archived"):
        run(sheet("4 Ann 1-0 Bob"), into=build.pool("old", archived=True))


def test_a_missing_file_is_one_line(pool):
    with pytest.raises(CommandError, match="No such file"):
        call_command("import_games", pool.slug, "nowhere.csv")


def test_an_unclear_date_order_is_asked_for(run, pool):
    text = "date,white,black,result\n03/04/2025,Ann,Bob,1-0\n"
    with pytest.raises(CommandError, match="--date-order dmy or --date-order mdy"):
        run(text)
    run(text, "--date-order", "mdy")
    assert pool.games.get().played_on == build.DAY


def test_forfeits_are_kept_unrated_and_byes_are_no_games(run, pool):
    said = run(sheet("4 Ann +/- Bob", "4 Cy 1-0 bye", "4 Ann * Bob"))
    assert "row 3, a bye" in said
    assert list(pool.games.values_list("result", "rated")) == [("+/-", False)]
    assert not pool.standings.filter(games__gt=0).exists()


def test_named_events_are_not_assumed(run, pool):
    said = run("date,white,black,result,event\n" + "2025-03-04,Ann,Bob,1-0,Cup\n" * 2)
    assert "not made: 1" in said
    assert not pool.events.exists()


CUP = [("Ann", 11, 1980, "2 w 1"), ("Bob", 22, 1990, "1 b 0"), ("Kid", 33, 2020, "0000 - H")]


@pytest.fixture
def announced():
    heard = []

    def listen(**told):
        heard.append(told)

    news.tournament_imported.connect(listen)
    yield heard
    news.tournament_imported.disconnect(listen)


def test_a_tournament_brings_its_event_and_every_entrant(run, pool, announced):
    run(trf(*CUP))
    kid = Player.objects.get(name="Kid", memberships__pool=pool)
    assert (kid.fide_id, kid.birth_year, kid.is_private) == (33, 2020, True)
    game = pool.games.get()
    assert game.event.name == "Spring Cup"
    [told] = announced
    assert told["players"] == {1: game.white, 2: game.black, 3: kid}
    assert (told["games"], told["event"]) == ({(1, 1): game.pk}, game.event)


def test_a_later_state_of_a_tournament_carries_on_its_event(run, pool, announced):
    run(trf(*CUP))
    second_round = ("3 b =", "0000 - U", "1 w =")
    run(trf(*((*entrant, cell) for entrant, cell in zip(CUP, second_round, strict=True))))
    first, second = pool.games.all()
    assert first.event == second.event == pool.events.get()
    assert announced[-1]["games"] == {(1, 1): first.pk, (2, 3): second.pk}


def test_a_refusal_from_above_saves_nothing(run, pool):
    def refuse(**told):
        raise CommandError("No.")

    news.tournament_imported.connect(refuse)
    try:
        with pytest.raises(CommandError):
            run(trf(*CUP))
    finally:
        news.tournament_imported.disconnect(refuse)
    assert Player.objects.count() == pool.imports.count() == pool.events.count() == 0
