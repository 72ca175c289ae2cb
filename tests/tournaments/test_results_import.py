import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from games import ledger
from games.identity import rows
from games.importing.undoing import undo
from players.viewer import Viewer
from tests import build
from tests.games.importing.files import confirm
from tests.tournaments import events
from tests.tournaments.events import create, table, week
from tests.tournaments.test_keizer import PUBLISHED
from tournaments import entries, lifecycle
from tournaments.arbiter.cup import rounds_for, seeding
from tournaments.format import chart_of
from tournaments.models import Bye, Tournament

pytestmark = pytest.mark.slow

# The worked example of the Keizer's rules. Each row starts with its week.
FIRST = ["1,Ann,Bob,1-0", "1,Dee,Cyd,1-0", "1,Eli,,BYE"]
SECOND = ["2,Ann,Dee,1/2", "2,Cyd,Eli,1-0", "2,,Bob,Excused"]
AFTER_ONE = "Ann 11, Dee 7, Bob 5, Cyd 4, Eli 3.3"
AFTER_TWO = "Ann 12.5, Dee 11, Bob 5.3, Cyd 5, Eli 3.3"
# These fit every format, and a cup's seeded draw.
SEMIS, FINAL = ["1,Ann,Dee,0-1", "1,Bob,Cyd,1-0"], ["2,Dee,Bob,1-0"]
EVERY_FORMAT = ["swiss", "round-robin", "keizer", "league", "ladder", "cup"]


def sheet(lines, numbered=False):
    dated = (f"{week(int(line[0]))},{line[2 * (not numbered) :]}" for line in lines)
    return "\n".join([f"date,{'round,' * numbered}white,black,result", *dated])


@pytest.fixture
def bring(pool, tmp_path):
    def bring(tournament, lines, *flags, numbered=False):
        path, out = tmp_path / "season.csv", StringIO()
        path.write_text(lines if isinstance(lines, str) else sheet(lines, numbered), "utf-8")
        flags += ("--tournament", str(tournament.pk)) if tournament else ()
        slug = tournament.pool.slug if tournament else pool.slug
        call_command("import_games", slug, path, *flags, stdout=out, stderr=StringIO())
        return out.getvalue()

    return bring


@pytest.fixture
def five(pool):
    return events.members(pool, 5)


@pytest.fixture
def keizer(pool, five):
    return create(pool, "keizer")


def state(pool):
    tournaments = rows.around({Tournament: list(pool.tournaments.values_list("pk", flat=True))})
    return tournaments, list(pool.games.values_list("pk", "result", "event", "round"))


def take_back(source):
    undo(source, Viewer.operator())


@pytest.mark.parametrize("numbered", [False, True])
def test_the_keizers_worked_example(keizer, pool, bring, numbered):
    said = bring(keizer, FIRST + SECOND, numbered=numbered)
    assert said == "Imported 4 games, 5 entries, 2 rounds, 2 absences for “Season”.\n"
    assert (table(keizer, 1), table(keizer)) == (AFTER_ONE, AFTER_TWO)
    assert pool.tournaments.get().starts_on == week(1)


@pytest.mark.parametrize("case", PUBLISHED, ids=range(len(PUBLISHED)))
def test_published_keizer_tables(pool, bring, case):
    for at, name in enumerate(case["players"]):
        build.member(pool, name, rating=2000 - at)
    keizer = create(pool, "keizer", *(f"{key}={value}" for key, value in case["settings"].items()))
    lines = []
    for number, each in enumerate(case["rounds"], 1):
        lines += [f"{number},{','.join(game)}" for game in each["games"]]
        lines += [f"{number},{name},,{why}" for name, why in each["absences"].items()]
        bring(keizer, lines)
        exported = [[row["name"], float(row["points"])] for row in events.exported_standings(pool)]
        assert exported == case["expected"][str(number)]


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize("format_", ["swiss", "league"])
def test_three_points_for_a_win(pool, five, bring, format_, numbered):
    tournament = create(pool, format_, "win=3", "draw=1", "bye=2", "absence=0.5")
    bring(tournament, FIRST + SECOND, numbered=numbered)
    points = {row["name"]: float(row["points"]) for row in events.exported_standings(pool)}
    assert points == {"Ann": 4, "Dee": 4, "Cyd": 3, "Eli": 2, "Bob": 0.5}


