"""What we write, our readers read: the same people, games, order, events and adjustments."""

from datetime import date, timedelta

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games import ledger
from games.models import Adjustment, Event
from games.reading.game_files import read_games
from games.reading.records import Person
from games.reading.roster import read_roster
from games.results import Result
from players.models import Player
from players.viewer import Viewer
from pools.systems import PRESETS
from publishing.downloads.contents import Contents
from publishing.downloads.files import DOWNLOADS
from tests import build

pytestmark = pytest.mark.django_db

FILES = ["games.csv", "games.pgn", "games.xlsx"]
AWKWARD = [
    *("=1+1", "+x", "-x", "@x", "A*", "Lee, Anna", 'Bob "the Rook"', "back\\", "a;b|c", "O'Neil"),
    *("Réti", "李娜", "Player 1", "White", "Total", "1-0", "007", "# 1", "{x}", "a] [b", "_x0041_"),
    *("Ann - Bob", "2024-01-01", "<r>&amp;</r>", "Draw", "(guest)", "Bye", "Absent"),
]
LETTERS = st.text("abÉß漢ж", min_size=1, max_size=4)
MARKS = st.text('=+-@,;"\\{}[]%*|<&', max_size=3)
TEXT = st.sampled_from(AWKWARD) | st.builds("{}{}{}".format, MARKS, LETTERS, MARKS)
DAYS = st.integers(0, 3).map(lambda days: date(2024, 1, 2) + timedelta(days=days))
SEATS = st.permutations(range(4))
GAMES = st.tuples(
    DAYS, SEATS, st.sampled_from(Result), st.booleans(), st.booleans(), st.integers(0, 3)
)
ADJUSTMENTS = st.tuples(DAYS, st.integers(0, 3), st.integers(-3000, 3000), TEXT)


def download(pool, name):
    return b"".join(DOWNLOADS[name].make(Contents(pool, Viewer.operator())))


def person(player):
    return Person(player.name, str(player.pk), player.fide_id)


@pytest.mark.parametrize("name", build.some_quick(FILES, "games.csv"))
@settings(max_examples=25)
@given(
    names=st.lists(TEXT, min_size=4, max_size=4),
    event_name=TEXT,
    games=st.lists(GAMES, min_size=1, max_size=8),
    adjustments=st.lists(ADJUSTMENTS, max_size=3),
)
def test_games_read_back(name, names, event_name, games, adjustments):
    with transaction.atomic():
        pool = build.pool()
        players = [Player.objects.create(name=n, fide_id=i or None) for i, n in enumerate(names)]
        event = Event.objects.create(pool=pool, name=event_name)
        with ledger.batch(pool):
            for day, seats, result, rated, in_event, stage in games:
                details = {"event": event if in_event else None, "round": str(stage or "")}
                white, black = players[seats[0]], players[seats[1]]
                build.game(pool, white, result, black, day, rated=rated, **details)
            for day, seat, points, reason in adjustments:
                Adjustment.objects.create(
                    pool=pool, player=players[seat], day=day, points=points, reason=reason
                )
        reading = read_games(download(pool, name))
        transaction.set_rollback(True)

    assert (reading.problems, reading.notes, reading.warnings) == ((), (), ())
    assert [
        (g.date, g.white, g.black, g.result, g.rated, g.event, g.round) for g in reading.games
    ] == [
        (
            *(day, person(players[seats[0]]), person(players[seats[1]]), result),
            *(rated and result.played, event_name if in_event else "", stage or None),
        )
        for day, seats, result, rated, in_event, stage in sorted(games, key=lambda game: game[0])
    ]
    assert [(a.date, a.player, a.points, a.reason) for a in reading.adjustments] == [
        (day, person(players[seat]), points, reason)
        for day, seat, points, reason in sorted(adjustments, key=lambda row: row[0])
    ]


@pytest.mark.parametrize("preset", ["club", "glicko2"])
@pytest.mark.parametrize("name", ["players.csv", "games.xlsx"])
def test_the_roster_reads_back_with_opening_values(name, preset):
    pool = build.pool(preset=preset)
    opening = {"rating": 1500.125, "games": 7, "peak": 1600, "floor": 1200}
    opening |= {"deviation": 85.125, "volatility": 0.059}
    junior = build.player("=Zoë", birth_year=2015, fide_id=123456, private=True)
    build.member(pool, junior, **opening)
    build.game(pool, junior, "1-0", "Lee, Anna")

    first, second = read_roster(download(pool, name)).players

    assert {key: getattr(first, key) for key in opening} == opening
    assert (first.player, first.birth_year, first.private) == (person(junior), 2015, True)
    assert (second.player.name, second.rating, second.private) == ("Lee, Anna", None, False)


def test_events_of_one_name_stay_apart(pool):
    for name in ("Open", "Open (2)", "open", "Open"):
        build.game(pool, "Ann", "1-0", "Bob", event=Event.objects.create(pool=pool, name=name))
    games = read_games(download(pool, "games.csv")).games
    assert [game.event for game in games] == ["Open", "Open (2)", "open (3)", "Open (4)"]


def test_pgn_starts_with_the_standards_seven_tags(pool):
    build.game(pool, 'A "B" \\', "1/2", "Bob", round="3")
    lines = download(pool, "games.pgn").decode().splitlines()
    assert lines[:7] == [
        *('[Event "?"]', '[Site "Club ratings"]', '[Date "2025.03.04"]', '[Round "3"]'),
        *(r'[White "A \"B\" \\"]', '[Black "Bob"]', '[Result "1/2-1/2"]'),
    ]
    assert lines[-3:] == ["", "1/2-1/2", ""]


@pytest.mark.parametrize("sides", [("White", "Black"), ("Winner", "Loser"), ("Name", "Rating")])
@pytest.mark.parametrize("preset", build.some_quick(PRESETS, "casual", "glicko2"))
def test_no_other_sheet_passes_for_the_games_or_the_roster(preset, sides):
    layers = {"peak_floor": 50, "decay_points": 5} if preset == "casual" else {}
    pool = build.pool("ladder", preset, layers, first_side=sides[0], second_side=sides[1])
    build.game(pool, "Ann", "0-1", "Bob")
    data = download(pool, "games.xlsx")
    reading, roster = read_games(data), read_roster(data)
    assert [(game.white.name, game.result) for game in reading.games] == [("Ann", "0-1")]
    assert (reading.problems, reading.warnings) == ((), ())
    assert (roster.layout.sheet, roster.warnings) == ("Players", ())
