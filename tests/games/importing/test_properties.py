"""Random files that overlap: whatever the way there, the pool ends as a fresh import leaves one."""

from datetime import timedelta
from random import Random

import pytest
from django.db import transaction

from games import ledger
from games.importing.undoing import undo
from players.models import Player
from players.viewer import Viewer
from tests import build

NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eli"]
RESULTS = ["1-0", "0-1", "1/2"]
PRESETS = ["club", "glicko", "fide", "uschess"]
SEEDS = build.some_quick(range(12), 7)


def day(dice):
    return str(build.DAY + timedelta(days=dice.choice([0, 0, 1, 30])))


def game(dice):
    """Few enough kinds that identical rows and rematches are common."""
    sides = dice.sample(NAMES[: dice.choice([2, 2, 5])], 2)
    return (day(dice), *sides, dice.choice(RESULTS), "yes")


def edited(dice, rows, first):
    """The sheet after a cell is changed or changed back, and perhaps a new row."""
    rows = list(rows)
    at = dice.randrange(len(rows))
    # A row with another date and another result too would be another game.
    cells = [(0, [day(dice)])] if "Fay" in rows[at] else [(3, RESULTS), (4, ["yes", "no"])]
    column, values = dice.choice(cells)
    rows[at] = (*rows[at][:column], dice.choice(values), *rows[at][column + 1 :])
    if dice.random() < 0.5:
        rows.insert(dice.randrange(len(rows) + 1), dice.choice([game(dice), dice.choice(first)]))
    return rows


def as_games(rows):
    return "import_games", "date,white,black,result,rated\n" + "\n".join(map(",".join, rows))


def versions(dice):
    first = [game(dice) for _ in range(8)]
    redated = [(day(dice), "Fay", name, "1-0", "yes") for name in NAMES[:3]]
    sheets = [dice.sample(first + redated, 11)]
    for _ in range(4):
        sheets.append(edited(dice, sheets[-1], first))
    return [*map(as_games, sheets)]


def excerpts(dice):
    """Overlapping parts of one record, in which no pair meets twice."""
    pairs = [(a, b) for a in NAMES for b in NAMES if a < b]
    record = [(day(dice), *pair, dice.choice(RESULTS), "yes") for pair in dice.sample(pairs, 10)]
    return [as_games([row for row in record if dice.random() < 0.5] or record) for _ in range(4)]


def lists(dice):
    def line(name):
        rating, games = dice.choice(["", "1500", "1800"]), dice.choice(["3", "40"])
        return f"{name},{rating},{games},{dice.choice(['', '1970', '1980'])}\n"

    heading = "name,rating,games,birth year,deviation\n"
    return [("import_players", heading + "".join(map(line, dice.sample(NAMES, 3)))) for _ in "abc"]


def everything(pool):
    assert ledger.verify(pool) == 0
    games = pool.games.values_list("played_on", "white__name", "black__name", "result", "rated")
    places = pool.memberships.values_list("player__name", "rating", "games", "player__birth_year")
    return list(games), set(places), build.ratings(pool), Player.objects.count()


@pytest.fixture
def bring_in(run):
    def bring_in(pool, file, decision="correct"):
        command, text = file
        flags = ("--known-games", decision) if command == "import_games" else ()
        run(text, *flags, command=command, into=pool)

    return bring_in


@pytest.fixture
def fresh(bring_in, pool):
    """What these files make of an empty pool."""

    def fresh(preset, files, decision="correct"):
        with transaction.atomic():
            other = build.pool("fresh", preset)
            for file in files:
                bring_in(other, file, decision)
            made = everything(other)
            transaction.set_rollback(True)
        return made

    return fresh


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sheets_versions_in_turn_equal_the_last(fresh, seed):
    files, preset = versions(Random(seed)), PRESETS[seed % 4]
    assert fresh(preset, files) == fresh(preset, files[-1:])


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_in_any_order_equals_never_having_imported(fresh, bring_in, seed):
    dice, preset = Random(seed), PRESETS[seed % 4]
    sheets, decision = (versions(dice), "correct") if seed % 3 else (excerpts(dice), "add")
    sheets, others = list(dict.fromkeys(sheets)), lists(dice)
    files = list(sheets)
    for file in others:
        files.insert(dice.randrange(len(files) + 1), file)
    order = dice.sample(files, len(files))
    expected = [
        fresh(preset, [file for file in files if file not in order[: done + 1]], decision)
        for done in range(len(files))
    ]

    pool, made = build.pool("undone", preset), {}
    for file in files:
        bring_in(pool, file, decision)
        made[file] = pool.imports.first().pk
    for file, left in zip(order, expected, strict=True):
        undo(pool.imports.get(pk=made[file]), Viewer.operator())
        assert everything(pool) == left