def test_a_swiss_carries_on_and_grows_to_hold_the_file(pool, five, bring):
    swiss = create(pool, "swiss", "planned_rounds=1")
    bring(swiss, [*FIRST, *SECOND[:2], "2,Bob,bye,1/2"])
    swiss.refresh_from_db()
    assert (swiss.planned_rounds, events.points(swiss)["Bob"]) == (2, 0.5)
    lifecycle.change_settings(swiss, planned_rounds=3)
    events.pair(swiss)
    assert len(chart_of(swiss).open_boards) == 2


@pytest.mark.parametrize("preset", ["club", "fide", "glicko"])
def test_a_ladder_starts_from_the_ratings_before_its_first_game(db, bring, preset):
    pool = build.pool("other", preset=preset)
    for name, rating in [("Ann", 1802), ("Bob", 1801), ("Cyd", 1800), ("Dee", 1500)]:
        build.member(pool, name, rating=rating, games=40)
    build.game(pool, "Bob", "1-0", "Dee", week(1))
    build.game(pool, "Cyd", "1-0", "Ann", week(20))
    ladder = create(pool, "ladder")
    bring(ladder, ["1,Ann,Cyd,1-0", "2,Dee,Cyd,1-0", "2,Bob,Dee,1/2"])
    assert events.order(ladder) == "Bob Ann Dee Cyd"
    assert not ledger.verify(pool)


def test_an_order_set_by_hand_stays(pool, five, bring):
    ladder = events.season(pool, "ladder", five[:3])
    entries.set_number(events.entry(ladder, "Cyd"), 1)
    bring(ladder, ["1,Bob,Dee,1-0"])
    assert events.order(ladder) == "Cyd Ann Bob Dee"


@pytest.mark.parametrize("numbered", [False, True])
def test_a_round_robin_has_the_rest_still_to_play(pool, five, bring, numbered):
    group = create(pool, "round-robin")
    bring(group, FIRST, numbered=numbered)
    bring(group, FIRST + SECOND[:2], numbered=numbered)
    chart = chart_of(group)
    assert len({frozenset(board.sides) for board in chart.boards}) == len(chart.boards) == 10
    assert events.points(group) == {"Ann": 1.5, "Dee": 1.5, "Cyd": 1, "Bob": 0, "Eli": 0}
    with pytest.raises(CommandError, match="Row 7: These two have no game left"):
        bring(group, [*FIRST, *SECOND[:2], "3,Bob,Ann,1-0"], numbered=numbered)


@pytest.mark.parametrize("size", range(3, 13))
def test_a_cup_that_was_drawn_by_lot_elsewhere(pool, bring, size):
    chance = random.Random(size)
    events.members(pool, size)
    left, lines = chance.sample(events.NAMES[:size], size), []
    # The usual sheet, on which the missing seeds are byes.
    left = [left[seed - 1] if seed <= size else "" for seed in seeding(rounds_for(size))]
    for number in range(1, rounds_for(size) + 1):
        ties = [chance.sample(left[at : at + 2], 2) for at in range(0, len(left), 2)]
        lines += [f"{number},{white},{black},0-1" for white, black in ties if white and black]
        left = [black or white for white, black in ties]
    cup = create(pool, "cup")
    bring(cup, lines)
    assert chart_of(cup).is_finished
    assert events.order(cup).startswith(left[0])


def test_winners_of_neighbouring_rows_meet_next(pool, bring):
    events.members(pool, 8)
    cup = create(pool, "cup")
    said = bring(cup, ["1,Hal,Gus,1-0", "1,Ann,Bob,0-1", "1,Eli,Cyd,1-0", "1,Dee,Fay,1-0"])
    assert "a draw to fit them" in said
    to_play = [{entry.player.name for entry in board.sides} for board in chart_of(cup).open_boards]
    assert to_play == [{"Hal", "Bob"}, {"Eli", "Dee"}]


def test_a_cup_with_a_bye_and_a_replay(pool, five, bring):
    cup = create(pool, "cup")
    bring(cup, ["1,Ann,,bye", "1,Bob,Cyd,1/2", "1,Cyd,Bob,1-0"])
    assert [{e.player.name for e in b.sides} for b in chart_of(cup).open_boards] == [{"Ann", "Cyd"}]


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize("plain_first", [False, True])
@pytest.mark.parametrize("format_", EVERY_FORMAT)
def test_again_longer_and_undone(pool, five, bring, format_, plain_first, numbered):
    tournament = create(pool, format_)
    if plain_first:
        bring(None, SEMIS + FINAL, numbered=numbered)
    empty = state(pool)
    bring(tournament, SEMIS, numbered=numbered)
    short, imports = state(pool), pool.imports.count()
    assert "nothing new" in bring(tournament, SEMIS, numbered=numbered)
    assert (state(pool), pool.imports.count()) == (short, imports)

    bring(tournament, SEMIS + FINAL, numbered=numbered)
    assert table(tournament).startswith("Dee")
    assert pool.games.count() == tournament.event.games.count() == 3
    take_back(pool.imports.first())
    assert state(pool) == short

    bring(tournament, SEMIS + FINAL, numbered=numbered)
    whole = table(tournament)
    take_back(pool.imports.all()[1])
    assert table(tournament) == whole
    take_back(pool.imports.first())
    assert state(pool) == empty
    assert not ledger.verify(pool)


def test_a_longer_file_corrects_results_and_reasons(keizer, pool, bring):
    bring(keizer, ["1,Ann,Bob,0-1", "1,Dee,Cyd,1-0", "1,Eli,,absent"])
    before = state(pool)
    bring(keizer, FIRST + SECOND, "--known-games", "correct")
    assert table(keizer) == AFTER_TWO
    take_back(pool.imports.first())
    assert state(pool) == before


def test_a_longer_file_corrects_who_played(pool, five, bring):
    swiss = create(pool, "swiss")
    bring(swiss, ["1,Ann,Eli,1-0", "1,Dee,Cyd,1-0"])
    before = state(pool)
    bring(swiss, FIRST, "--known-games", "correct")
    assert events.pairings(swiss) == "Ann-Bob Dee-Cyd"
    take_back(pool.imports.first())
    assert state(pool) == before


def test_a_longer_file_leaves_what_was_changed_here(keizer, pool, bring):
    bring(keizer, FIRST)
    entries.set_byes(events.entry(keizer, "Eli"), {1: "duty"})
    events.record(events.board(keizer, "Ann"), "")
    bring(keizer, FIRST + SECOND)
    assert events.entry(keizer, "Eli").byes.get().reason == "duty"
    assert len(chart_of(keizer).open_boards) == 1


def test_a_new_name_with_only_an_absence_joins_and_leaves_with_the_file(pool, five, bring):
    keizer = create(pool, "keizer", "reasons=Ill: 1/2", "top=10")
    bring(keizer, ["1,Ann,Bob,1-0", "1,-,Zed,ILL"])
    assert table(keizer) == "Ann 19, Zed 12, Bob 9"
    take_back(pool.imports.get())
    assert pool.memberships.count() == 5


def test_an_undo_leaves_later_play(keizer, pool, bring):
    bring(keizer, FIRST + SECOND)
    events.night(keizer, ["Ann 1-0 Cyd"], Dee="duty")
    take_back(pool.imports.get())
    chart = chart_of(keizer)
    assert [(e.number, e.player.name) for e in chart.entries] == [
        (1, "Ann"),
        (2, "Cyd"),
        (3, "Dee"),
    ]
    assert [(board.round.number, board.result) for board in chart.boards] == [(3, "1-0")]
    assert Bye.objects.get().reason == "duty"
    bring(keizer, FIRST + SECOND)
    assert table(keizer, 2) == AFTER_TWO


def test_undoing_the_plain_import_leaves_the_competition_whole(keizer, pool, bring):
    bring(None, FIRST + SECOND[:2])
    assert "4 games of the pool" in bring(keizer, FIRST + SECOND)
    take_back(pool.imports.last())
    assert table(keizer) == AFTER_TWO


@pytest.mark.parametrize(
    ("format_", "lines", "cause"),
    [
        ("keizer", [*FIRST, "1,Bob,Fay,1-0"], "Row 5: Bob is in round 1 twice. If a day had two"),
        ("swiss", [*FIRST, "1,Bob,,absent"], "Row 5: Bob is in round 1 twice"),
        ("league", [*FIRST, "1,Eli,,absent"], "Row 5: Eli is in round 1 twice"),
        ("swiss", sheet(["1,Ann,Bob,1-0", "3,Ann,Cyd,1-0"], True), "Row 3: Round 2 has no results"),
        ("round-robin", sheet(["1,Ann,Bob,1-0", "1,Ann,Cyd,1-0"], True), "Ann is in round 1 twice"),
        ("ladder", FIRST + SECOND, "Row 7: “Season” has no such absence as “excused”"),
        ("round-robin", FIRST + SECOND, "no such absence"),
        ("cup", [*SEMIS, "1,Eli,,duty"], "no such absence"),
        ("cup", [*SEMIS, "2,Dee,Cyd,1-0"], "the draw has not brought them together"),
        ("cup", [*SEMIS, "2,Ann,Dee,1-0"], "their tie was decided already"),
        ("team", FIRST, "takes no results from a file"),
    ],
)
@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
def test_what_does_not_fit_changes_nothing(pool, five, bring, format_, lines, cause, flags):
    tournament = create(pool, format_)
    before = state(pool)
    with pytest.raises(CommandError, match=cause):
        bring(tournament, lines, *flags)
    assert (state(pool), pool.imports.count(), pool.memberships.count()) == (before, 0, 5)


def test_only_a_running_competition_of_the_pool_takes_games_that_are_free(keizer, pool, bring):
    bring(keizer, FIRST)
    with pytest.raises(CommandError, match="Row 2: That game counts in “Season” already"):
        bring(create(pool, "league", name="Other"), FIRST)
    lifecycle.finish(keizer, True)
    with pytest.raises(CommandError, match="“Season” is finished"):
        bring(keizer, SECOND)
    foreign = create(build.pool("other"), "keizer")
    with pytest.raises(CommandError, match=f"This pool has no competition {foreign.pk}"):
        bring(None, SECOND, "--tournament", str(foreign.pk))
    assert pool.games.count() == 2


def test_a_dry_run_saves_nothing(keizer, pool, bring):
    before = state(pool)
    assert "Would import 2 games, 5 entries, 1 round" in bring(keizer, FIRST, "--dry-run")
    assert (state(pool), pool.imports.count()) == (before, 0)


def test_without_a_competition_an_excuse_is_no_result(five, bring):
    with pytest.raises(CommandError, match="1 row cannot be read, first row 7"):
        bring(None, FIRST + SECOND)


def test_in_the_browser(keizer, pool, as_organizer, as_visitor):
    address = f"{reverse('imports', args=[pool.slug])}?tournament={keizer.pk}"
    assert address in as_organizer.get(keizer.get_absolute_url(), follow=True).text
    assert address not in as_visitor.get(keizer.get_absolute_url(), follow=True).text

    def paste(lines):
        return as_organizer.post(address, {"kind": "games", "text": sheet(lines)}, follow=True)

    refused = paste([*FIRST, "1,Bob,,duty"])
    assert "Bob is in round 1 twice" in build.text(refused)
    assert 'name="confirm"' not in refused.text

    page = paste(FIRST + SECOND)
    assert "Ready to import 4 games, 5 entries, 2 rounds, 2 absences" in build.text(page)
    assert "1 Ann 12.5 2 Dee 11" in build.text(page)
    assert not pool.games.exists()
    assert "Imported 4 games" in build.text(confirm(page))
    assert "Imported 4 games" in build.text(confirm(page))
    assert table(keizer) == AFTER_TWO
    assert "nothing new" in build.text(paste(FIRST + SECOND))

    late = paste([*FIRST, *SECOND, "3,Ann,Eli,1-0"])
    lifecycle.finish(keizer, True)
    assert "is finished" in build.text(confirm(late))
    assert "is finished" in build.text(as_organizer.get(address, follow=True))
    assert address not in as_organizer.get(keizer.get_absolute_url(), follow=True).text
    assert pool.games.count() == 4
